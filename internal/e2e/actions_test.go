package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/internal/e2e/railway"
)

func TestOrdersAndTicketsSayWhatCanBeDoneAndWhyTheyEnded(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{})
	buyer, adult := r.Passenger(), railway.Through()
	actions := func(c *railway.Caller, id string) string {
		order := c.Order(id)
		all := []any{order.Actions}
		for _, line := range order.Tickets {
			all = append(all, line.Actions)
		}
		return fmt.Sprint(all...)
	}
	order := buyer.Hold(adult, adult.For(railway.Born("2025-01-01")))
	require.Equal(t, "[pay cancel] [assist] [drop assist]", actions(buyer, order.ID))
	buyer.Pay(order.ID)
	require.Equal(t, "[] [change refund assist] [refund assist]", actions(buyer, order.ID), "a lap child changes with their adult")
	require.Equal(t, "[] [change refund print correct assist] [refund print correct assist]", actions(r.Window, order.ID))

	paper := railway.As[railway.Ticket](r.Kiosk.Post("/v1/kiosk/collect", adult.Passenger.Document(order.Tickets[0].ID)).Is(200))
	require.Equal(t, adult.Passenger.Name, paper.Passenger.Name)
	require.Equal(t, "[] [assist] [refund assist]", actions(buyer, order.ID))
	require.Equal(t, "collected", buyer.Post("/v1/tickets/"+paper.ID+"/refund", nil).Refused(409, "not_refundable").Reason)
	require.Equal(t, "[] [change refund reprint replace correct assist] [refund print correct assist]", actions(r.Window, order.ID))

	sale := r.Window.Buy(railway.Through())
	require.Equal(t, []string{"void"}, sale.Actions)
	require.Empty(t, r.Key("window", "another").Order(sale.ID).Actions)
	phone := r.Key("phone", "phone")
	require.Equal(t, []string{"cancel"}, phone.Hold(railway.Through()).Actions)
	require.Equal(t, "buyer", buyer.Cancel(buyer.Hold(railway.Through()).ID).Reason)

	r.Operator.Post("/v1/runs/"+railway.D+"/G1011/cancel", nil).Is(200)
	require.Equal(t, "[payout] []", actions(r.Window, sale.ID))
	require.Equal(t, "train_cancelled", r.Window.Ticket(sale.Tickets[0].ID).Reason)
	payout := "/v1/orders/" + sale.ID + "/payout"
	require.Equal(t, 53800, r.Window.Post(payout, railway.JSON{"expected_refund": 1}).Refused(409, "price_changed").Refund)
	r.Window.Post(payout, railway.JSON{"expected_refund": 53800}).Is(200)
	require.Equal(t, "[] []", actions(r.Window, sale.ID))
}

func TestAWindowFindsHoldsAndMoneyOwedByIDAndAnOrderByAnyOfItsNumbers(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(1))})
	person := railway.Adult()
	r.Window.Buy(railway.Through().By("G1015"))
	waiting := r.Window.Wait(railway.WaitFor([]railway.Person{person}, "G1015"))
	r.Operator.Post("/v1/runs/"+railway.D+"/G1015/cancel", nil).Is(200)
	sold := r.Window.Buy(railway.Through().For(person))
	r.Operator.Post("/v1/runs/"+railway.D+"/G1011/cancel", nil).Is(200)
	held := r.Passenger().Hold(railway.Through().By("G1013").For(person))
	r.Window.Buy(railway.Through().On(railway.NextDay).For(person))

	var found []string
	for _, order := range railway.As[struct{ Orders []railway.Order }](r.Window.Post("/v1/window/find", person.Document())).Orders {
		found = append(found, order.ID)
	}
	require.ElementsMatch(t, []string{waiting.ID, sold.ID, held.ID}, found)

	require.Equal(t, sold.ID, r.Window.Order(strings.ToLower(sold.ID)).ID)
	require.Equal(t, sold.ID, r.Window.Order(strings.ToLower(sold.Tickets[0].ID)).ID)
	r.Window.Get("/v1/orders/"+sold.ID+"-ZZZ").Refused(404, "not_found")
}

func TestAShiftDoesNotCloseOnCashThatTheClerkHasNotSeen(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{})
	r.Window.Buy(railway.Through())
	refusal := r.Window.Post("/v1/window/shift/close", railway.JSON{"expected_cash": 0}).Refused(409, "price_changed")
	require.Equal(t, []any{"cash_changed", 53800}, []any{refusal.Reason, refusal.Total})
	closed := r.Window.Post("/v1/window/shift/close", railway.JSON{"expected_cash": 53800}).Is(200)
	require.Equal(t, struct{ Number, Cash int }{1, 53800}, railway.As[struct{ Number, Cash int }](closed))
}
