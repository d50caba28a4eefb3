package orderpool

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/rail/money"
	"railpool/internal/store/database"
)

// gatherPage bounds the entries that one transaction adds to a shift.
const gatherPage = 1000

// Shift is a window's ledger entries between two closings. A sale does not write
// it. An entry joins it later, in a transaction that both stamps and counts the
// entry, so each is counted in exactly one shift.
type Shift struct {
	ID       string        `bson:"_id"` // the till's own ID while the shift is open
	Till     string        `bson:"till"`
	Window   string        `bson:"window"` // the till's name
	Number   int           `bson:"number"`
	Opened   time.Time     `bson:"opened,omitempty"` // the time of its first entry
	Closed   time.Time     `bson:"closed,omitempty"`
	Takings  []Takings     `bson:"takings"`             // one for each currency
	ClosedBy string        `bson:"closed_by,omitempty"` // the member of staff, or else the holder
	Counted  *money.Amount `bson:"counted,omitempty"`   // the cash that they found, in the first currency, without the float
}

// Takings is a shift's totals in one currency. Cash + Card = Sales - Refunds - Voids.
type Takings struct {
	Currency string       `bson:"currency"`
	Cash     money.Amount `bson:"cash"`    // cash taken less cash paid out
	Card     money.Amount `bson:"card"`    // card payments less card refunds
	Fees     money.Amount `bson:"fees"`    // refund and change fees charged at the window
	Sales    money.Amount `bson:"sales"`   // all money taken, including sales that were voided
	Refunds  money.Amount `bson:"refunds"` // money paid out, apart from voids
	Voids    money.Amount `bson:"voids"`   // money paid out for voided sales
}

// Main returns the takings in the shift's first currency.
func (s *Shift) Main() (main Takings) {
	if len(s.Takings) > 0 {
		main = s.Takings[0]
	}
	return main
}

func (s *Shift) closedID() string { return fmt.Sprintf("%s-%06d", s.Till, s.Number) }

func (s *Shift) count(e *Entry) {
	if s.Opened.IsZero() || e.At.Before(s.Opened) {
		s.Opened = e.At
	}
	at := slices.IndexFunc(s.Takings, func(t Takings) bool { return t.Currency == e.Currency })
	if at < 0 {
		at, s.Takings = len(s.Takings), append(s.Takings, Takings{Currency: e.Currency})
	}
	t, moved := &s.Takings[at], -e.Amount
	switch {
	case e.Kind == FeeKept:
		t.Fees, moved = t.Fees+e.Amount, 0
	case e.Kind == MoneyIn:
		t.Sales, moved = t.Sales+e.Amount, e.Amount
	case e.Reason == ForVoid:
		t.Voids += e.Amount
	default:
		t.Refunds += e.Amount
	}
	switch e.Method {
	case Cash:
		t.Cash += moved
	case Card:
		t.Card += moved
	}
}

// CloseShift closes a shift that Gather has just returned whole. Entries that it did not see belong to the next.
func (b *Batch) CloseShift(shift *Shift, now time.Time) {
	shift.ID, shift.Closed = shift.closedID(), now
	b.storeShift(shift)
	b.storeShift(&Shift{ID: shift.Till, Till: shift.Till, Number: shift.Number + 1})
}

// Gather adds a page of a till's new entries to its open shift. It returns the shift, and whether there may be more.
// It writes at once, so that a later job of the same batch sees it.
func (b *Batch) Gather(till string) (shift *Shift, more bool) {
	ctx := b.tx.Context()
	shift = &Shift{ID: till, Till: till, Number: 1}
	if err := b.pool.shifts.FindOne(ctx, bson.M{"_id": till}).Decode(shift); !errors.Is(err, mongo.ErrNoDocuments) {
		b.tx.Must(err)
	}
	entries, err := database.All[struct {
		ID    any   `bson:"_id"`
		Entry Entry `bson:",inline"`
	}](ctx, b.pool.ledger, bson.M{"till": till, "shift": nil}, options.Find().SetLimit(gatherPage))
	b.tx.Must(err)
	if len(entries) == 0 {
		return shift, false
	}
	ids := make([]any, len(entries))
	for i := range entries {
		ids[i] = entries[i].ID
		shift.count(&entries[i].Entry)
	}
	_, err = b.pool.ledger.UpdateMany(ctx, bson.M{"_id": bson.M{"$in": ids}}, bson.M{"$set": bson.M{"shift": shift.closedID()}})
	b.tx.Must(err)
	b.storeShift(shift)
	return shift, len(entries) == gatherPage
}

func (b *Batch) storeShift(s *Shift) {
	_, err := b.pool.shifts.ReplaceOne(b.tx.Context(), bson.M{"_id": s.ID}, s, options.Replace().SetUpsert(true))
	b.tx.Must(err)
}

// OpenTills returns the tills at which money has moved since their last closing, in order.
func (p *Pool) OpenTills(ctx context.Context) ([]string, error) {
	// The index is sorted by shift within a till, and an entry that has none comes first, so this reads one key for each till.
	cursor, err := p.ledger.Aggregate(ctx, []bson.M{
		{"$match": bson.M{"till": bson.M{"$gt": ""}}},
		{"$sort": bson.D{{Key: "till", Value: 1}, {Key: "shift", Value: 1}}},
		{"$group": bson.M{"_id": "$till", "shift": bson.M{"$first": "$shift"}}},
		{"$match": bson.M{"shift": nil}},
	})
	var open []Shift
	if err == nil {
		err = cursor.All(ctx, &open)
	}
	if err != nil {
		return nil, err
	}
	// The ledger is read first, so that an entry which is gathered meanwhile is not missed.
	gathered, err := database.All[Shift](ctx, p.shifts, bson.M{"closed": nil, "opened": bson.M{"$exists": true}})
	var tills []string
	for _, shift := range append(open, gathered...) {
		tills = append(tills, shift.ID)
	}
	slices.Sort(tills)
	return slices.Compact(tills), err
}

// Shifts returns a page of a till's closed shifts, or of every till's if till
// is "", newest first, and the cursor of the next page or "".
func (p *Pool) Shifts(ctx context.Context, till, cursor string, limit int) ([]*Shift, string, error) {
	closed := bson.M{"$gt": time.Time{}}
	filter := bson.M{"closed": closed}
	if till != "" {
		filter["till"] = till
	}
	if cursor != "" {
		at, id, err := readCursor(cursor)
		if err != nil {
			return nil, "", err
		}
		closed["$lte"], filter["$nor"] = at, bson.A{bson.M{"closed": at, "_id": bson.M{"$gte": id}}}
	}
	shifts, err := database.All[*Shift](ctx, p.shifts, filter,
		options.Find().SetSort(bson.D{{Key: "closed", Value: -1}, {Key: "_id", Value: -1}}).SetLimit(int64(limit+1)))
	if len(shifts) <= limit {
		return shifts, "", err
	}
	last := shifts[limit-1]
	return shifts[:limit], cursorAt(last.Closed, last.ID), err
}
