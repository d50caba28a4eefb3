package replan

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/internal/app/config"
	rw "railpool/internal/e2e/railway"
	"railpool/internal/outside/notice"
)

func TestADelayOfHalfAnHourGivesAFreeRefundUntilTheRideEnds(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Now: rw.At("03-20 06:00")})
	buyer, ride := r.Passenger(), rw.Through()
	ticket, other := buyer.Buy(ride).Tickets[0], buy(r, rw.Through()).Tickets[0]
	r.Kiosk.Post("/v1/kiosk/collect", ride.Passenger.Document(ticket.ID)).Is(200)
	require.Zero(t, change(t, r, "retime", rw.JSON{"minutes": 29}).Effect.Entitled)
	require.Equal(t, 10750, quote(r.Window, ticket).Fee)
	require.Equal(t, 2, change(t, r, "retime", rw.JSON{"minutes": 30, "from": "虎门"}).Effect.Entitled)

	r.Clock.Set(rw.At("03-20 13:15"))
	require.Equal(t, []string{"change", "refund"}, buyer.Ticket(ticket.ID).Actions)
	require.Equal(t, rw.Terms{Refunded: 53800}, buyer.Refund(ticket.ID))
	require.Equal(t, "disrupted", buyer.Ticket(ticket.ID).Reason)
	r.Clock.Advance(time.Second)
	r.Window.Post("/v1/tickets/"+other.ID+"/refund", nil).Refused(409, "not_refundable")
}

func TestARightOutlastsItsCauseOnlyOnceItHasStood(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Now: rw.At("03-19 12:00")})
	order := buy(r, rw.Through())
	change(t, r, "retime", rw.JSON{"minutes": -1})
	require.Equal(t, "brought_forward", first(r, order).Right.Cause)
	change(t, r, "undo", nil)
	require.Equal(t, 10750, quote(r.Window, order.Tickets[0]).Fee)
	require.Nil(t, first(r, order).Was)

	change(t, r, "retime", rw.JSON{"minutes": 360})
	r.Clock.Advance(15 * time.Minute)
	change(t, r, "retime", rw.JSON{"minutes": 0})
	require.Equal(t, "restored", first(r, order).Right.Cause)
	require.Zero(t, quote(r.Window, order.Tickets[0]).Fee)
}

func TestAFreeChangeCostsNothingAndKeepsTheOneChange(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line("1,first,2,A-F", rw.Seats(5)), Now: rw.At("03-20 06:00")})
	buyer := r.Passenger()
	ticket := buyer.Buy(rw.Through()).Tickets[0]
	used := r.Window.Pay(r.Window.Change(buy(r, rw.Through().By("G1015")).Tickets[0].ID, "G1011", rw.D).ID).Tickets[0]
	change(t, r, "calls", closed("武汉"))
	r.Clock.Set(rw.At("03-20 08:10"))

	terms := func(body rw.JSON) rw.Terms {
		return rw.As[rw.Terms](buyer.Post("/v1/tickets/"+ticket.ID+"/change/quote", body))
	}
	require.Equal(t, rw.Terms{Price: 53800}, terms(rw.JSON{"train": "G1013", "date": rw.D}))
	require.Equal(t, rw.Terms{Price: 46500, Refunded: 7300}, terms(rw.JSON{"train": "G1015", "date": rw.NextDay}))
	require.Equal(t, rw.Terms{Price: 101400, Due: 47600}, terms(rw.JSON{"train": "G1013", "date": rw.D, "class": "first"}))
	require.Equal(t, rw.Terms{Price: 37300, Refunded: 16500}, terms(rw.JSON{"train": "G1011", "date": rw.D, "from": "长沙南"}))

	free := buyer.Change(ticket.ID, "G1013", rw.D)
	require.Equal(t, []any{"paid", 0, 0}, []any{free.Status, free.Total, free.Fees})
	again := buyer.Change(free.Tickets[0].ID, "G1015", rw.D)
	require.Equal(t, []string{"refund", "assist"}, again.Tickets[0].Actions)
	require.NotContains(t, r.Window.Change(used.ID, "G1013", rw.D).Tickets[0].Actions, "change")
}

func TestADisplacedTicketThatNobodyClaimsIsRefunded(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(1))})
	order := buy(r, rw.Through())
	change(t, r, "withdraw", rw.JSON{"seat": "02-01a"})
	require.NotContains(t, string(r.Operator.Get(g1011+"/passengers").Body), order.Tickets[0].ID)
	r.Clock.Set(rw.At("03-20 08:01"))
	require.Zero(t, change(t, r, "reinstate", rw.JSON{"seat": "02-01A"}).Effect.Tickets)
	r.Clock.Set(rw.At("03-20 12:45"))
	r.Eventually("it is refunded", func() bool { return first(r, order).Status == "refunded" })
	require.Equal(t, 53800, r.Window.Order(order.ID).Refunded())
}

func TestTheOtherTrainsOfABrokenConnectionHaveTheSameRights(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Now: rw.At("03-20 06:00")})
	in := rw.Between("武汉", "长沙南")
	on := rw.Between("长沙南", "深圳北").By("G1013")
	order := buy(r, in, on.For(in.Passenger), on, rw.Through().On(rw.NextDay).By("G1015").For(in.Passenger))
	causes := func() (causes []string) {
		for _, ticket := range r.Window.Order(order.ID).Tickets {
			causes = append(causes, ticket.Right.Cause)
		}
		return causes
	}
	// The change at 长沙南 had 125 minutes, and needs 15.
	change(t, r, "retime", rw.JSON{"minutes": 110})
	require.Equal(t, []string{"delayed", "", "", ""}, causes())
	require.Equal(t, counts{"retimed": 1, "connection": 1}, change(t, r, "retime", rw.JSON{"minutes": 111}).Effect.Outcomes)
	require.Equal(t, []string{"delayed", "connection", "", ""}, causes())
	change(t, r, "retime", rw.JSON{"minutes": 0})
	require.Equal(t, []string{"", "", "", ""}, causes())

	r.Operator.Post("/v1/runs/"+rw.D+"/G1013/cancel", nil).Is(200)
	require.Equal(t, []string{"connection", "", "", ""}, causes())
	require.Equal(t, rw.Terms{Refunded: 16500}, r.Window.Refund(order.Tickets[0].ID))
}

func TestACancellationRebooksEarlyBuyersAndRefundsTheRest(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(5)), Now: rw.At("03-20 06:00")})
	buy(r, rw.Through().By("G1013").Party(4)...)
	buy(r, rw.Through().By("G1015").Party(3)...)
	party, single, late := buy(r, rw.Through().Party(2)...), buy(r, rw.Through()), buy(r, rw.Through())
	hold := r.Window.Hold(rw.Through())

	done := change(t, r, "cancel", rw.JSON{"rebook_to": []string{"G1015", "20270320-G1013"}})
	require.Equal(t, tally{5, 3, counts{"rebooked": 3, "refunded": 1, "released": 1}, counts{"CNY": 53800 + 2*7300}}, done.Effect)
	require.Equal(t, "train_cancelled", r.Window.Order(hold.ID).Reason)
	require.Equal(t, 53800, r.Window.Order(late.ID).Refunded())
	for _, ticket := range r.Window.Order(party.ID).Tickets {
		require.Equal(t, []any{"G1015", 46500}, []any{ticket.Train, ticket.Price})
	}
	moved := r.Window.Ticket(single.Tickets[0].ID)
	require.Equal(t, []any{"G1013", "G1011", 53800, rw.At("03-20 10:00").Unix()}, []any{moved.Train, moved.Was.Train, moved.Price, moved.Departs.Unix()})
	require.Equal(t, rw.Terms{Refunded: 53800}, r.Window.Refund(moved.ID))
	require.Equal(t, 1, r.Left(rw.Through().By("G1013")))
}

func TestEachOrderGetsOneNoticeWithOldNewAndChoices(t *testing.T) {
	t.Parallel()
	board := &notice.Board{}
	r := rw.Start(t, rw.Options{Timetable: rw.Line("1,first,2,A-F", rw.Seats(1)), Board: board, Configure: func(c *config.Config) { c.Notice.Language = "en" }})
	order := buy(r, rw.Through().In("first").Party(2)...)
	change(t, r, "withdraw", rw.JSON{"car": 1})
	var told []notice.Message
	r.Eventually("the order is told", func() bool {
		told = slices.DeleteFunc(rw.As[struct{ Notices []notice.Message }](r.Operator.Get("/v1/demo/notices")).Notices, func(m notice.Message) bool {
			return m.Event == notice.Held || m.Event == notice.Paid
		})
		return len(told) > 0
	})
	require.Len(t, told, 1)
	require.Equal(t, []any{notice.Replanned, order.ID}, []any{told[0].Event, told[0].Order})
	for _, words := range []string{
		"538.00 CNY goes back", "second class 02-01A", "Your place was first class 01-01", "you cannot travel on this ticket",
		"Until 2027-03-20 12:45 you can have it refunded in full or change it for nothing", "Otherwise we refund the ticket then",
	} {
		require.Contains(t, told[0].Text, words)
	}
}
