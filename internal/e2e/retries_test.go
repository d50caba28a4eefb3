package e2e

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/internal/e2e/railway"
)

func TestOneKeyMakesOneOrder(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{})
	second := r.AddNode()
	buyer, ride := r.Passenger().Keyed("one key"), railway.Through()

	answers := railway.Together(8, func(i int) *railway.Answer {
		return buyer.On([]*railway.Node{r.Node, second}[i%2]).Post("/v1/orders", railway.Tickets(ride))
	})
	for range 8 {
		answers = append(answers, buyer.Post("/v1/orders", railway.Tickets(ride)))
	}
	order := railway.As[railway.Order](answers[0])
	for _, a := range answers {
		require.Equal(t, order, railway.As[railway.Order](a.Is(http.StatusCreated)))
	}

	paid := buyer.Pay(order.ID)
	require.Equal(t, paid, buyer.Hold(ride))
	r.Restart()
	require.Equal(t, paid, buyer.Hold(ride))
	require.Equal(t, 9, r.Left(ride))

	buyer.Post("/v1/orders", railway.Tickets(ride.By("G1013"))).Refused(http.StatusUnprocessableEntity, "idempotency_mismatch")
	require.NotEqual(t, order.ID, r.Agency.Keyed("one key").Hold(railway.Through()).ID, "a key belongs to one caller")

	r.Clock.Set(railway.Departure)
	require.Equal(t, order.ID, buyer.Hold(ride).ID, "a retry succeeds after sales have closed")
}

func TestEveryStepOfATicketCanBeRepeated(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{})
	twice := func(path string, body any) *railway.Answer {
		t.Helper()
		window := r.Window.Keyed(railway.NewKey())
		answers := railway.Together(2, func(int) *railway.Answer { return window.Post(path, body) })
		require.True(t, answers[0].OK(), "%s", answers[0])
		require.JSONEq(t, string(answers[0].Body), string(answers[1].Body))
		return answers[0]
	}
	ride := railway.Through()
	order := r.Window.Hold(ride)
	twice("/v1/orders/"+order.ID+"/payments", railway.JSON{"method": "cash"})
	require.Len(t, r.Window.Order(order.ID).Payments, 1)

	changed := railway.As[railway.Order](twice("/v1/tickets/"+order.Tickets[0].ID+"/change", railway.JSON{"train": "G1015", "date": railway.D}))
	id := changed.Tickets[0].ID
	require.Equal(t, 1, railway.As[railway.Ticket](twice("/v1/kiosk/collect", ride.Passenger.Document(id))).Prints)
	twice("/v1/tickets/"+id+"/refund", nil)
	require.Equal(t, 53800, r.Window.Order(changed.ID).Refunded())

	// A refusal does not use up its key.
	window, full := r.Window.Keyed("after a refusal"), railway.Through()
	blocking := r.Window.Hold(full)
	window.Post("/v1/orders", railway.Tickets(full)).Refused(http.StatusConflict, "journey_conflict")
	r.Window.Cancel(blocking.ID)
	window.Hold(full)
}
