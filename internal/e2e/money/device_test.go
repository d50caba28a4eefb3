package money

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/internal/app/config"
	"railpool/internal/e2e/railway"
	"railpool/internal/outside/payment"
)

func (r *rig) askOn(c *railway.Caller, order, device string) *railway.Answer {
	return c.Post("/v1/orders/"+order+"/payments", railway.JSON{"method": r.method, "device": device})
}

func (r *rig) beginOn(c *railway.Caller, order, device string) railway.Payment {
	r.t.Helper()
	p := railway.As[railway.Payment](r.askOn(c, order, device).Is(http.StatusCreated))
	_, err := r.fake.Visit(p.Link())
	require.NoError(r.t, err)
	return p
}

func TestABuyerGoesOnOnAnotherDevice(t *testing.T) {
	each(t, remote, 2, func(t *testing.T, r *rig) {
		order := r.Agency.Hold(railway.Through())
		require.Equal(t, "device", r.askOn(r.Agency, order.ID, "watch").Refused(422, "invalid").Field)
		desktop, mobile := r.begin(r.Agency, order.ID), r.beginOn(r.Agency, order.ID, "mobile")
		require.Equal(t, desktop, r.beginOn(r.Agency, order.ID, "desktop"))
		require.Equal(t, mobile, r.beginOn(r.Agency, order.ID, "mobile"))
		if r.method == "stripe" {
			require.Equal(t, desktop, mobile)
			return
		}
		require.Equal(t, []railway.Payment{desktop, mobile}, r.Agency.Order(order.ID).Payments)
		require.Equal(t, map[string][]any{
			"alipay": {"alipay.trade.page.pay", "alipay.trade.wap.pay", false, true}, "wechat": {"native", "h5 127.0.0.1", true, false},
		}[r.method], []any{r.fake.Page(desktop.ID), r.fake.Page(mobile.ID), desktop.QR != "", desktop.URL != ""})
		require.True(t, r.payQuietly(mobile) && r.announce(mobile))
		r.Eventually("the first page is closed", func() bool { return r.Agency.Order(order.ID).Payments[0].Link() == "" })
		require.Equal(t, payment.Closed, r.fake.State(desktop.ID))

		order = r.Agency.Hold(railway.Through())
		require.True(t, r.payQuietly(r.begin(r.Agency, order.ID)))
		require.Equal(t, "already_paid", r.askOn(r.Agency, order.ID, "mobile").Refused(409, "order_closed").Reason)
	})
}

func TestAnH5AddressIsGivenOnlyWhileItWorks(t *testing.T) {
	t.Parallel()
	r := start(t, "wechat", 1, railway.Limited)
	order := r.Agency.Hold(railway.Through())
	atHome := r.beginOn(r.Agency.From("192.0.2.1"), order.ID, "mobile")
	outside := r.beginOn(r.Agency.From("192.0.2.2"), order.ID, "mobile")
	require.Equal(t, []string{"h5 192.0.2.1", "h5 192.0.2.2"}, []string{r.fake.Page(atHome.ID), r.fake.Page(outside.ID)})
	r.Clock.Advance(6 * time.Minute)
	for _, p := range r.Agency.Order(order.ID).Payments {
		require.Empty(t, p.Link())
	}
	again := r.beginOn(r.Agency.From("192.0.2.2"), order.ID, "mobile")
	require.True(t, r.payQuietly(again) && r.announce(again))
	require.Equal(t, "paid", r.Agency.Order(order.ID).Status)
}

// The bounds hold however slow the machine is.
func TestOpenCheckoutsDoNotCrowdOutABuyer(t *testing.T) {
	const open, rate = 160, 5
	r := atStripe(t, 100)
	for i := range open {
		r.begin(r.Agency, r.Agency.Hold(railway.Between(railway.Stations[i%8], railway.Stations[i%8+1])).ID)
	}
	r.Restart(func(c *config.Config) { c.Payment.Stripe.Rate = rate })
	r.fake.CallbackTo(r.URL + "/v1/payments/stripe/callback")
	began, before := time.Now(), r.fake.Calls()
	r.Clock.Advance(20 * time.Second)
	r.Eventually("the checks have begun", func() bool { return r.fake.Calls() >= before+rate })
	order, _ := r.buy(railway.Through())
	calls := r.fake.Calls() - before
	require.LessOrEqual(t, float64(calls), rate*(time.Since(began).Seconds()+1))
	require.Less(t, calls, open, "the buyer waited for the checks")
	require.Equal(t, "paid", r.Agency.Order(order.ID).Status)
}
