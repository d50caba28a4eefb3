// Package folio keeps records that are only ever added, such as the journal. All that one transaction adds is one
// document, a page, so a batch of hundreds pays for a single insert, and no two transactions write the same document.
package folio

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/kit/fault"
	"railpool/internal/store/commit"
	"railpool/internal/store/database"
)

// pageLines is the most lines on one page.
const pageLines = 500

// Book is a collection of pages whose lines are of one type.
type Book[L any] struct {
	Pages *mongo.Collection
	// Keys appends the texts by which a line can be found. It is nil for a book that is read only by time.
	Keys func(keys []string, line *L) []string
}

// Page is some lines that were written together.
type Page[L any] struct {
	ID    string    `bson:"_id"` // sorts by At
	At    time.Time `bson:"at"`
	Keys  []string  `bson:"keys,omitempty"`
	Lines []L       `bson:"lines"`
	First int64     `bson:"first"` // in a book that numbers its lines: the number of the first, once it has one
}

// ByKey is the index that a book with Keys needs.
func ByKey() mongo.IndexModel { return database.Index("keys", "_id") }

func stamp(at time.Time) string { return fmt.Sprintf("%012x", max(at.UnixMilli(), 0)) }

// During selects the pages of [from, until). A zero until sets no end.
func During(from, until time.Time) bson.M {
	ids := bson.M{"$gte": stamp(from)}
	if !until.IsZero() {
		ids["$lt"] = stamp(until)
	}
	return ids
}

// NewPage returns a page to insert. The wall clock orders those to which the railway's clock gives one time.
func (b *Book[L]) NewPage(at time.Time, lines []L) *Page[L] {
	p := &Page[L]{ID: fmt.Sprintf("%s%016x%04x", stamp(at), time.Now().UnixNano(), rand.N(1<<16)), At: at, Lines: lines}
	for i := 0; i < len(lines) && b.Keys != nil; i++ {
		p.Keys = b.Keys(p.Keys, &lines[i])
	}
	slices.Sort(p.Keys)
	p.Keys = slices.Compact(p.Keys)
	return p
}

// Add writes lines with a batch.
func (b *Book[L]) Add(tx *commit.Tx, at time.Time, lines []L) {
	for some := range slices.Chunk(lines, pageLines) {
		tx.Insert(b.Pages, b.NewPage(at, some))
	}
}

// Query chooses lines.
type Query struct {
	Keys        []string // a line must have them all; the rarest comes first
	From, Until time.Time
	After       string // the cursor of the last line that has been read
	NewestFirst bool
}

// Found is a line where it stands.
type Found[L any] struct {
	Line   *L
	At     time.Time
	Number int64 // zero if its page has no numbers
	Cursor string
}

// Read yields the lines that match, until yield returns false.
func (b *Book[L]) Read(ctx context.Context, q Query, yield func(Found[L]) bool) error {
	ids, order, lines := During(q.From, q.Until), 1, slices.All[[]L]
	if q.NewestFirst {
		order, lines = -1, slices.Backward[[]L]
	}
	last, place, _ := strings.Cut(q.After, ".")
	read, err := strconv.Atoi(place)
	switch {
	case q.After == "":
	case err != nil:
		return fault.Field("after", "is not a value that this list gave as next")
	case q.NewestFirst:
		ids["$lte"] = last
	default:
		ids["$gte"] = max(last, stamp(q.From))
	}
	filter := bson.M{"_id": ids}
	find := options.Find().SetSort(bson.M{"_id": order}).SetBatchSize(16).SetProjection(bson.M{"keys": 0})
	if len(q.Keys) > 0 {
		filter["keys"] = bson.M{"$all": q.Keys}
		find.SetHint(ByKey().Keys)
	}
	cursor, err := b.Pages.Find(ctx, filter, find)
	if err != nil {
		return err
	}
	defer cursor.Close(ctx)
	for cursor.Next(ctx) {
		var page Page[L]
		if err := cursor.Decode(&page); err != nil {
			return err
		}
		for i := range lines(page.Lines) {
			if page.ID == last && (i-read)*order <= 0 || !b.has(&page.Lines[i], q.Keys) {
				continue
			}
			found := Found[L]{Line: &page.Lines[i], At: page.At, Cursor: page.ID + "." + strconv.Itoa(i)}
			if page.First > 0 {
				found.Number = page.First + int64(i)
			}
			if !yield(found) {
				return nil
			}
		}
	}
	return cursor.Err()
}

func (b *Book[L]) has(line *L, wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(key string) bool { return !slices.Contains(b.Keys(nil, line), key) })
}
