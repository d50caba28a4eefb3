package e2e

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/internal/app/config"
	"railpool/internal/e2e/railway"
)

func TestCallersReachOnlyTheirOwnOrders(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{})
	owner, stranger := r.Passenger(), r.Passenger()
	order := owner.Buy(railway.Through())
	id := order.Tickets[0].ID
	for _, other := range []*railway.Caller{stranger, r.Agency} {
		require.Equal(t, other.Get("/v1/orders/unknown").Problem(), other.Get("/v1/orders/"+order.ID).Refused(http.StatusNotFound, "not_found"))
		other.Get("/v1/tickets/"+id).Refused(http.StatusNotFound, "not_found")
		other.Post("/v1/tickets/"+id+"/refund", nil).Refused(http.StatusNotFound, "not_found")
	}
	order.Tickets[0].Actions = []string{"change", "refund", "print", "correct", "assist"}
	require.Equal(t, order, r.Window.Order(order.ID))

	// Any phone clerk can read and cancel a phone order, and only a window can take its money.
	colleague := r.Key("phone", "phone 2")
	colleague.Get("/v1/orders/"+order.ID).Refused(http.StatusNotFound, "not_found")
	require.Equal(t, "cancelled", colleague.Cancel(r.Phone.Hold(railway.Through()).ID).Status)
	byPhone := r.Phone.Hold(railway.Through())
	r.Phone.Post("/v1/orders/"+byPhone.ID+"/payments", railway.JSON{"method": "sandbox"}).Refused(http.StatusForbidden, "forbidden")
	r.Window.Pay(byPhone.ID)
	require.Equal(t, []string{"phone", "paid"}, []string{byPhone.Channel, colleague.Order(byPhone.ID).Status})
	r.Phone.Post("/v1/tickets/"+byPhone.Tickets[0].ID+"/refund", nil).Refused(http.StatusForbidden, "forbidden")

	for _, online := range []*railway.Caller{owner, r.Agency} {
		online.Post("/v1/orders/"+online.Hold(railway.Through()).ID+"/payments", railway.JSON{"method": "cash"}).Refused(http.StatusForbidden, "forbidden")
	}
}

func TestKeysAreMadeAndRevokedByCommand(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{})
	printed := r.Command("keys", "add", "--role", "agency", "--name", "Ctour")
	require.Regexp(t, `^\S+\n$`, printed)
	agency := r.Bearer(printed[:len(printed)-1])
	agency.Hold(railway.Through())
	listed := r.Command("keys", "list")
	require.Contains(t, listed, "Ctour")
	require.NotContains(t, listed, agency.Token)

	r.Command("keys", "revoke", "Ctour")
	r.Eventually("the key is refused", func() bool { return agency.Get("/v1/orders").Status == http.StatusUnauthorized })
	wrong := r.Try("keys", "add", "--role", "passenger", "--name", "x")
	require.NotZero(t, wrong.Exit)
	require.Contains(t, wrong.Stderr, "role")
}

func TestSandboxMoneyIsRefusedByDefault(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Configure: func(c *config.Config) { c.Payment = config.Default().Payment }})
	order := r.Agency.Hold(railway.Through())
	for _, caller := range []*railway.Caller{r.Agency, r.Window} {
		refusal := caller.Post("/v1/orders/"+order.ID+"/payments", railway.JSON{"method": "sandbox"}).Refused(http.StatusUnprocessableEntity, "invalid")
		require.Equal(t, "method", refusal.Field)
	}
	r.Anyone.Post("/sandbox/pay/"+order.ID+"-P1", nil).Is(http.StatusNotFound)
	r.Anyone.Post("/v1/payments/sandbox/callback", railway.JSON{}).Is(http.StatusNotFound)
	require.Equal(t, "unpaid", r.Agency.Order(order.ID).Status)
}
