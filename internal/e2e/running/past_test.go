package running

import (
	"testing"

	"github.com/stretchr/testify/require"

	rw "railpool/internal/e2e/railway"
)

func TestARetimingLeavesThePastAlone(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{})
	aboard, later := r.Window.Buy(rw.Through()).Tickets[0], r.Window.Buy(rw.Between("长沙南", "深圳北")).Tickets[0]
	retime := func(from string, minutes int) *rw.Answer {
		return r.Operator.Post(g1011+"/retime", rw.JSON{"from": from, "minutes": minutes})
	}

	r.Clock.Set(rw.At("03-20 07:00"))
	require.Equal(t, "minutes", retime("", -61).Refused(422, "invalid").Field)
	r.Clock.Set(rw.At("03-20 08:25")) // it stands at its second call
	for _, from := range []string{"", "武汉"} {
		calls := rw.As[run](retime(from, 60)).Calls
		requireAt(t, "03-20 08:00", calls[0].Departs)
		requireAt(t, "03-20 09:26", calls[1].Departs)
	}
	requireAt(t, "03-20 08:00", r.Window.Ticket(aboard.ID).Departs)
	requireAt(t, "03-20 13:45", r.Window.Ticket(aboard.ID).Arrives)
	requireAt(t, "03-20 10:35", r.Window.Ticket(later.ID).Departs)
	r.Window.Post("/v1/tickets/"+aboard.ID+"/refund", nil).Refused(409, "not_refundable")
	require.Equal(t, "closed", offer(r.Anyone, rw.Through()).Status)

	r.Clock.Set(rw.At("03-20 09:00"))
	retime("", 0).Refused(422, "invalid")
	r.Clock.Set(rw.At("03-20 13:46"))
	retime("", 120).Refused(409, "conflict")
}

func TestACancellationRefundsWhatIsStillToBeTravelled(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Now: rw.At("03-20 06:00")})
	ticket := func(from, to string) rw.Ticket { return r.Window.Buy(rw.Between(from, to).On(rw.NextDay)).Tickets[0] }
	finished, aboard := ticket("武汉", "咸宁北"), ticket("武汉", "深圳北")
	change := r.Window.Pay(r.Window.Change(r.Window.Buy(rw.Between("长沙南", "深圳北")).Tickets[0].ID, "G1011", rw.NextDay).ID)
	require.Equal(t, 5600, change.Fees)

	r.Clock.Set(rw.At("03-21 09:00"))
	r.Operator.Post("/v1/runs/"+rw.NextDay+"/G1011/cancel", nil).Is(200)
	require.Equal(t, []string{"valid", "refunded"}, []string{r.Window.Ticket(finished.ID).Status, r.Window.Ticket(aboard.ID).Status})
	r.Window.Post("/v1/tickets/"+finished.ID+"/refund", nil).Refused(409, "not_refundable")
	change = r.Window.Order(change.ID)
	require.Equal(t, []int{37300 + 5600, 0}, []int{change.Refunded(), change.Fees})
	require.Zero(t, rw.As[struct{ Totals []struct{ Fees int } }](r.Operator.Get("/v1/reports/sales", "date", rw.D, "to", rw.NextDay)).Totals[0].Fees)
}

func TestSalesCountWaitlistTicketsAndGiveFeesAMethod(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(2)), Now: rw.At("03-19 12:00")})
	cash, online := r.Window.Buy(rw.Through()), r.Agency.Buy(rw.Through())
	r.Agency.Wait(rw.WaitFor([]rw.Person{rw.Adult(), rw.Adult()}, "G1011"))
	r.Window.Refund(cash.Tickets[0].ID)
	r.Agency.Refund(online.Tickets[0].ID)
	type line struct {
		Method        string
		Tickets, Fees int
	}
	sales := rw.As[struct{ Totals, Methods []line }](r.Operator.Get("/v1/reports/sales"))
	require.Equal(t, []line{{"", 4, 21500}, {"cash", 1, 10750}, {"sandbox", 3, 10750}}, append(sales.Totals, sales.Methods...))
	require.Equal(t, 10750, rw.As[struct{ Cash int }](r.Window.Get("/v1/window/shift")).Cash)
}
