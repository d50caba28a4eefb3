// Package money tests payments, refunds, shifts and notices from outside, with each gateway.
package money

import (
	"net/http"
	"net/url"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/internal/app/config"
	"railpool/internal/e2e/railway"
	"railpool/internal/outside/notice"
	"railpool/internal/outside/notice/noticetest"
	"railpool/internal/outside/payment"
	"railpool/internal/outside/payment/paymenttest"
	"railpool/internal/outside/payment/sandbox"
)

func TestMain(m *testing.M) { railway.Main(m) }

const (
	fare = 53800
	hold = 45 * time.Minute
	// publicURL is never called: the fakes are told where the node listens.
	publicURL = "https://railpool.invalid"
)

// rig is a railway with one gateway under test, and a receiver of its webhooks.
type rig struct {
	*railway.Railway
	t      *testing.T
	method string
	fake   *paymenttest.Fake // nil for the sandbox
	hooks  *noticetest.Receiver
}

func start(t *testing.T, method string, seats int, configure ...func(*config.Config)) *rig {
	r := &rig{t: t, method: method, hooks: noticetest.NewReceiver(t)}
	if method != "sandbox" {
		r.fake = paymenttest.Each[method](t)
	}
	r.Railway = railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(seats)), Configure: func(c *config.Config) {
		r.hooks.Configure(&c.Notice)
		if r.fake != nil {
			r.fake.Configure(&c.Payment)
			c.PublicURL = publicURL
		}
		for _, change := range configure {
			change(c)
		}
	}})
	if r.fake != nil {
		r.Env = append(r.fake.Env(), "RAILPOOL_PUBLIC_URL="+publicURL)
		r.fake.SetClock(r.Clock.Now)
		r.fake.CallbackTo(r.URL + "/v1/payments/" + method + "/callback")
	}
	return r
}

var (
	remote = []string{"alipay", "stripe", "wechat"}
	every  = []string{"sandbox", "alipay", "stripe", "wechat"}
)

func each(t *testing.T, methods []string, seats int, test func(*testing.T, *rig)) {
	t.Parallel()
	for _, method := range methods {
		t.Run(method, func(t *testing.T) {
			t.Parallel()
			test(t, start(t, method, seats))
		})
	}
}

// begin starts a payment, and opens its page.
func (r *rig) begin(c *railway.Caller, order string) railway.Payment {
	r.t.Helper()
	p := railway.As[railway.Payment](c.Post("/v1/orders/"+order+"/payments", railway.JSON{"method": r.method}).Is(http.StatusCreated))
	if r.fake != nil {
		_, err := r.fake.Visit(p.Link())
		require.NoError(r.t, err)
	}
	return p
}

// payQuietly pays at the gateway, which tells nobody. It reports whether the gateway took the money.
func (r *rig) payQuietly(p railway.Payment) bool {
	if r.fake != nil {
		_, err := r.fake.PayQuietly(p.Link(), 0)
		return err == nil
	}
	outcome, err := r.App.Gateways[r.method].(*sandbox.Gateway).Pay(r.t.Context(), p.ID)
	return err == nil && outcome.State == payment.Paid
}

// announce has the gateway report a payment that it took, and reports whether that was acknowledged.
func (r *rig) announce(p railway.Payment) bool {
	if r.fake != nil {
		return r.fake.Send(r.fake.Callback(p.ID, paymenttest.Genuine)) == nil
	}
	page, err := url.Parse(p.URL)
	return err == nil && r.Anyone.Post(page.Path, nil).Status == http.StatusSeeOther
}

func (r *rig) pay(c *railway.Caller, order string) railway.Payment {
	r.t.Helper()
	p := r.begin(c, order)
	require.True(r.t, r.payQuietly(p) && r.announce(p))
	return p
}

// buy has the agency buy rides through the gateway.
func (r *rig) buy(rides ...railway.Ride) (railway.Order, railway.Payment) {
	r.t.Helper()
	order := r.Agency.Hold(rides...)
	return order, r.pay(r.Agency, order.ID)
}

// moved returns what the gateway's own books say of a payment.
func (r *rig) moved(p railway.Payment) (totals paymenttest.Totals) {
	if r.fake != nil {
		return r.fake.Totals(p.ID)
	}
	for day := railway.At("03-10 00:00"); day.Before(r.Clock.Now()); day = day.AddDate(0, 0, 1) {
		statement, err := r.App.Gateways[r.method].Statement(r.t.Context(), day)
		require.NoError(r.t, err)
		for _, e := range statement {
			if e.Payment == p.ID && e.Refund == "" {
				totals.Paid += e.Amount
			} else if e.Payment == p.ID {
				totals.Refunded += e.Amount
			}
		}
	}
	return totals
}

// waitOut is Eventually while the clock moves on in steps, for work that the outbox has put off.
func (r *rig) waitOut(step time.Duration, what string, holds func() bool) {
	r.t.Helper()
	var moved time.Time
	r.Eventually(what, func() bool {
		if holds() {
			return true
		}
		if time.Since(moved) > 400*time.Millisecond {
			r.Clock.Advance(step)
			moved = time.Now()
		}
		return false
	})
}

// repaid waits until an order has refunds and all that did not fail have been paid, and returns it.
func (r *rig) repaid(id string) (order railway.Order) {
	r.t.Helper()
	r.waitOut(time.Minute, "the refunds are paid", func() bool {
		order = r.Window.Order(id)
		return len(order.Refunds) > 0 && !slices.ContainsFunc(order.Refunds, func(f railway.Refund) bool {
			return f.Status != "paid" && f.Status != "failed"
		})
	})
	return order
}

// drain waits until no task of a kind is left.
func (r *rig) drain(kind string) {
	r.t.Helper()
	r.Eventually("the outbox has no "+kind, func() bool {
		backlog, err := r.App.Outbox.Backlog(r.t.Context())
		return err == nil && backlog[kind].Waiting == 0
	})
}

// told returns all the distinct webhooks of an event about an order, or about any if order is "".
func (r *rig) told(event notice.Event, order string) (told []notice.PayloadData) {
	r.t.Helper()
	r.drain(notice.KindWebhook)
	seen := map[string]bool{}
	for _, hook := range r.hooks.All() {
		if hook.Type == event && (order == "" || hook.Data.Order == order) && !seen[hook.ID] {
			seen[hook.ID], told = true, append(told, hook.Data)
		}
	}
	return told
}
