package orderpool

import (
	"slices"
	"time"

	"railpool/internal/rail/identity"
	"railpool/internal/rail/money"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
)

// Kind says what an order is for.
type Kind string

// The kinds of order.
const (
	Sale     Kind = "sale"
	Change   Kind = "change"   // its tickets replace others once it is paid
	Waitlist Kind = "waitlist" // it is paid first, and gets tickets when it is served
)

// Status is an order's state. Only an unpaid order can become paid.
type Status string

// The statuses of an order.
const (
	Unpaid    Status = "unpaid"
	Paid      Status = "paid"
	Cancelled Status = "cancelled"
	Expired   Status = "expired"
)

// Ending says why an order was cancelled or expired.
type Ending string

// The endings.
const (
	ByBuyer        Ending = "buyer"
	NotPaid        Ending = "not_paid"
	Outbid         Ending = "outbid" // another buyer paid first for one of its passengers
	Voided         Ending = "void"
	TrainCancelled Ending = "train_cancelled"
	NoPlaces       Ending = "no_places"   // a waitlist request's deadline passed
	NotOffered     Ending = "not_offered" // the timetable no longer has what a waitlist request asked for
	Replanned      Ending = "replanned"   // the railway changed a run, and left no place for one of its holds or altered the ticket that it was to change
	Boarded        Ending = "boarded"     // it was an unpaid change, and its passenger travelled on the old ticket
	Disputed       Ending = "disputed"    // the payer's bank took back the money that it counted on
)

// Order is one purchase and all the money that has moved for it.
type Order struct {
	ID         ticket.OrderID `bson:"_id"`
	Kind       Kind           `bson:"kind"`
	Status     Status         `bson:"status"`
	Owner      string         `bson:"owner"`                // the caller who may see it
	Buyer      string         `bson:"buyer,omitempty"`      // the caller whose limits it counts against
	Agency     string         `bson:"agency,omitempty"`     // the owner, if that is an agency
	Commission int            `bson:"commission,omitempty"` // the agency's share of the fares, in hundredths of a percent
	Reference  string         `bson:"reference,omitempty"`  // the owner's own name for it
	Address    string         `bson:"address,omitempty"`    // a keyed hash, while its holds count against where it came from
	Channel    rules.Channel  `bson:"channel"`
	Request    string         `bson:"request"` // a keyed hash of the request that made it
	Contact    Contact        `bson:"contact,omitempty"`
	Notices    int            `bson:"notices,omitempty"` // sent so far; numbers the next

	Created  time.Time `bson:"created"`
	Expires  time.Time `bson:"expires"`
	Ended    time.Time `bson:"ended,omitempty"`    // when it was cancelled or expired
	Archived time.Time `bson:"archived,omitempty"` // its retention counts from then
	Ending   Ending    `bson:"ending,omitempty"`   // why it was cancelled or expired
	Next     Timer     `bson:"next"`               // Due, stored for the index
	Marks    []Mark    `bson:"marks"`              // what it can be found by, stored for the index

	Tickets   []Ticket `bson:"tickets"`
	Group     string   `bson:"group,omitempty"`      // its name, if it is a group's
	Promotion string   `bson:"promotion,omitempty"`  // the code of which it is a use
	Backup    bool     `bson:"backup,omitempty"`     // Tickets is the backup plan
	Aboard    bool     `bson:"aboard,omitempty"`     // a conductor sold it, perhaps after its train had left
	Untaken   []Choice `bson:"other_plan,omitempty"` // the rides of the plan that was not used
	Wait      *Wait    `bson:"wait,omitempty"`

	Currency string       `bson:"currency"`
	Total    money.Amount `bson:"total"`             // what the buyer is asked to pay
	Fees     money.Amount `bson:"fees,omitempty"`    // kept by the railway
	Waived   money.Amount `bson:"waived,omitempty"`  // the part of Fees that the railway has given back
	Prepaid  money.Amount `bson:"prepaid,omitempty"` // held while on the waitlist
	Payments []Payment    `bson:"payments,omitempty"`
	Refunds  []Refund     `bson:"refunds,omitempty"`
	Disputes []Dispute    `bson:"disputes,omitempty"`
}

// Contact is where the buyer's notices go.
type Contact struct {
	Email    string `bson:"email,omitempty"`
	Language string `bson:"language,omitempty"`
}

// IsZero lets an empty Contact be left out of a document.
func (c Contact) IsZero() bool { return c == Contact{} }

// Ticket returns one of the order's tickets, or nil. The order may be nil.
func (o *Order) Ticket(id ticket.ID) *Ticket {
	if o == nil {
		return nil
	}
	return find(o.Tickets, func(t *Ticket) bool { return t.ID == id })
}

// LapChild returns the live ticket of the child that an adult carries, or nil.
func (o *Order) LapChild(adult *Ticket) *Ticket {
	return find(o.Tickets, func(t *Ticket) bool { return t.Lap == adult.ID && t.Live() })
}

// Places returns how many of the order's tickets have, or had, a place of their own.
func (o *Order) Places() (places int) {
	for i := range o.Tickets {
		if o.Tickets[i].Lap == "" {
			places++
		}
	}
	return places
}

// Fares returns what the order's live tickets cost.
func (o *Order) Fares() (sum money.Amount) {
	for i := range o.Tickets {
		if o.Tickets[i].Live() {
			sum += o.Tickets[i].Price
		}
	}
	return sum
}

// Passengers returns who the order is for.
func (o *Order) Passengers() (passengers []identity.Passenger) {
	for i := range o.Tickets {
		passengers = append(passengers, o.Tickets[i].Passenger)
	}
	if o.Wait != nil && passengers == nil {
		for _, w := range o.Wait.Passengers {
			passengers = append(passengers, w.Passenger)
		}
	}
	return passengers
}

// Payable reports whether the buyer may still start to pay.
func (o *Order) Payable(now time.Time) bool { return o.Status == Unpaid && now.Before(o.Expires) }

// Open reports whether the order is unpaid or waiting: it has still to end one way or another.
func (o *Order) Open() bool { return o.Status == Unpaid || o.Waiting() }

// Finished reports whether nothing is left to travel, wait for or pay back.
func (o *Order) Finished(now time.Time) bool {
	return !o.Open() && !o.Owes() &&
		!slices.ContainsFunc(o.Tickets, func(t Ticket) bool { return t.Live() && now.Before(t.Arrives.Time) })
}

// Settled reports whether no money can move for the order any more. A started payment can arrive weeks late.
func (o *Order) Settled() bool {
	return !o.Owes() && !slices.ContainsFunc(o.Payments, func(p Payment) bool { return p.State == Started }) &&
		!slices.ContainsFunc(o.Disputes, func(d Dispute) bool { return d.State == Undecided })
}

// Anonymize removes the order's personal data and keeps its books.
func (o *Order) Anonymize() {
	o.Contact = Contact{}
	for i := range o.Tickets {
		o.Tickets[i].Anonymize()
	}
	if o.Wait != nil {
		o.Wait.Passengers = nil
	}
}

func (o *Order) anonymous() bool {
	return o.Contact.IsZero() && !slices.ContainsFunc(o.Passengers(), func(p identity.Passenger) bool { return p != identity.Passenger{} })
}

func find[T any](list []T, match func(*T) bool) *T {
	for i := range list {
		if match(&list[i]) {
			return &list[i]
		}
	}
	return nil
}

// Names reports whether the order may be for the holder of a document.
func (o *Order) Names(holder identity.Document) bool {
	return slices.ContainsFunc(o.Passengers(), func(p identity.Passenger) bool { return p.Is(holder) })
}
