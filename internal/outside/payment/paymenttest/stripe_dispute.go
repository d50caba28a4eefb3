package paymenttest

import (
	"cmp"
	"fmt"
	"net/url"
	"time"

	"railpool/internal/rail/money"
)

// These are Stripe's names for the states of a dispute.
const (
	disputeInquiry = "warning_needs_response"
	disputeOpen    = "needs_response"
	disputeWon     = "won"
	disputeLost    = "lost"
)

type dispute struct {
	amount       money.Amount
	status       string
	opened, over time.Time
}

func (t *trade) disputed() (sum money.Amount) {
	for _, d := range t.disputes {
		if d.status == disputeOpen || d.status == disputeLost {
			sum += d.amount
		}
	}
	return sum
}

// Dispute has the payer's bank take back an amount of a charge at Stripe, or all of it if that is 0, whatever
// has been refunded. Refunds that are unsettled fail. Like the next three, it returns the callback unsent.
func (f *Fake) Dispute(id string, amount money.Amount) Callback {
	f.mu.Lock()
	defer f.mu.Unlock()
	t := f.trade(id)
	for i := range t.refunds {
		if t.refunds[i].fate == Unsettled {
			t.refunds[i].meet(Bounced, f.now())
		}
	}
	t.disputes = append(t.disputes, dispute{amount: cmp.Or(amount, t.amount), status: disputeOpen, opened: f.now()})
	return lastDispute(t, "created")
}

// Inquire has the payer's bank ask about a charge, which moves no money.
func (f *Fake) Inquire(id string) Callback {
	f.mu.Lock()
	defer f.mu.Unlock()
	t := f.trade(id)
	t.disputes = append(t.disputes, dispute{amount: t.amount, status: disputeInquiry})
	return lastDispute(t, "created")
}

// Decide ends a charge's last dispute, for or against the merchant.
func (f *Fake) Decide(id string, won bool) Callback {
	f.mu.Lock()
	defer f.mu.Unlock()
	t := f.trade(id)
	d := &t.disputes[len(t.disputes)-1]
	if d.status, d.over = disputeLost, f.now(); won {
		d.status = disputeWon
	}
	return lastDispute(t, "closed")
}

// Bounce fails a refund that Stripe had reported as paid.
func (f *Fake) Bounce(id, refundID string) Callback {
	f.mu.Lock()
	defer f.mu.Unlock()
	t := f.trade(id)
	for i := range t.refunds {
		if r := &t.refunds[i]; r.id == refundID && r.fate == Delivered {
			r.meet(Bounced, f.now())
			return stripeEvent("refund.failed", refundObject(t, i), Genuine)
		}
	}
	panic("paymenttest: no refund has been paid under the ID " + refundID)
}

func lastDispute(t *trade, event string) Callback {
	return stripeEvent("charge.dispute."+event, disputeObjects(t)[len(t.disputes)-1], Genuine)
}

// disputeObjects have none of the payment's metadata.
func disputeObjects(t *trade) (all []object) {
	for i, d := range t.disputes {
		all = append(all, object{
			"id": fmt.Sprint(stripeID("du_", t), "_", i), "object": "dispute", "status": d.status, "amount": d.amount,
			"currency": t.currency, "metadata": object{}, "payment_intent": stripeID("pi_", t),
		})
	}
	return all
}

// reversals lists what disputes and failed refunds have done to the balance, which is kept in another currency.
func (s *fakeStripe) reversals(form url.Values) (found []object) {
	add := func(kind string, source object, amount money.Amount, at time.Time) {
		if at.IsZero() || !within(form, at) || form.Get("type") != kind {
			return
		}
		o := object{
			"id": fmt.Sprint("txn_", source["id"], amount), "object": "balance_transaction", "type": kind,
			"amount": amount * 2, "currency": "hkd", "created": at.Unix(), "source": source["id"],
		}
		if form.Get("expand[0]") == "data.source" {
			o["source"] = source
		}
		found = append(found, o)
	}
	for _, t := range s.trades {
		for i, r := range t.refunds {
			add("refund_failure", refundObject(t, i), r.amount, r.bounced)
		}
		for i, source := range disputeObjects(t) {
			d := t.disputes[i]
			if add("adjustment", source, -d.amount, d.opened); d.status == disputeWon {
				add("adjustment", source, d.amount, d.over)
			}
		}
	}
	return found
}
