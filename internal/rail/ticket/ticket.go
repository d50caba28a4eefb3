// Package ticket is what the order pool and the pickup pool both know of a
// ticket: its ID and what is printed on it.
package ticket

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/x/bsonx/bsoncore"

	"railpool/dictionary"
	"railpool/internal/kit/digest"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/pricing"
	"railpool/internal/rail/rules"
)

// OrderIDLength is the number of characters in an order's ID.
const OrderIDLength = 16

// OrderID names an order. It is a keyed hash of the caller and their idempotency key.
type OrderID string

// ID names a ticket. It is its order's ID, its position there and its train's
// slot, so a request that names a ticket finds its order and lane with no look-up.
type ID string

// NewID returns the ID of an order's nth ticket, which is on a run.
func NewID(order OrderID, n int, run inventory.RunID) ID {
	var digits []byte // in base 32: the position from 1, and then the slot, which always takes two
	for rest := (n+1)*inventory.Slots + inventory.Slot(run.Train()); rest > 0; rest /= 32 {
		digits = append(digits, digest.Alphabet[rest%32])
	}
	slices.Reverse(digits)
	return ID(string(order) + "-" + string(digits))
}

// Order returns the ID of the ticket's order.
func (id ID) Order() OrderID { return OrderID(id[:min(len(id), OrderIDLength)]) }

// Slot returns the inventory.Slot of the ticket's train, or zero if id is malformed.
func (id ID) Slot() int {
	if len(id) < OrderIDLength+4 {
		return 0
	}
	return max(0, strings.IndexByte(digest.Alphabet, id[len(id)-2])*32+strings.IndexByte(digest.Alphabet, id[len(id)-1]))
}

// Details are one passenger's ride, place and fare.
type Details struct {
	Run      inventory.RunID `bson:"run"`
	Train    string          `bson:"train"` // the public number at the boarding call
	From     string          `bson:"from"`
	To       string          `bson:"to"`
	FromCall int             `bson:"from_call"`
	ToCall   int             `bson:"to_call"`
	Departs  Moment          `bson:"departs"`
	Arrives  Moment          `bson:"arrives"`

	Class         string            `bson:"class"`
	Seat          dictionary.SeatID `bson:"seat,omitempty"` // a lap child and a displaced ticket have none
	Level         string            `bson:"level,omitempty"`
	Fare          rules.FareType    `bson:"fare"`
	Proofless     bool              `bson:"proofless,omitempty"` // its fare is a concession that needs no proof
	pricing.Quote `bson:",inline"`
	Access        dictionary.Access `bson:"access,omitempty"` // the kind of place that was asked for
	Assistance    Assistance        `bson:"assistance,omitempty"`

	Was       *Promise `bson:"was,omitempty"`       // set once the railway has altered the ticket
	Displaced bool     `bson:"displaced,omitempty"` // the run has no place for it, or does not make its ride
	Vacant    int      `bson:"vacant,omitempty"`    // how many of its first legs were ridden in another place than Seat
	Forfeited bool     `bson:"forfeited,omitempty"` // its passenger did not board, and its place is on sale again

	Passenger identity.Passenger `bson:"passenger"`
	Person    identity.Person    `bson:"person,omitempty"` // empty until a group names its passenger, and once personal data is erased
}

// Ride returns the legs of the run that the ticket covers.
func (d *Details) Ride() inventory.Ride { return inventory.Ride{From: d.FromCall, To: d.ToCall} }

// Occupied returns the legs on which the ticket takes up its place, and whether there are any.
func (d *Details) Occupied() (inventory.Ride, bool) {
	return inventory.Ride{From: d.FromCall + d.Vacant, To: d.ToCall}, d.Seat != "" && d.FromCall+d.Vacant < d.ToCall
}

// Date returns the boarding date.
func (d *Details) Date() dictionary.Date { return dictionary.DateOf(d.Departs.Time) }

// SetTimes takes the ticket's times from its run.
func (d *Details) SetTimes(run *inventory.Run) {
	d.Departs, d.Arrives = Moment{run.Departs(d.FromCall)}, Moment{run.Arrives(d.ToCall)}
}

// Anonymize removes who the passenger was.
func (d *Details) Anonymize() {
	d.Passenger, d.Person, d.Access, d.Assistance = identity.Passenger{}, "", "", ""
}

// Proof reports whether the right to the ticket's fare is to be checked.
func (d *Details) Proof() bool { return d.Fare != rules.Adult && !d.Proofless }

// Is reports whether another ticket may be for the same passenger.
func (d *Details) Is(other *Details) bool {
	return d.Person != "" && d.Person == other.Person && !identity.Apart(d.Passenger.Issuer(), other.Passenger.Issuer())
}

// Assistance is the help that a passenger has asked for. It is empty for most.
type Assistance string

// Check says what is wrong with a request for help.
func (a Assistance) Check() error {
	if !slices.Contains([]Assistance{"", "wheelchair", "mobility", "sight", "hearing", "other"}, a) {
		return fault.Field("assistance", "must be wheelchair, mobility, sight, hearing or other")
	}
	return nil
}

// Moment is a time at a station. It is stored as RFC 3339 text, because a BSON date has no offset.
type Moment struct{ time.Time }

// MarshalBSONValue implements bson.ValueMarshaler.
func (m Moment) MarshalBSONValue() (byte, []byte, error) {
	return byte(bson.TypeString), bsoncore.AppendString(nil, m.Format(time.RFC3339)), nil
}

// UnmarshalBSONValue implements bson.ValueUnmarshaler.
func (m *Moment) UnmarshalBSONValue(kind byte, data []byte) (err error) {
	text, ok := bson.RawValue{Type: bson.Type(kind), Value: data}.StringValueOK()
	if !ok {
		return fmt.Errorf("a time is stored as %s, not as text", bson.Type(kind))
	}
	m.Time, err = time.ParseInLocation(time.RFC3339, text, time.UTC)
	return err
}
