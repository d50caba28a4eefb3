package gateways_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/internal/outside/payment"
	"railpool/internal/outside/payment/gateways"
	"railpool/internal/outside/payment/paymenttest"
	"railpool/internal/rail/money"
)

func TestStripeCountsEachCurrencyInItsOwnUnit(t *testing.T) {
	r := newRig(t, gateways.Stripe)
	// Each is Stripe's amount for 500 of the currency's major unit.
	for currency, atStripe := range map[string]money.Amount{
		"USD": 50000, "JPY": 500, "MGA": 500, "KWD": 500000, "HUF": 50000, "TWD": 50000,
		"IDR": 50000, "ISK": 50000, "UGX": 50000, "COP": 50000, "PKR": 50000, "RSD": 50000, "ALL": 50000,
	} {
		charge := newCharge()
		amount, err := money.Parse("500", currency)
		require.NoError(t, err)
		charge.Amount, charge.Currency = amount, currency
		o := r.openFor(charge)
		require.True(t, r.pay(o))
		outcome, err := r.verify(r.fake.Callback(o.ID, paymenttest.Genuine))
		require.NoError(t, err)
		require.Equal(t, []any{amount, currency}, []any{outcome.Amount, outcome.Currency})

		for range 2 {
			require.NoError(t, r.refund(o, "R1", amount/5))
		}
		r.fake.Dispute(o.ID, 0)
		require.Equal(t, paymenttest.Totals{Paid: atStripe, Refunded: atStripe / 5, Disputed: atStripe}, r.fake.Totals(o.ID), currency)
		require.Equal(t, amount/5, r.refunded(o), currency)
		after, err := r.Review(t.Context(), o.ID, o.Reference)
		require.NoError(t, err)
		require.Equal(t, amount, after.Disputes[0].Amount, currency)
	}
	charge := newCharge()
	charge.Amount, charge.Currency = 1234, "LYD" // thousandths here, and hundredths at Stripe
	_, err := r.Start(t.Context(), charge)
	require.ErrorIs(t, err, payment.ErrRefused)
}

func TestStripeOffersWeChatPay(t *testing.T) {
	r := newRig(t, gateways.Stripe, func(s *gateways.Settings) { s.Stripe.Methods = []string{"card", "wechat_pay"} })
	o := r.paid()
	is(t, o.ID, payment.Paid)(r.Query(t.Context(), o.ID, o.Reference))
}

func TestStripeGivesUpAKeyOnlyWhenItsRefundWasNotMade(t *testing.T) {
	r := newRig(t, gateways.Stripe)
	o := r.paid()
	send := func(id string, round int) error {
		return r.Refund(t.Context(), payment.Refund{ID: id, Payment: o.ID, Reference: o.Reference, Amount: 100, Currency: "CNY", Round: round})
	}
	r.fake.Crash(paymenttest.Done, paymenttest.Undone)
	for _, id := range []string{"MADE", "UNMADE"} {
		err := send(id, 0)
		require.ErrorContains(t, err, "500")
		require.NotErrorIs(t, err, payment.ErrKeySpent, "what happened is not known yet")
	}
	require.NoError(t, send("MADE", 0))
	require.ErrorIs(t, send("UNMADE", 0), payment.ErrKeySpent)
	for round := range 2 {
		require.NoError(t, send("UNMADE", 1+round))
	}
	require.EqualValues(t, 200, r.fake.Totals(o.ID).Refunded)
}

func TestStripeReportsDisputesAndFailedRefunds(t *testing.T) {
	r := newRig(t, gateways.Stripe)
	o := r.paid()
	review := func(c paymenttest.Callback) payment.Aftermath {
		outcome, err := r.verify(c)
		require.NoError(t, err)
		require.Equal(t, payment.Outcome{ID: o.ID, State: payment.Amended}, outcome)
		after, err := r.Review(t.Context(), o.ID, o.Reference)
		require.NoError(t, err)
		return after
	}
	require.NoError(t, r.refund(o, "R1", 100))
	require.Equal(t, payment.Aftermath{Refunds: map[string]payment.Fate{"R1": {Amount: 100}}}, review(r.fake.Inquire(o.ID)))
	require.ErrorIs(t, review(r.fake.Bounce(o.ID, "R1")).Refunds["R1"].Err, payment.ErrUndelivered)
	opened := r.fake.Dispute(o.ID, 700)
	require.Equal(t, []payment.Dispute{{ID: "du_0_1", Amount: 700}}, review(opened).Disputes)
	require.ErrorIs(t, r.refund(o, "R2", 100), payment.ErrRefused)
	r.fake.Decide(o.ID, true)
	require.Equal(t, []payment.Dispute{{ID: "du_0_1", Amount: 700, Won: true}}, review(opened).Disputes, "an old event gives the present state")

	r.fake.Outage(true)
	_, err := r.verify(opened)
	require.ErrorIs(t, err, payment.ErrUnchecked)
}
