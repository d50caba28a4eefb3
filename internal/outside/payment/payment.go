// Package payment is what railpool asks of a payment gateway. The adapters are
// in its sub-packages, and gateways builds those that the settings name.
//
// Every call is safe to repeat, so a caller that is unsure whether one took
// effect makes it again.
package payment

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"railpool/dictionary"
	"railpool/internal/rail/money"
)

var (
	// ErrRefused marks a request that the gateway will never carry out, however often it is sent.
	ErrRefused = errors.New("the gateway refused")
	// ErrUnsettled marks a refund that the gateway has accepted and not yet paid. Ask again later.
	ErrUnsettled = errors.New("the gateway has not finished the refund")
	// ErrUndelivered marks a refund that the gateway accepted and then failed to deliver. The money
	// is back with the merchant, and only a refund with another ID can send it again.
	ErrUndelivered = errors.New("the gateway could not deliver the refund")
	// ErrKeySpent marks a request that came to nothing, and whose failure the gateway would
	// give again to any repeat. Make it again in the next Round.
	ErrKeySpent = errors.New("the request needs a new idempotency key")
	// ErrIDSpent marks a charge that the gateway has heard of and will not open again. A charge with another ID can take its place.
	ErrIDSpent = errors.New("the payment needs a new ID")
	// ErrUnchecked marks a callback that cannot be judged until the gateway can be reached.
	ErrUnchecked = errors.New("the callback could not be checked")
	// ErrIgnored marks a genuine callback that says nothing of a payment of ours.
	// It is to be acknowledged all the same.
	ErrIgnored = errors.New("the callback concerns no payment of ours")
)

// Gateway takes and returns money. In its methods id is a Charge's ID, and
// reference is the gateway's own ID for it, or "" if that is not known.
type Gateway interface {
	// Page names the kind of page that Start gives a payer, or is "" for the usual one.
	// Payers for whom it is the same can use one payment.
	Page(p Payer) string
	// Start opens a payment. It is safe to repeat with the same Charge.
	Start(ctx context.Context, c Charge) (Started, error)
	// Query asks how a payment stands. One that the gateway never saw is Pending.
	Query(ctx context.Context, id, reference string) (Outcome, error)
	// Close ends a payment and returns its final state: Paid if it was too late to close.
	// It stays Pending if its money is on the way and cannot be stopped.
	// One that the gateway never saw is Closed, though a passenger who holds its URL may
	// still be able to pay until Charge.Expires. That money arrives late, by callback.
	Close(ctx context.Context, id, reference string) (Outcome, error)
	// Refund returns nil once the money has gone back. It is safe to repeat at any later
	// time. The error wraps ErrRefused when retrying cannot help.
	Refund(ctx context.Context, r Refund) error
	// Review reports what has undone a paid payment, or its refunds, since they were made.
	Review(ctx context.Context, id, reference string) (Aftermath, error)
	// Verify checks a callback's signature, freshness and merchant, and returns what it says.
	// The caller checks the amount and the currency.
	Verify(ctx context.Context, header http.Header, body []byte) (Outcome, error)
	// Acknowledgement is the body of the reply that stops the gateway repeating a callback.
	Acknowledgement() string
	// Statement lists the movements of the day that starts at the given midnight.
	Statement(ctx context.Context, day time.Time) ([]Entry, error)
	// Rate is the most calls that this process makes to the gateway in a second.
	Rate() float64
}

// Payer is the browser in which a passenger pays.
type Payer struct {
	Mobile bool
	IP     string
}

// Charge asks a passenger for money.
type Charge struct {
	ID        string // ours: at most 32 letters and digits, beginning with the order's ID
	Amount    money.Amount
	Currency  string    // ISO 4217, in capitals
	Subject   string    // shown on the gateway's page
	Expires   time.Time // by the wall clock
	ReturnURL string    // where the passenger goes afterwards
	NotifyURL string    // where callbacks go, for a gateway that is told with each charge
	Payer     Payer
	Round     int // how often Start has ended in ErrKeySpent
}

// Started says where to pay: at a URL, or by scanning a code.
type Started struct {
	URL       string
	QR        string        // the text of the code
	Life      time.Duration // how long either is worth giving out, if that can end before Charge.Expires
	Reference string        // the gateway's own ID, if it gives one now
}

// State is how a payment stands. Paid is final: a refund does not undo it.
type State string

// The states of a payment.
const (
	Pending State = "pending"
	Paid    State = "paid"
	Closed  State = "closed"
	// Amended comes only from Verify. It says that Review has news of a paid payment.
	Amended State = "amended"
)

// Outcome is the gateway's word on one payment.
type Outcome struct {
	ID        string
	Reference string
	State     State
	Amount    money.Amount // what was received, when Paid
	Currency  string       // ISO 4217, in capitals, when Paid
}

// Refund returns part or all of one payment.
type Refund struct {
	ID        string // the stored idempotency key: letters and digits, at most 31
	Payment   string // the Charge's ID
	Reference string
	Amount    money.Amount
	Currency  string
	Round     int `bson:"-"` // how often Refund has ended in ErrKeySpent
}

// Aftermath is what has become of a paid payment.
type Aftermath struct {
	Disputes []Dispute
	Refunds  map[string]Fate // by the Refund's ID; it lacks those that the gateway has not accepted
}

// Dispute is money that the payer's bank has taken back. An inquiry, which takes none, is no Dispute.
type Dispute struct {
	ID        string // the gateway's own
	Amount    money.Amount
	Won, Lost bool // by the merchant; neither while the bank decides
}

// Fate is how a refund that a gateway has accepted stands.
type Fate struct {
	Err    error        // what Refund would return: nil, ErrUnsettled or ErrUndelivered
	Amount money.Amount // all that has gone, or is going, under its ID
}

// Irreversible is embedded in a gateway that has no chargebacks, and whose refunds are final once they are paid.
type Irreversible struct{}

// Review implements Gateway.
func (Irreversible) Review(context.Context, string, string) (Aftermath, error) {
	return Aftermath{}, nil
}

// Entry is one movement of money in a gateway's statement.
type Entry struct {
	Payment  string       // the Charge's ID
	Refund   string       // the Refund's ID, for a refund
	Dispute  string       // the Dispute's ID, for a dispute
	Undone   bool         // the money of the refund or dispute came back to the merchant
	Failed   bool         // the refund has failed since, so the ledger need not have it
	Amount   money.Amount // positive in both directions
	Currency string
	At       time.Time
}

// OnDay keeps the entries of the day that starts at the given midnight, in order of time.
func OnDay(entries []Entry, day time.Time) []Entry {
	end := dictionary.Midnight(day, 1)
	entries = slices.DeleteFunc(entries, func(e Entry) bool { return e.At.Before(day) || !e.At.Before(end) })
	slices.SortStableFunc(entries, func(a, b Entry) int { return a.At.Compare(b.At) })
	return entries
}
