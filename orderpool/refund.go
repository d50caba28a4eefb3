package orderpool

import (
	"fmt"
	"slices"
	"time"

	"railpool/internal/rail/money"
)

// RefundState is how a refund stands.
type RefundState string

// The states of a refund.
const (
	Pending     RefundState = "pending" // on its way through a gateway
	Owed        RefundState = "owed"    // to be collected at a window
	PaidOut     RefundState = "paid"
	Failed      RefundState = "failed"       // the gateway could not deliver it, and another refund has taken its place
	Withheld    RefundState = "withheld"     // it waits for a bank to decide a dispute of its payment
	ChargedBack RefundState = "charged_back" // the buyer has had it from their bank instead
)

// Reason says why money goes back.
type Reason string

// The reasons for a refund.
const (
	ForRefund         Reason = "refund"
	ForVoid           Reason = "void"
	ForChange         Reason = "change"
	ForWaitlist       Reason = "waitlist"
	ForCancelledTrain Reason = "train_cancelled"
	ForDisruption     Reason = "disrupted"  // by the ticket's right, or because it was displaced and nobody claimed it
	ForDifference     Reason = "difference" // the railway gave the ticket a cheaper place, or cut its ride short
	ForNotCollected   Reason = "not_collected"
	ForDispute        Reason = "disputed" // the payer's bank took the fare back, which ended the ticket
	ForWaiver         Reason = "waived"   // a fee is given back: by a supervisor, or as a return discount that no longer applies
	ForUnnamed        Reason = "unnamed"  // a group did not name its passenger in time
	ForUnwanted       Reason = "unwanted" // it came late, twice, or in the wrong amount
)

// Railways reports whether a ticket that ends for this reason does so through the railway's fault. No fee is then kept.
func (r Reason) Railways() bool { return r == ForCancelledTrain || r == ForDisruption }

// Refund is part of one payment going back the way it came.
type Refund struct {
	ID      string       `bson:"id"` // the key under which a gateway is asked
	Payment string       `bson:"payment"`
	Method  string       `bson:"method"`
	Amount  money.Amount `bson:"amount"`
	Reason  Reason       `bson:"reason"`
	State   RefundState  `bson:"state"`
	At      time.Time    `bson:"at"`
	Tickets int          `bson:"tickets,omitempty"`  // given up for it
	Round   int          `bson:"round,omitempty"`    // counts the idempotency keys that were spent in sending it
	WasPaid bool         `bson:"was_paid,omitempty"` // it failed after it had been booked as paid
}

// Contested reports whether a dispute keeps the railway from paying the refund.
func (r Refund) Contested() bool { return r.State == Withheld || r.State == ChargedBack }

// Refund returns one of the order's refunds, or nil. The order may be nil.
func (o *Order) Refund(id string) *Refund {
	if o == nil {
		return nil
	}
	return find(o.Refunds, func(r *Refund) bool { return r.ID == id })
}

// Owes reports whether a refund has still to reach the buyer.
func (o *Order) Owes() bool {
	return slices.ContainsFunc(o.Refunds, func(r Refund) bool { return r.State == Pending || r.State == Owed || r.State == Withheld })
}

// Return adds a refund of part of one payment.
func (o *Order) Return(p *Payment, amount money.Amount, reason Reason, now time.Time) *Refund {
	return o.addRefund(Refund{Payment: p.ID, Method: p.Method, Amount: amount, Reason: reason, State: firstState(p.Method), At: now})
}

func firstState(method string) RefundState {
	if AtWindow(method) {
		return Owed
	}
	return Pending
}

func (o *Order) addRefund(r Refund) *Refund {
	r.ID = fmt.Sprintf("%sR%d", o.ID, len(o.Refunds)+1)
	o.Refunds = append(o.Refunds, r)
	return &o.Refunds[len(o.Refunds)-1]
}

// Owed returns what a window would hand over for an order, in cash and to a card.
func (o *Order) Owed() (cash, card money.Amount) {
	for _, r := range o.Refunds {
		if r.State == Owed && r.Method == Cash {
			cash += r.Amount
		} else if r.State == Owed {
			card += r.Amount
		}
	}
	return cash, card
}

// Share is the part of a sum that goes back by one method.
type Share struct {
	Method string
	Amount money.Amount
}

// Shares returns the ways in which an amount would go back now.
func (o *Order) Shares(amount money.Amount) (shares []Share) {
	o.Draw(amount, func(p *Payment, part money.Amount) {
		if same := find(shares, func(s *Share) bool { return s.Method == p.Method }); same != nil {
			same.Amount += part
		} else {
			shares = append(shares, Share{p.Method, part})
		}
	})
	return shares
}
