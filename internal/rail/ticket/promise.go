package ticket

import (
	"railpool/dictionary"
	"railpool/internal/rail/inventory"
)

// Promise is what a ticket says of its passenger's ride and place.
type Promise struct {
	Run     inventory.RunID   `bson:"run"`
	Train   string            `bson:"train"`
	To      string            `bson:"to"`
	Departs Moment            `bson:"departs"`
	Arrives Moment            `bson:"arrives"`
	Class   string            `bson:"class"`
	Seat    dictionary.SeatID `bson:"seat,omitempty"`
	Level   string            `bson:"level,omitempty"`
}

// Promise returns what the ticket says now.
func (d *Details) Promise() Promise {
	return Promise{d.Run, d.Train, d.To, d.Departs, d.Arrives, d.Class, d.Seat, d.Level}
}

// Sold returns what the ticket said when it was sold.
func (d *Details) Sold() Promise {
	if d.Was != nil {
		return *d.Was
	}
	return d.Promise()
}

// SameTimes reports whether two promises leave and arrive together.
func (p Promise) SameTimes(other Promise) bool {
	return p.Departs.Equal(other.Departs.Time) && p.Arrives.Equal(other.Arrives.Time)
}

// Equal reports whether two promises say the same.
func (p Promise) Equal(other Promise) bool {
	sameTimes := p.SameTimes(other)
	p.Departs, p.Arrives = other.Departs, other.Arrives
	return sameTimes && p == other
}

// Outcome is what one change to a run does to a hold or a ticket. The values are part of the API.
type Outcome string

// The outcomes, from the mildest.
const (
	Connection Outcome = "connection" // only its connection with another train of its order breaks, or is mended
	Retimed    Outcome = "retimed"
	Moved      Outcome = "moved" // to a place that is no worse
	Downgraded Outcome = "downgraded"
	CutShort   Outcome = "cut_short"
	Rebooked   Outcome = "rebooked" // on another run
	Displaced  Outcome = "displaced"
	Released   Outcome = "released" // a hold, with all of its order
	Refunded   Outcome = "refunded"
)

// Outcomes lists them.
var Outcomes = []Outcome{Connection, Retimed, Moved, Downgraded, CutShort, Rebooked, Displaced, Released, Refunded}
