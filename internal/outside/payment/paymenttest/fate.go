package paymenttest

import (
	"time"

	"railpool/internal/outside/payment"
	"railpool/internal/rail/money"
)

// Fate is what becomes of a refund.
type Fate int

// The fates of a refund.
const (
	Delivered Fate = iota
	Unsettled      // accepted, and not yet paid
	Bounced        // accepted, and then failed; Alipay's never do
	Declined       // not accepted
	Stranded       // at WeChat Pay: the card did not take it, and it waits for the merchant
	Recalled       // at WeChat Pay: it was stranded, and the merchant has had it back
)

func (r *refund) meet(fate Fate, now time.Time) {
	if r.fate = fate; fate == Bounced {
		r.bounced = now
	}
}

// Refunds sets the fate of later refunds, and of those that are unsettled or stranded.
func (f *Fake) Refunds(fate Fate) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.fate = fate
	for _, t := range f.trades {
		for i := range t.refunds {
			if r := &t.refunds[i]; r.fate == Unsettled || r.fate == Stranded {
				r.meet(fate, f.now())
			}
		}
	}
}

// Accepted returns the sum of a charge's refunds that are accepted and not yet paid.
func (f *Fake) Accepted(id string) money.Amount {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.trade(id).refundsThatAre(Unsettled)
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

// Lapse ends the time in which a charge can be paid, which no clock of a test can do.
func (f *Fake) Lapse(id string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.trades[id].expires = time.Time{}
}

// Page returns the product by which a charge was opened, such as "alipay.trade.wap.pay" or "h5 127.0.0.1".
func (f *Fake) Page(id string) string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.trade(id).page
}

// Overnight withholds each day's bill until nine the next morning, as Alipay and WeChat Pay do. Otherwise today's is ready.
func (f *Fake) Overnight() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.overnight = true
}

// hasBill reports whether there is a bill for a date with a number of rows. A day with no trades never gets one. The caller holds mu.
func (f *Fake) hasBill(date string, rows int) bool {
	if made := must(time.ParseInLocation(time.DateOnly, date, beijing)).Add(33 * time.Hour); f.now().Before(made) {
		return !f.overnight
	}
	return rows > 0
}
