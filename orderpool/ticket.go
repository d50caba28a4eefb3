package orderpool

import (
	"cmp"
	"time"

	"railpool/internal/people/traveller"
	"railpool/internal/rail/money"
	"railpool/internal/rail/rights"
	"railpool/internal/rail/ticket"
)

// TicketState is how one ticket of an order stands.
type TicketState string

// The states of a ticket. Held and Issued tickets occupy their seats.
const (
	Held     TicketState = "held"
	Issued   TicketState = "issued"
	Released TicketState = "released" // its order was never paid
	Refunded TicketState = "refunded"
	Changed  TicketState = "changed"
)

// Ticket is one line of an order.
type Ticket struct {
	ID             ticket.ID   `bson:"id"`
	State          TicketState `bson:"state"`
	ticket.Details `bson:",inline"`

	Lap       ticket.ID    `bson:"lap,omitempty"`        // the adult who carries this lap child
	CollectBy time.Time    `bson:"collect_by,omitempty"` // the pickup deadline, until it has been applied
	Retimed   bool         `bson:"retimed,omitempty"`    // so it may overlap a journey that it did not when sold
	Fee       money.Amount `bson:"fee,omitempty"`        // kept from its refund
	Reason    Reason       `bson:"reason,omitempty"`     // why it was refunded

	Replaces    ticket.ID    `bson:"replaces,omitempty"`
	ReplacedBy  ticket.ID    `bson:"replaced_by,omitempty"`
	ChangeFee   money.Amount `bson:"change_fee,omitempty"`
	RefundFloor int          `bson:"refund_floor,omitempty"` // the least refund fee, in percent
	NoRefund    bool         `bson:"no_refund,omitempty"`    // it was changed after departure
	Spare       bool         `bson:"spare,omitempty"`        // it replaces a ticket that the railway spoilt, whose one change is still to use

	Right     rights.Right `bson:"right,omitempty"`
	Lasting   rights.Cause `bson:"lasting,omitempty"`   // it has been downgraded or rebooked
	NameBy    time.Time    `bson:"name_by,omitempty"`   // while a group's ticket names nobody: when it is refunded unless it does
	Back      ticket.ID    `bson:"back,omitempty"`      // the ticket for the way back, which has a discount because of this one
	Clawed    money.Amount `bson:"clawed,omitempty"`    // the part of Fee that is that discount
	Repaid    ticket.ID    `bson:"repaid,omitempty"`    // the ticket for the way out, from whose refund this one's discount was kept
	Overlaps  bool         `bson:"overlaps,omitempty"`  // it was sold before its number was known to be another ticket's passenger's
	Corrected bool         `bson:"corrected,omitempty"` // a clerk has changed its passenger's name or document
	CutShort  bool         `bson:"cut_short,omitempty"`
	PaidClass string       `bson:"paid_class,omitempty"` // while it has a place in a better one at no charge
}

// Live reports whether the ticket occupies its seat.
func (t *Ticket) Live() bool { return t.State == Held || t.State == Issued }

// Unnamed reports whether the ticket is a group's, and has still to name its passenger.
func (t *Ticket) Unnamed() bool { return !t.NameBy.IsZero() }

// OwnClass returns the class that the ticket is owed.
func (t *Ticket) OwnClass() string { return cmp.Or(t.PaidClass, t.Class) }

// MayChange reports whether the ticket still has its one change.
func (t *Ticket) MayChange() bool { return t.Replaces == "" || t.Spare }

// GivenUp reports whether the ticket was refunded or changed through the railway's fault.
func (t *Ticket) GivenUp() bool {
	return t.State == Refunded && t.Reason.Railways() || t.State == Changed && !t.Right.IsZero()
}

// Journey returns the time that the ticket takes up.
func (t *Ticket) Journey() traveller.Journey {
	return traveller.Journey{Ticket: string(t.ID), Departs: t.Departs.Time, Arrives: t.Arrives.Time, Issuer: t.Passenger.Issuer()}
}
