package money

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/internal/app/config"
	"railpool/internal/e2e/railway"
	"railpool/internal/outside/notice"
	"railpool/internal/outside/notice/noticetest"
	"railpool/internal/outside/payment"
	"railpool/internal/outside/payment/paymenttest"
)

func TestOneSuccessSixteenTimesIsOneTicketAndOneNotice(t *testing.T) {
	each(t, every, 2, func(t *testing.T, r *rig) {
		ride := railway.Through()
		order := r.Agency.Hold(ride)
		p := r.begin(r.Agency, order.ID)
		require.True(t, r.payQuietly(p))
		require.NotContains(t, railway.Together(16, func(int) bool { return r.announce(p) }), false)
		if r.fake != nil {
			require.NoError(t, r.fake.Send(r.fake.Callback(p.ID, paymenttest.SaysClosed)))
			require.NoError(t, r.fake.Send(r.fake.Callback(p.ID, paymenttest.Unrelated)))
		}
		order = r.Agency.Order(order.ID)
		require.Equal(t, "paid", order.Status)
		require.Equal(t, []railway.Payment{{ID: p.ID, Method: r.method, Status: "received", Amount: fare}}, order.Payments)
		require.Empty(t, order.Refunds)
		require.Len(t, railway.As[struct{ Tickets []any }](r.Kiosk.Post("/v1/kiosk/lookup", ride.Passenger.Document())).Tickets, 1)
		require.Len(t, r.told(notice.Paid, order.ID), 1)
	})
}

func TestAFlawedCallbackGivesNoTicket(t *testing.T) {
	each(t, remote, 1, func(t *testing.T, r *rig) {
		order := r.Agency.Hold(railway.Through())
		p := r.begin(r.Agency, order.ID)
		require.True(t, r.payQuietly(p))
		for _, flaw := range []paymenttest.Flaw{paymenttest.Altered, paymenttest.WrongKey, paymenttest.Stale, paymenttest.OtherMerchant} {
			require.ErrorContains(t, r.fake.Send(r.fake.Callback(p.ID, flaw)), "not genuine")
		}
		r.Anyone.Post("/v1/payments/sandbox/callback", "{}").Refused(422, "invalid")
		require.Equal(t, "unpaid", r.Agency.Order(order.ID).Status)
	})
}

func TestAWrongAmountIsReturned(t *testing.T) {
	each(t, remote, 1, func(t *testing.T, r *rig) {
		order := r.Agency.Hold(railway.Through())
		p := r.begin(r.Agency, order.ID)
		_, err := r.fake.PayQuietly(p.Link(), fare-1)
		require.NoError(t, err)
		require.True(t, r.announce(p))
		require.Equal(t, "unpaid", r.repaid(order.ID).Status)
		require.Equal(t, paymenttest.Totals{Paid: fare - 1, Refunded: fare - 1}, r.moved(p))

		again := r.pay(r.Agency, order.ID)
		r.Agency.Refund(order.Tickets[0].ID)
		r.repaid(order.ID)
		require.Equal(t, returnedInFull, r.moved(again))
	})
}

func TestMoneyInAnotherCurrencyIsReturnedInThatCurrency(t *testing.T) {
	t.Parallel()
	r := start(t, "sandbox", 1)
	order := r.Agency.Hold(railway.Through())
	p := r.begin(r.Agency, order.ID)
	require.NoError(t, r.App.Cashier.Settle(t.Context(), r.method, payment.Outcome{ID: p.ID, State: payment.Paid, Amount: fare, Currency: "JPY"}))
	require.Equal(t, "unpaid", r.Agency.Order(order.ID).Status)
	require.Contains(t, r.told(notice.Refunded, order.ID)[0].Text, "53800 JPY")
}

func TestASecondPaymentIsReturned(t *testing.T) {
	each(t, every, 1, func(t *testing.T, r *rig) {
		order := r.Agency.Hold(railway.Through())
		p := r.begin(r.Agency, order.ID)
		require.True(t, r.payQuietly(p))
		r.Window.Pay(order.ID)
		require.True(t, r.announce(p))
		require.Equal(t, "paid", r.repaid(order.ID).Status)
		require.Equal(t, returnedInFull, r.moved(p))
		require.Equal(t, "cash", r.paidBy(order.Tickets[0]))
	})
}

func (r *rig) paidBy(ticket railway.Ticket) string {
	return railway.As[struct{ Payment string }](r.Window.Get("/v1/tickets/" + ticket.ID)).Payment
}

func TestWithNoCallbackTheGatewayIsAsked(t *testing.T) {
	each(t, every, 2, func(t *testing.T, r *rig) {
		for _, wait := range []time.Duration{20 * time.Second, hold} {
			order := r.Agency.Hold(railway.Through())
			require.True(t, r.payQuietly(r.begin(r.Agency, order.ID)))
			r.Clock.Advance(wait)
			r.Agency.AwaitStatus(order.ID, "paid")
			require.Equal(t, "valid", r.Agency.Ticket(order.Tickets[0].ID).Status)
		}
	})
}

func TestSecretsStayOutOfTheLog(t *testing.T) {
	t.Parallel()
	for _, method := range remote {
		mail := noticetest.NewMailbox(t)
		r := start(t, method, 2, func(c *config.Config) { mail.Configure(&c.Notice) })
		mail.Outage(true)
		r.hooks.Outage(true)
		order, p := r.buy(railway.Through().For(reachable("a@example.org", "")))
		require.Error(t, r.fake.Send(r.fake.Callback(p.ID, paymenttest.WrongKey)))
		r.fake.Outage(true)
		r.Agency.Refund(order.Tickets[0].ID)
		r.Eventually("failures are logged", func() bool {
			return strings.Contains(r.Log(), "task="+order.ID+"R1") && strings.Contains(r.Log(), "task=notice.mail-"+order.ID) &&
				strings.Contains(r.Log(), "task=notice.webhook-"+order.ID)
		})
		out := r.Try("reconcile", "--method", method)
		require.Equal(t, 1, out.Exit)

		secrets := 0
		for _, setting := range slices.Concat(r.fake.Env(), mail.Env(), r.hooks.Env()) {
			name, value, _ := strings.Cut(setting, "=")
			if regexp.MustCompile("SECRET|PRIVATE|PASSWORD|V3_KEY").MatchString(name) {
				secrets++
				require.NotContains(t, r.Log()+out.Stdout+out.Stderr, value[max(0, len(value)-80):][:min(len(value), 20)], name)
			}
		}
		require.GreaterOrEqual(t, secrets, 3)
		require.NotContains(t, r.Log(), "a@example.org")
	}
}
