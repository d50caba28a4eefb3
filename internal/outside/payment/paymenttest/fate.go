package paymenttest

import "railpool/internal/outside/payment"

// Fate is what becomes of a refund.
type Fate int

// The fates of a refund.
const (
	Delivered Fate = iota
	Unsettled      // accepted, and not yet paid
	Bounced        // accepted, and then failed; only Stripe's do
	Declined       // not accepted
)

// Refunds sets the fate of later refunds, and of those that are unsettled.
func (f *Fake) Refunds(fate Fate) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.fate = fate
	for _, t := range f.trades {
		for i := range t.refunds {
			if t.refunds[i].fate == Unsettled {
				t.refunds[i].fate = fate
			}
		}
	}
}

// PayByDebit finishes Stripe's page with a method whose money comes days later, when PayQuietly is called.
func (f *Fake) PayByDebit(payURL string) (id string, err error) {
	if id, err = f.Visit(payURL); err == nil {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.trade(id).delayed = true
	}
	return id, err
}

// State returns how a charge stands, or "" if the gateway has not heard of it.
func (f *Fake) State(id string) payment.State {
	f.mu.Lock()
	defer f.mu.Unlock()
	if t := f.trade(id); t != nil {
		return t.state
	}
	return ""
}
