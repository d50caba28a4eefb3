package staff_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	rw "railpool/internal/e2e/railway"
)

func TestAnOrdersHistorySaysWhoDidWhat(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(2))})
	name := r.Staff("clerk").Username
	clerk, other, rides := r.SignInAt(name, "window 1"), r.Key("window", "window 2"), rw.Through().Party(2)
	order := clerk.Buy(rides...)
	waiting := r.Passenger().Wait(rw.WaitFor([]rw.Person{rw.Adult()}, "G1011"))
	other.Post("/v1/window/find", rides[0].Passenger.Document()).Is(200)
	for range 2 {
		other.Keyed("refund").Post("/v1/tickets/"+order.Tickets[0].ID+"/refund", nil).Is(200)
		other.Post("/v1/tickets/"+order.Tickets[0].ID+"/refund", nil).Refused(409, "not_refundable")
		other.Order(order.ID)
	}
	r.Kiosk.Post("/v1/kiosk/collect", rides[1].Passenger.Document(order.Tickets[1].ID)).Is(200)
	dispatcher := r.Staff("dispatcher")
	dispatcher.Post("/v1/runs/"+rw.D+"/G1011/block?dry_run=true", rw.JSON{"seat": order.Tickets[1].Seat}).Is(200)
	dispatcher.Post("/v1/runs/"+rw.D+"/G1011/cancel", nil).Is(200)
	other.Post("/v1/orders/"+order.ID+"/payout", nil).Is(200)

	by := dispatcher.Username + " " + dispatcher.Username
	require.Equal(t, []string{
		"ordered " + name + " window 1", "paid " + name + " window 1", "looked_up window 2", "refunded window 2", "looked_up window 2",
		"printed kiosk 1", "refunded " + by, "replanned " + by, "paid_out window 2",
	}, told(clerk.Get("/v1/orders/"+order.ID+"/history")))
	// The refund served the waitlist, but that was not the clerk's doing.
	require.Equal(t, []string{"ordered", "paid", "served"}, told(clerk.Get("/v1/orders/" + waiting.ID + "/history"))[:3])
	require.Equal(t, []string{"run_changed " + by}, told(r.Operator.Get("/v1/journal", "subject", "20270320-G1011")))
	require.Equal(t, []string{"refunded window 2"}, told(r.Operator.Get("/v1/journal", "by", "window 2", "action", "refunded", "order", order.Tickets[1].ID)))
	require.Empty(t, told(r.Operator.Get("/v1/journal", "date", "2027-03-11")))
	r.Operator.Get("/v1/journal", "by", "nobody").Refused(422, "invalid")
}

func TestTheJournalIsPagedAndExportedAndHoldsNoIDNumber(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(40))})
	supervisor, p := r.Staff("supervisor"), rw.Adult()
	rw.Together(30, func(int) *rw.Answer { return r.Window.Post("/v1/orders", rw.Tickets(rw.Through())) })
	spaced := p.IDNumber[:6] + " " + p.IDNumber[6:14] + " " + p.IDNumber[14:]
	reason := "=fraud by " + p.IDNumber + ", " + spaced + ", passport E12345678 or a@example.com on 2027-03-09"
	supervisor.Post("/v1/desk/bar", with(p.Document(), rw.JSON{"barred": true, "reason": reason})).Is(204)
	supervisor.Post("/v1/desk/search", p.Document()).Is(200)
	supervisor.Get("/v1/runs/" + rw.D + "/G1011/passengers").Is(200)
	r.Operator.Post("/v1/rollover", rw.JSON{"extra": []string{"2027-04-20"}}).Is(202)
	r.Command("dictionary", "import", r.Folder(rw.Line(rw.Seats(41))))

	var paged []deed
	for page := (deeds{}); len(paged) == 0 || page.Next != ""; paged = append(paged, page.Entries...) {
		page = rw.As[deeds](r.Operator.Get("/v1/journal", "limit", "7", "after", page.Next))
	}
	require.Equal(t, rw.As[deeds](r.Operator.Get("/v1/journal", "limit", "200")).Entries, paged)
	var newest []string
	for _, e := range paged[:5] {
		newest = append(newest, e.Action+" "+e.Role)
	}
	require.Equal(t, []string{"imported command", "day_added operator", "looked_up supervisor", "looked_up supervisor", "barred supervisor"}, newest)

	file := string(r.Operator.Get("/v1/journal.csv").Is(200).Body)
	require.Equal(t, file, r.Command("journal"))
	require.Len(t, rows(t, file), 1+len(paged))
	require.Equal(t, "'=fraud by …, …, passport … or … on 2027-03-09", rows(t, file)[5][12])
}
