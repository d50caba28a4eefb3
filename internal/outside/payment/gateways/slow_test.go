package gateways_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/internal/outside/payment"
	"railpool/internal/outside/payment/gateways"
	"railpool/internal/outside/payment/paymenttest"
)

func TestUnsettledRefundIsMadeOnce(t *testing.T) {
	forRemote(t, func(t *testing.T, r rig) {
		o := r.paid()
		r.fake.Refunds(paymenttest.Unsettled)
		for range 2 {
			require.ErrorIs(t, r.refund(o, "R1", 10000), payment.ErrUnsettled)
			r.fake.ForgetKeys()
		}
		r.fake.Refunds(paymenttest.Delivered)
		require.NoError(t, r.refund(o, "R1", 10000))
		require.Equal(t, paymenttest.Totals{Paid: fare, Refunded: 10000}, r.fake.Totals(o.ID))
	})
}

func TestStripeRefundThatFailsIsReportedBeforeItIsMadeAnew(t *testing.T) {
	r := newRig(t, gateways.Stripe)
	o := r.paid()
	refund := payment.Refund{ID: "R1", Payment: o.ID, Reference: o.Reference, Amount: 10000, Currency: "CNY"}
	r.fake.Refunds(paymenttest.Unsettled)
	require.ErrorIs(t, r.Refund(t.Context(), refund), payment.ErrUnsettled)
	r.fake.Refunds(paymenttest.Bounced)
	r.fake.Refunds(paymenttest.Delivered)
	require.ErrorIs(t, r.Refund(t.Context(), refund), payment.ErrRefused)
	statement, err := r.Statement(t.Context(), day)
	require.NoError(t, err)
	require.Len(t, statement, 1, "the payment alone")

	for refund.Failures = 1; refund.Failures < 4; refund.Failures++ {
		require.NoError(t, r.Refund(t.Context(), refund))
		r.fake.ForgetKeys()
	}
	require.Equal(t, paymenttest.Totals{Paid: fare, Refunded: 10000}, r.fake.Totals(o.ID))
}

func TestStripeDelayedPaymentStaysPending(t *testing.T) {
	r := newRig(t, gateways.Stripe)
	o := r.open()
	_, err := r.fake.PayByDebit(o.URL)
	require.NoError(t, err)
	verify := func(flaw paymenttest.Flaw) (payment.Outcome, error) {
		c := r.fake.Callback(o.ID, flaw)
		return r.Verify(c.Header, c.Body)
	}
	is(t, o.ID, payment.Pending)(verify(paymenttest.Genuine))
	is(t, o.ID, payment.Pending)(r.Close(t.Context(), o.ID, o.Reference))
	is(t, o.ID, payment.Closed)(verify(paymenttest.SaysClosed))
	require.True(t, r.pay(o))
	is(t, o.ID, payment.Paid)(r.Close(t.Context(), o.ID, o.Reference))
}
