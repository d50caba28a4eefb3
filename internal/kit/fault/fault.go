// Package fault is the one error type that callers see: a stable code and a
// message that is safe to show. It knows nothing of HTTP.
package fault

import (
	"errors"
	"fmt"
	"maps"
	"time"
)

// Code names a kind of refusal. Codes are part of the public API.
type Code string

// The codes. The api package maps each to a status.
const (
	Invalid             Code = "invalid"
	IdempotencyMismatch Code = "idempotency_mismatch"
	Unauthenticated     Code = "unauthenticated"
	Forbidden           Code = "forbidden"
	PromotionRefused    Code = "promotion_refused"
	NoCredit            Code = "no_credit"
	NotFound            Code = "not_found"
	TooLarge            Code = "too_large"
	TooFast             Code = "too_fast"
	Unavailable         Code = "unavailable"
	Internal            Code = "internal"

	Conflict         Code = "conflict"
	UsernameTaken    Code = "username_taken"
	SoldOut          Code = "sold_out"
	JourneyConflict  Code = "journey_conflict"
	NotOnSale        Code = "not_on_sale"
	OrderClosed      Code = "order_closed"
	UnpaidOrder      Code = "unpaid_order"
	BuyingBlocked    Code = "buying_blocked"
	LimitReached     Code = "limit_reached"
	AlreadyCollected Code = "already_collected"
	NotCollectable   Code = "not_collectable"
	NotRefundable    Code = "not_refundable"
	NotChangeable    Code = "not_changeable"
	PriceChanged     Code = "price_changed"
	VersionChanged   Code = "version_changed"

	NoTicket        Code = "no_ticket"
	WrongStation    Code = "wrong_station"
	WrongTrain      Code = "wrong_train"
	TooEarly        Code = "too_early"
	Gone            Code = "gone"
	AlreadyBoarded  Code = "already_boarded"
	AlreadyAlighted Code = "already_alighted"
	Refunded        Code = "refunded"
	NotValid        Code = "not_valid"
)

// Error is a refusal. Its message never holds an ID number or a secret.
type Error struct {
	Code    Code
	Message string
	Reason  Reason            // if the code has several
	Params  map[string]string // for wording the reason

	Field      string        // the input at fault, such as "tickets[0].date"
	Order      string        // the caller's own order that stands in the way
	OpensAt    time.Time     // when a ride that is not yet on sale will be
	RetryAfter time.Duration // how long to wait before trying again
	Runs       []RunChoice   // the runs of which a request must name one
	Price      *Price        // what a request now comes to
}

// RunChoice is one of several runs that a request could mean.
type RunChoice struct {
	Run     string
	Train   string
	Departs time.Time
}

// Price is what is due and what would come back, in a currency's minor unit.
type Price struct {
	Total, Refund int64
	Currency      string
}

func (e *Error) Error() string {
	if e.Field != "" {
		return e.Field + ": " + e.Message
	}
	return e.Message
}

// New returns a refusal with a formatted message.
func New(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Field returns an Invalid refusal that names the input at fault.
func Field(field, format string, args ...any) *Error {
	return &Error{Code: Invalid, Field: field, Message: fmt.Sprintf(format, args...)}
}

// Within places the field that err names inside parent. Other errors pass through.
func Within(parent string, err error) error { return Rename(err, parent+"."+FieldOf(err)) }

// Rename replaces the field that err names. Other errors pass through.
func Rename(err error, field string) error {
	e, ok := errors.AsType[*Error](err)
	if !ok || e.Field == "" {
		return err
	}
	renamed := *e
	renamed.Field = field
	return &renamed
}

// FieldOf returns the input that a refusal names, or "".
func FieldOf(err error) string {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Field
	}
	return ""
}

// Is reports whether err is a refusal with the given code.
func Is(err error, code Code) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Code == code
}

// On returns the refusal as that of one date among several.
func (e *Error) On(date string) *Error {
	dated := *e
	dated.Message, dated.Params = "on "+date+", "+e.Message, map[string]string{"on": date}
	maps.Copy(dated.Params, e.Params)
	return &dated
}
