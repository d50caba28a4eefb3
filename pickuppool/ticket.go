package pickuppool

import (
	"time"

	"railpool/internal/kit/fault"
	"railpool/internal/rail/ticket"
)

// Status says whether a ticket is good for travel. Collecting it makes no difference.
type Status string

// The statuses of a ticket.
const (
	Valid    Status = "valid"
	Refunded Status = "refunded"
	Changed  Status = "changed"
)

// Ticket is a ticket that has been paid for.
type Ticket struct {
	ID             ticket.ID `bson:"_id"`
	Status         Status    `bson:"status"`
	ticket.Details `bson:",inline"`
	Currency       string    `bson:"currency"`
	Payment        string    `bson:"payment"` // the method
	Issued         time.Time `bson:"issued"`

	Changing  ticket.OrderID `bson:"changing,omitempty"`  // the unpaid change that is to replace it
	Collected bool           `bson:"collected,omitempty"` // its last print is with the passenger
	Prints    []Print        `bson:"prints,omitempty"`

	Reissues int    `bson:"reissues,omitempty"` // how often it has passed to another document
	Stage    Stage  `bson:"stage,omitempty"`
	Scans    []Scan `bson:"scans,omitempty"`
}

// Print is one printing of a ticket.
type Print struct {
	At     time.Time `bson:"at"`
	By     string    `bson:"by"`               // the key's ID
	Place  string    `bson:"place"`            // the key's name
	Failed bool      `bson:"failed,omitempty"` // it never came out, was lost, or named the wrong passenger
}

// Edition numbers the ticket's present QR code. The first is on its e-ticket and its first print, and each failed print or reissue ends one.
func (t *Ticket) Edition() int {
	edition := 1 + t.Reissues
	for _, p := range t.Prints {
		if p.Failed {
			edition++
		}
	}
	return edition
}

// Usable says, with the given code, why nothing more can be done with a ticket for now.
func (t *Ticket) Usable(code fault.Code) error {
	switch {
	case t.Status == Refunded:
		return fault.New(code, "the ticket has been refunded").Because(fault.TicketRefunded)
	case t.Status == Changed:
		return fault.New(code, "the ticket has been changed").Because(fault.TicketChanged)
	case t.Changing != "":
		refusal := fault.New(code, "the ticket is being changed: pay for or cancel order %s first", t.Changing).Because(fault.ChangePending)
		refusal.Order = string(t.Changing)
		return refusal
	}
	return nil
}

// Collectable says why a ticket cannot be printed now.
func (t *Ticket) Collectable() error {
	switch err := t.Usable(fault.NotCollectable); {
	case err != nil:
		return err
	case t.Displaced:
		return fault.New(fault.NotCollectable, "the train has no place for the ticket: change it or have it refunded").Because(fault.Displaced)
	case t.Collected:
		return fault.New(fault.AlreadyCollected, "the ticket has already been collected")
	}
	return nil
}

// Collect records a print of a ticket.
func (b Batch) Collect(t *Ticket, p Print) error {
	if err := t.Collectable(); err != nil {
		return err
	}
	t.Collected, t.Prints = true, append(t.Prints, p)
	b.tickets.Put(t.ID, t)
	return nil
}

// Reprintable says why a ticket's last print cannot be reported as failed. Only the kiosk that printed it may do so; by is "" for a window.
func (t *Ticket) Reprintable(by string, reprints int) error {
	if err := t.Usable(fault.NotCollectable); err != nil {
		return err
	}
	last := len(t.Prints) - 1
	switch {
	case last < 0 || by != "" && t.Prints[last].By != by:
		return fault.New(fault.Conflict, "this kiosk has not printed the ticket").Because(fault.NotPrintedHere)
	case t.Collected && last >= reprints:
		return fault.New(fault.AlreadyCollected, "the ticket cannot be printed again; it is still valid for travel with the passenger's document").Because(fault.NoReprint)
	}
	return nil
}

// maxPrints bounds the papers of one ticket.
const maxPrints = 10

// Replaceable says why a window cannot print a ticket anew for a passenger who has lost it.
func (t *Ticket) Replaceable() error {
	switch err := t.Collectable(); {
	case err == nil:
		return fault.New(fault.Conflict, "the ticket has not been printed").Because(fault.NotPrintedHere)
	case !fault.Is(err, fault.AlreadyCollected):
		return err
	case len(t.Prints) >= maxPrints:
		return fault.New(fault.LimitReached, "a ticket can be printed %d times", maxPrints).Because(fault.TooManyPrints, "most", maxPrints)
	}
	return nil
}

// VoidPrint ends a ticket's last print, if it has one that stands, so that it can be collected again under a new code.
func (b Batch) VoidPrint(id ticket.ID) {
	b.update(id, func(t *Ticket) {
		if t.Collected {
			t.Collected, t.Prints[len(t.Prints)-1].Failed = false, true
		}
	})
}

// Reissue ends a ticket's code, which its former passenger may have.
func (b Batch) Reissue(id ticket.ID) { b.update(id, func(t *Ticket) { t.Reissues++ }) }
