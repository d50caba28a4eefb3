// Package journal records who did what. An entry is written in the transaction that makes the change, and is
// never altered. It names orders, tickets and staff, and holds no passenger's name, address or ID number.
package journal

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/internal/kit/clock"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/money"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/commit"
	"railpool/internal/store/database"
	"railpool/internal/store/folio"
)

// Actor is who does something: a holder, and the member of staff who is signed in there. The zero Actor is railpool itself.
type Actor struct {
	ID      string `bson:"id,omitempty"`
	Role    string `bson:"role,omitempty"`
	Name    string `bson:"name,omitempty"` // empty for a passenger
	StaffID string `bson:"staff_id,omitempty"`
	Staff   string `bson:"staff,omitempty"`
}

type actorKey struct{}

// As returns a context in which whatever is recorded is an actor's doing.
func As(ctx context.Context, by Actor) context.Context { return context.WithValue(ctx, actorKey{}, by) }

// ActorOf returns who is acting in a context.
func ActorOf(ctx context.Context) Actor {
	by, _ := ctx.Value(actorKey{}).(Actor)
	return by
}

// Entry is one thing that was done.
type Entry struct {
	Action   Action           `bson:"action"`
	By       Actor            `bson:"by,inline"`
	Orders   []ticket.OrderID `bson:"orders,omitempty"`
	Ticket   ticket.ID        `bson:"ticket,omitempty"`
	Subject  string           `bson:"subject,omitempty"` // a run or train, or the ID of a holder, an account or a member of staff
	Amount   money.Amount     `bson:"amount,omitempty"`
	Currency string           `bson:"currency,omitempty"`
	Detail   string           `bson:"detail,omitempty"` // in railpool's words, such as a payment's method
	Reason   string           `bson:"reason,omitempty"` // in the actor's, which have passed through Reason
}

func keys(keys []string, e *Entry) []string {
	keys = append(keys, string(e.Action))
	for _, order := range e.Orders {
		keys = append(keys, string(order))
	}
	if e.Subject != "" {
		keys = append(keys, e.Subject)
	}
	if e.By.Name != "" {
		keys = append(keys, "by "+e.By.ID)
	}
	if e.By.StaffID != "" {
		keys = append(keys, "by "+e.By.StaffID)
	}
	return keys
}

const maxReason = 300

// private matches what could be an ID number, a phone number or an email address, even with spaces in it.
var private = regexp.MustCompile(`\S+@\S+|[A-Za-z]*(?:\p{Nd}[ -]?){8,}\p{Nd}[Xx]?|[A-Za-z]*\p{Nd}{5,}[A-Za-z0-9]*`)

// Reason checks what a member of staff has typed to explain an action, and returns it as it may be stored.
func Reason(text string, required bool) (string, error) {
	switch text = strings.Join(strings.Fields(text), " "); {
	case required && text == "":
		return "", fault.Field("reason", "is required").Because(fault.ReasonNeeded)
	case utf8.RuneCountInString(text) > maxReason:
		return "", fault.Field("reason", "is longer than %d characters", maxReason)
	}
	return private.ReplaceAllString(text, "…"), nil
}

// Journal is a collection beside the accounts and keys that it names.
type Journal struct {
	book folio.Book[Entry]
	now  clock.Clock
}

// Open prepares the collection and returns its journal.
func Open(ctx context.Context, client *mongo.Client, prefix string, now clock.Clock) (*Journal, error) {
	j := &Journal{folio.Book[Entry]{Pages: client.Database(prefix + "_account").Collection("journal"), Keys: keys}, now}
	return j, database.Ensure(ctx, j.book.Pages, database.Layout{Indexes: []mongo.IndexModel{folio.ByKey()}})
}

// Add writes a batch's entries with it.
func (j *Journal) Add(tx *commit.Tx, at time.Time, entries []Entry) { j.book.Add(tx, at, entries) }

// Write records what the context's actor has done, in the context's transaction if it has one.
func (j *Journal) Write(ctx context.Context, e Entry) error {
	e.By = ActorOf(ctx)
	_, err := j.book.Pages.InsertOne(ctx, j.book.NewPage(j.now(), []Entry{e}))
	return err
}

// With makes a change outside the pipeline, and records it in the same transaction.
func (j *Journal) With(ctx context.Context, e Entry, change func(context.Context) error) error {
	return database.Transact(ctx, j.book.Pages.Database().Client(), func(ctx context.Context) error {
		if err := change(ctx); err != nil {
			return err
		}
		return j.Write(ctx, e)
	})
}

// Query chooses entries. Each field that is set must match.
type Query struct {
	Order       ticket.OrderID
	Subject     string
	By          string // the ID of a holder or a member of staff
	Action      Action
	From, Until time.Time
	After       string
	NewestFirst bool
}

// Read yields the entries that match, until yield returns false.
func (j *Journal) Read(ctx context.Context, q Query, yield func(folio.Found[Entry]) bool) error {
	if q.By != "" {
		q.By = "by " + q.By
	}
	wanted := slices.DeleteFunc([]string{string(q.Order), q.Subject, q.By, string(q.Action)}, func(key string) bool { return key == "" })
	return j.book.Read(ctx, folio.Query{Keys: wanted, From: q.From, Until: q.Until, After: q.After, NewestFirst: q.NewestFirst}, yield)
}
