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
	Pending RefundState = "pending" // on its way through a gateway
	Owed    RefundState = "owed"    // to be collected at a window
	PaidOut RefundState = "paid"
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
	ForNotCollected   Reason = "not_collected"
	ForUnwanted       Reason = "unwanted" // it came late, twice, or in the wrong amount
)

// Refund is part of one payment going back the way it came.
type Refund struct {
	ID      string       `bson:"id"` // the key under which a gateway is asked
	Payment string       `bson:"payment"`
	Method  string       `bson:"method"`
	Amount  money.Amount `bson:"amount"`
	Reason  Reason       `bson:"reason"`
	State   RefundState  `bson:"state"`
	At      time.Time    `bson:"at"`
	Tickets int          `bson:"tickets,omitempty"` // given up for it
}

// Refund returns one of the order's refunds, or nil. The order may be nil.
func (o *Order) Refund(id string) *Refund {
	if o == nil {
		return nil
	}
	return find(o.Refunds, func(r *Refund) bool { return r.ID == id })
}

// Owes reports whether a refund has still to reach the buyer.
func (o *Order) Owes() bool {
	return slices.ContainsFunc(o.Refunds, func(r Refund) bool { return r.State != PaidOut })
}

// Return adds a refund of part of one payment.
func (o *Order) Return(p *Payment, amount money.Amount, reason Reason, now time.Time) *Refund {
	state := Pending
	if AtWindow(p.Method) {
		state = Owed
	}
	o.Refunds = append(o.Refunds, Refund{
		ID: fmt.Sprintf("%sR%d", o.ID, len(o.Refunds)+1), Payment: p.ID, Method: p.Method, Amount: amount, Reason: reason, State: state, At: now,
	})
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
