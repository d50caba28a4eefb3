package orderpool

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"railpool/internal/rail/money"
	"railpool/internal/rail/ticket"
)

// The methods of payment that a window takes and pays out itself. Apart from OnAccount, any other is a gateway's name.
const (
	Cash = "cash"
	Card = "card"
)

// OnAccount is the method by which an agency pays from its deposit or credit.
const OnAccount = "account"

// AtWindow reports whether a method's money moves over the counter.
func AtWindow(method string) bool { return method == Cash || method == Card }

// PaymentState is how a payment stands. Money can still arrive for a closed one.
type PaymentState string

// The states of a payment.
const (
	Started  PaymentState = "started"
	Closed   PaymentState = "closed"
	Received PaymentState = "received"
)

// Payment is one attempt to pay, or money that a change brought over from another order.
type Payment struct {
	ID        string       `bson:"id"` // begins with the ID of the order that took the money
	Method    string       `bson:"method"`
	State     PaymentState `bson:"state"`
	Amount    money.Amount `bson:"amount"`
	Currency  string       `bson:"currency"`
	At        time.Time    `bson:"at"`
	Till      string       `bson:"till,omitempty"` // the window that took it
	Reference string       `bson:"reference,omitempty"`
	Offer     `bson:",inline"`
	Lapses    time.Time `bson:"lapses,omitempty"` // by the gateway's clock

	From    ticket.OrderID `bson:"from,omitempty"`    // the order that it was brought over from
	Carried money.Amount   `bson:"carried,omitempty"` // the part that has gone on to changes
}

// Offer is where a started payment can be paid.
type Offer struct {
	URL   string    `bson:"url,omitempty"`
	QR    string    `bson:"qr,omitempty"`    // the text of a code to scan, in place of a URL
	Page  string    `bson:"page,omitempty"`  // a keyed hash of the kind of page, unless that is the gateway's usual one
	Stale time.Time `bson:"stale,omitempty"` // when the gateway stops honouring it, if that may be before the payment lapses
	Round int       `bson:"round,omitempty"` // counts the idempotency keys that were spent in asking for it
}

// Made reports whether the gateway has said where to pay.
func (f Offer) Made() bool { return f.URL != "" || f.QR != "" }

// Fresh reports whether the offer is still worth giving to a buyer.
func (f Offer) Fresh(now time.Time) bool { return f.Stale.IsZero() || now.Before(f.Stale) }

// Payment returns one of the order's payments, or nil. The order may be nil.
func (o *Order) Payment(id string) *Payment {
	if o == nil {
		return nil
	}
	return find(o.Payments, func(p *Payment) bool { return p.ID == id })
}

// StartedBy returns the order's unfinished payment by a method that is still good on a kind of page, or nil.
func (o *Order) StartedBy(method, page string, now time.Time) *Payment {
	return find(o.Payments, func(p *Payment) bool {
		return p.Method == method && p.State == Started && p.Amount == o.Total && p.Page == page && p.Fresh(now)
	})
}

// Wants reports whether a payment that has arrived is what the order is waiting for. While it
// is unpaid its places are still held, even after its deadline, but a train that has left is no use.
func (o *Order) Wants(p *Payment) bool {
	return o.Status == Unpaid && p.Amount == o.Total && p.Currency == o.Currency &&
		(o.Aboard || !slices.ContainsFunc(o.Tickets, func(t Ticket) bool { return p.At.After(t.Departs.Time) }))
}

// StartPayment adds a payment of the order's total. Its ID ends with the time: an erased order's
// ID comes back if its key is used again, and the gateway would call that order's payment paid.
func (o *Order) StartPayment(method string, now time.Time) *Payment {
	id := fmt.Sprintf("%sP%dT%X", o.ID, len(o.Payments)+1, now.Unix())
	o.Payments = append(o.Payments, Payment{ID: id, Method: method, State: Started, Amount: o.Total, Currency: o.Currency, At: now})
	return &o.Payments[len(o.Payments)-1]
}

var paymentID = regexp.MustCompile(fmt.Sprintf(`^\w{%d}P\d+T[0-9A-F]+$`, ticket.OrderIDLength))

// IsPaymentID tells railpool's payments from a merchant account's other business.
func IsPaymentID(id string) bool { return paymentID.MatchString(id) }

// OrderOf returns the ID of the order that started a payment or a refund.
func OrderOf(id string) ticket.OrderID { return ticket.ID(id).Order() }

// Draw shares an amount out over what is left of the order's payments, so that
// none gives more than it brought.
func (o *Order) Draw(amount money.Amount, take func(p *Payment, share money.Amount)) {
	for i := range o.Payments {
		p := &o.Payments[i]
		if share := min(amount, o.left(p)); share > 0 {
			take(p, share)
			amount -= share
		}
	}
	if amount > 0 {
		panic(fmt.Sprintf("order %s holds %d less than its tickets cost: run railpool audit", o.ID, amount))
	}
}

// eachKept shares out a fee on top of those already kept. Refunds draw on the first payments, so fees stay in the last.
func (o *Order) eachKept(fee money.Amount, keep func(p *Payment, share money.Amount)) {
	earlier := o.Fees - o.Waived
	for i := range slices.Backward(o.Payments) {
		left := o.left(&o.Payments[i])
		if share := min(fee, left-earlier); share > 0 {
			keep(&o.Payments[i], share)
			fee -= share
		}
		earlier = max(0, earlier-left)
	}
}

func (o *Order) left(p *Payment) money.Amount {
	if p == nil || p.State != Received {
		return 0
	}
	left := p.Amount - p.Carried
	for _, r := range o.Refunds {
		if r.Payment == p.ID && r.State != Failed {
			left -= r.Amount
		}
	}
	return left
}

// CarryTo moves money to the order of a change, from where it can still go back the way it came.
func (o *Order) CarryTo(change *Order, amount money.Amount) {
	o.Draw(amount, func(p *Payment, share money.Amount) {
		p.Carried += share
		brought := *p
		brought.Amount, brought.Carried, brought.From = share, 0, o.ID
		change.Payments = append(change.Payments, brought)
	})
}

// Method returns how the order was paid. A change that was paid for in another
// way than the old ticket has both, the old one first, as in "cash+alipay".
func (o *Order) Method() string {
	var methods []string
	for i := range o.Payments {
		switch p := &o.Payments[i]; {
		case o.left(p) == 0 || slices.Contains(methods, p.Method):
		case p.From != "":
			methods = slices.Insert(methods, 0, p.Method)
		default:
			methods = append(methods, p.Method)
		}
	}
	return strings.Join(methods, "+")
}

// TakenAt returns the payment that a window took, or nil.
func (o *Order) TakenAt(till string) *Payment {
	return find(o.Payments, func(p *Payment) bool { return p.Till == till })
}
