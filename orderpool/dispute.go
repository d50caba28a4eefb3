package orderpool

import (
	"iter"
	"slices"
	"time"

	"railpool/internal/rail/money"
	"railpool/internal/rail/ticket"
)

// DisputeState is how a dispute stands for the railway.
type DisputeState string

// The states of a dispute.
const (
	Undecided DisputeState = "open"
	Won       DisputeState = "won"
	Lost      DisputeState = "lost"
)

// Dispute is money that the payer's bank has taken back. It is kept on the order that took the payment,
// and can be more than is left of that payment.
type Dispute struct {
	ID      string       `bson:"id"` // the gateway's
	Payment string       `bson:"payment"`
	Amount  money.Amount `bson:"amount"`
	State   DisputeState `bson:"state"`
	At      time.Time    `bson:"at"`
}

// Dispute returns one of the order's disputes, or nil. The order may be nil.
func (o *Order) Dispute(id string) *Dispute {
	if o == nil {
		return nil
	}
	return find(o.Disputes, func(d *Dispute) bool { return d.ID == id })
}

// OpenDispute records that a bank has taken an amount from a payment.
func (b *Batch) OpenDispute(o *Order, p *Payment, id string, amount money.Amount, now time.Time) {
	o.Disputes = append(o.Disputes, Dispute{ID: id, Payment: p.ID, Amount: amount, State: Undecided, At: now})
	b.enterDispute(o, o.Dispute(id), MoneyTaken, now)
}

// DecideDispute records a bank's decision. The money comes back if the railway has won.
func (b *Batch) DecideDispute(o *Order, d *Dispute, to DisputeState, now time.Time) {
	b.tx.Must(disputeMoves.Move(&d.State, to))
	if b.Save(o); to == Won {
		b.enterDispute(o, d, MoneyWon, now)
	}
}

func (b *Batch) enterDispute(o *Order, d *Dispute, kind EntryKind, now time.Time) {
	p := o.Payment(d.Payment)
	b.enter(o, Entry{At: now, Kind: kind, Amount: d.Amount, Currency: p.Currency, Method: p.Method, Payment: p.ID, Dispute: d.ID})
}

// Changes returns the orders to which the order's tickets, and their money, have gone. The order may be nil.
func (o *Order) Changes() (ids []ticket.OrderID) {
	if o == nil {
		return nil
	}
	for i := range o.Tickets {
		if next := o.Tickets[i].ReplacedBy.Order(); next != "" && !slices.Contains(ids, next) {
			ids = append(ids, next)
		}
	}
	return ids
}

// Claim is what a bank has taken from one payment. The buyer has that money already, so it counts against the payment's refunds.
type Claim struct {
	Payment string
	Taken   money.Amount // in disputes that the railway has not won
	Open    bool         // the bank has still to decide one
	Orders  []*Order     // the one that took the payment, its changes and theirs; nil if it has never been disputed
}

// Claim returns the claim on a payment, which is empty for most.
func (b *Batch) Claim(payment string) Claim {
	c, first := Claim{Payment: payment}, b.Order(OrderOf(payment))
	if first == nil || !slices.ContainsFunc(first.Disputes, func(d Dispute) bool { return d.Payment == payment }) {
		return c
	}
	for _, d := range first.Disputes {
		if d.Payment == payment && d.State != Won {
			c.Taken, c.Open = c.Taken+d.Amount, c.Open || d.State == Undecided
		}
	}
	c.Orders = []*Order{first}
	for i := 0; i < len(c.Orders); i++ {
		for _, id := range c.Orders[i].Changes() {
			if change := b.Order(id); change.Payment(payment) != nil {
				c.Orders = append(c.Orders, change)
			}
		}
	}
	return c
}

// Refunds yields the payment's refunds that are in one of some states when their turn comes. The caller may add more meanwhile.
func (c Claim) Refunds(states ...RefundState) iter.Seq2[*Order, *Refund] {
	return func(yield func(*Order, *Refund) bool) {
		for _, o := range c.Orders {
			for i := range len(o.Refunds) {
				if r := &o.Refunds[i]; r.Payment == c.Payment && slices.Contains(states, r.State) && !yield(o, r) {
					return
				}
			}
		}
	}
}

func (c Claim) less(states ...RefundState) money.Amount {
	rest := c.Taken
	for _, r := range c.Refunds(states...) {
		rest -= r.Amount
	}
	return rest
}

// Unmet returns what the bank has taken beyond the refunds that it has stood in for. It is negative once it has given that back.
func (c Claim) Unmet() money.Amount { return c.less(ChargedBack) }

// Bars reports whether a refund of the payment could pay the buyer twice.
func (c Claim) Bars() bool { return c.Open || c.Unmet() > 0 }

// Unpaid reports whether the bank has left an order short: it still counts on the payment, and unpaid refunds do not make up what was taken.
func (c Claim) Unpaid(o *Order) bool {
	return c.less(Pending, Owed, Withheld, ChargedBack) > 0 && o.left(o.Payment(c.Payment)) > 0
}

// Withhold keeps back a refund that no gateway has accepted, because of a claim on its payment.
func (b *Batch) Withhold(o *Order, r *Refund) {
	b.tx.Must(refundMoves.Move(&r.State, Withheld))
	b.Save(o)
}

// Resume lets a withheld refund go on the way that it was going.
func (b *Batch) Resume(o *Order, r *Refund) {
	b.tx.Must(refundMoves.Move(&r.State, firstState(r.Method)))
	b.Save(o)
}

// ChargeBack records that the bank has paid up to an amount of a withheld refund. It returns any rest as a new one, or nil.
func (b *Batch) ChargeBack(o *Order, r *Refund, most money.Amount) *Refund {
	rest := *r
	b.tx.Must(refundMoves.Move(&r.State, ChargedBack))
	b.Save(o)
	if r.Amount <= most {
		return nil
	}
	r.Amount, r.Tickets, rest.Amount = most, 0, r.Amount-most
	return o.addRefund(rest)
}
