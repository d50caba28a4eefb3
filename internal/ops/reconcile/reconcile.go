// Package reconcile compares a day of the ledger with a gateway's statement.
// The two sides date one movement differently, so before a movement is called
// missing it is looked for on the other days on which it could be.
package reconcile

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"railpool/dictionary"
	"railpool/internal/outside/payment"
	"railpool/internal/rail/money"
	"railpool/orderpool"
)

// Kind says how the two sides differ on a movement.
type Kind string

// The kinds of difference. The last two may still come right by themselves.
const (
	NotBooked    Kind = "not_booked"     // the gateway has a payment that its order has not heard of
	Unknown      Kind = "unknown"        // the gateway has a movement that no order has
	NotAtGateway Kind = "not_at_gateway" // the ledger has a movement that the gateway has not
	Amount       Kind = "amount"
	InFlight     Kind = "in_flight"   // the gateway has a refund that is still pending here
	Unconfirmed  Kind = "unconfirmed" // it was booked close to midnight, and the next statement is not ready
)

// Sum is an amount in a currency.
type Sum struct {
	Amount   money.Amount `json:"amount"`
	Currency string       `json:"currency"`
}

// Difference is one payment or refund on which the two sides disagree.
type Difference struct {
	Kind    Kind   `json:"kind"`
	Payment string `json:"payment"`
	Refund  string `json:"refund,omitempty"`
	Books   Sum    `json:"books,omitzero"`
	Gateway Sum    `json:"gateway,omitzero"`
}

// Report is the outcome for one gateway and day.
type Report struct {
	Method      string       `json:"method"`
	Date        string       `json:"date"`
	Matched     int          `json:"matched"`
	Straddling  int          `json:"straddling"` // of those matched: the other side has them on another day
	Foreign     int          `json:"foreign"`    // rows of the statement that are not railpool's
	Differences []Difference `json:"differences"`
	Open        []Difference `json:"open"` // in flight or unconfirmed
}

type movement struct{ payment, refund string }

// side is the movements of one side that have not been paired yet.
type side map[movement]dated

type dated struct {
	Sum
	at time.Time
}

// add sums a movement that appears twice, which then differs in its amount.
func (s side) add(m movement, sum Sum, at time.Time) {
	sum.Amount += s[m].Amount
	s[m] = dated{sum, at}
}

type comparison struct {
	Report
	orders         *orderpool.Pool
	source         payment.Gateway
	day, end       time.Time
	books, gateway side
}

// Day compares the day that starts at the given midnight. It is safe while the railway sells.
func Day(ctx context.Context, orders *orderpool.Pool, method string, gateway payment.Gateway, day time.Time) (Report, error) {
	c := &comparison{
		Report: Report{Method: method, Date: day.Format(time.DateOnly), Differences: []Difference{}, Open: []Difference{}},
		orders: orders, source: gateway, day: day, end: dictionary.Midnight(day, 1), books: side{}, gateway: side{},
	}
	for _, step := range []func(context.Context) error{c.read, c.searchOrders, c.searchLedger, c.searchStatements} {
		if err := step(ctx); err != nil {
			return Report{}, fmt.Errorf("reconcile %s: %w", method, err)
		}
	}
	for m := range c.gateway {
		c.differ(Unknown, m)
	}
	for m := range c.books {
		c.differ(NotAtGateway, m)
	}
	for _, list := range [][]Difference{c.Differences, c.Open} {
		slices.SortFunc(list, func(a, b Difference) int {
			return cmp.Or(cmp.Compare(a.Payment, b.Payment), cmp.Compare(a.Refund, b.Refund))
		})
	}
	return c.Report, nil
}

// read takes the ledger first: money moves before it is booked, so the statement is then the fuller of the two.
func (c *comparison) read(ctx context.Context) error {
	err := c.orders.Movements(ctx, c.Method, c.day, c.end, func(e *orderpool.Entry) {
		c.books.add(movement{e.Payment, e.Refund}, Sum{e.Amount, e.Currency}, e.At)
	})
	if err != nil {
		return err
	}
	statement, err := c.source.Statement(ctx, c.day)
	for _, e := range statement {
		if orderpool.IsPaymentID(e.Payment) {
			c.gateway.add(movement{e.Payment, e.Refund}, Sum{e.Amount, e.Currency}, e.At)
		} else {
			c.Foreign++
		}
	}
	for m := range c.gateway {
		if _, booked := c.books[m]; booked {
			c.pair(m)
		}
	}
	return err
}

// pair disposes of a movement that both sides have, and reports whether they agree.
func (c *comparison) pair(m movement) bool {
	if c.books[m].Sum != c.gateway[m].Sum {
		c.differ(Amount, m)
		return false
	}
	c.Matched++
	delete(c.books, m)
	delete(c.gateway, m)
	return true
}

// pairAcross is pair for a movement that one side turns out to have on another day.
func (c *comparison) pairAcross(s side, m movement, sum Sum) {
	if s[m] = (dated{Sum: sum}); c.pair(m) {
		c.Straddling++
	}
}

func (c *comparison) differ(kind Kind, m movement) {
	list := &c.Differences
	if kind == InFlight || kind == Unconfirmed {
		list = &c.Open
	}
	*list = append(*list, Difference{kind, m.payment, m.refund, c.books[m].Sum, c.gateway[m].Sum})
	delete(c.books, m)
	delete(c.gateway, m)
}

// eachOrder calls visit with each movement of a side and its order, which may be nil. After a
// change, a refund's order is not its payment's.
func (c *comparison) eachOrder(ctx context.Context, s side, visit func(movement, *orderpool.Order)) error {
	for _, m := range slices.Collect(maps.Keys(s)) {
		order, err := c.orders.Order(ctx, orderpool.OrderOf(cmp.Or(m.refund, m.payment)))
		if err != nil {
			return err
		}
		visit(m, order)
	}
	return nil
}
