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

func TestARefundThatFailsIsNotMadeAgainUnderItsID(t *testing.T) {
	forEach(t, []string{gateways.Stripe, gateways.WeChat}, func(t *testing.T, r rig) {
		o := r.paid()
		r.fake.Refunds(paymenttest.Unsettled)
		require.ErrorIs(t, r.refund(o, "R1", fare), payment.ErrUnsettled)
		r.fake.Refunds(paymenttest.Bounced)
		r.fake.Refunds(paymenttest.Delivered)
		for range 2 {
			require.ErrorIs(t, r.refund(o, "R1", fare), payment.ErrUndelivered)
			r.fake.ForgetKeys()
		}
		require.Zero(t, r.fake.Totals(o.ID).Refunded)
		require.NoError(t, r.refund(o, "R2", fare))
		require.Equal(t, paymenttest.Totals{Paid: fare, Refunded: fare}, r.fake.Totals(o.ID))
	})
}

func TestStripeDelayedPaymentStaysPending(t *testing.T) {
	r := newRig(t, gateways.Stripe)
	o := r.open()
	_, err := r.fake.PayByDebit(o.URL)
	require.NoError(t, err)
	verify := func(flaw paymenttest.Flaw) (payment.Outcome, error) {
		return r.verify(r.fake.Callback(o.ID, flaw))
	}
	is(t, o.ID, payment.Pending)(verify(paymenttest.Genuine))
	is(t, o.ID, payment.Pending)(r.Close(t.Context(), o.ID, o.Reference))
	is(t, o.ID, payment.Closed)(verify(paymenttest.SaysClosed))
	require.True(t, r.pay(o))
	is(t, o.ID, payment.Paid)(r.Close(t.Context(), o.ID, o.Reference))
}
