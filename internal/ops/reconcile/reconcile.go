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
	NotBooked    Kind = "not_booked"     // the gateway has a payment, a dispute or a failed refund that its order has not heard of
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

// Movement names a payment, or else a refund or a dispute of it.
type Movement struct {
	Payment string `json:"payment"`
	Refund  string `json:"refund,omitempty"`
	Dispute string `json:"dispute,omitempty"`
	Undone  bool   `json:"undone,omitempty"` // its money coming back: the refund failed, or the dispute was won
}

func booked(e *orderpool.Entry) (Movement, dated) {
	undone := e.Kind == orderpool.MoneyBack || e.Kind == orderpool.MoneyWon
	return Movement{e.Payment, e.Refund, e.Dispute, undone}, dated{Sum: Sum{e.Amount, e.Currency}, at: e.At}
}

func stated(e payment.Entry) (Movement, dated) {
	return Movement{e.Payment, e.Refund, e.Dispute, e.Undone}, dated{Sum{e.Amount, e.Currency}, e.At, e.Failed}
}

// Difference is one movement on which the two sides disagree.
type Difference struct {
	Kind Kind `json:"kind"`
	Movement
	Books   Sum `json:"books,omitzero"`
	Gateway Sum `json:"gateway,omitzero"`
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

// side is the movements of one side that have not been paired yet.
type side map[Movement]dated

type dated struct {
	Sum
	at     time.Time
	failed bool // the gateway says that this refund has failed
}

// add sums a movement that appears twice, which then differs in its amount.
func (s side) add(m Movement, d dated) {
	d.Amount += s[m].Amount
	s[m] = d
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
	for _, step := range []func(context.Context) error{c.read, c.checkRepeats, c.searchOrders, c.searchLedger, c.searchStatements} {
		if err := step(ctx); err != nil {
			return Report{}, fmt.Errorf("reconcile %s: %w", method, err)
		}
	}
	for m, d := range c.gateway {
		// A refund that failed has moved no money in the end.
		if !d.failed {
			c.differ(Unknown, m)
		}
	}
	for m := range c.books {
		c.differ(NotAtGateway, m)
	}
	for _, list := range [][]Difference{c.Differences, c.Open} {
		slices.SortFunc(list, func(a, b Difference) int {
			return cmp.Or(cmp.Compare(a.Payment, b.Payment), cmp.Compare(a.Refund, b.Refund), cmp.Compare(a.Dispute, b.Dispute))
		})
	}
	return c.Report, nil
}

// read takes the ledger first: money moves before it is booked, so the statement is then the fuller of the two.
func (c *comparison) read(ctx context.Context) error {
	err := c.orders.Movements(ctx, c.Method, c.day, c.end, func(e *orderpool.Entry) { c.books.add(booked(e)) })
	if err != nil {
		return err
	}
	statement, err := c.source.Statement(ctx, c.day)
	for _, e := range statement {
		if orderpool.IsPaymentID(e.Payment) {
			c.gateway.add(stated(e))
		} else {
			c.Foreign++
		}
	}
	for m, d := range c.gateway {
		// A refund that has failed is left for its order to confirm.
		if _, both := c.books[m]; both && !d.failed {
			c.pair(m)
		}
	}
	return err
}

// pair disposes of a movement that both sides have, and reports whether they agree.
func (c *comparison) pair(m Movement) bool {
	if c.books[m].Sum != c.gateway[m].Sum {
		c.differ(Amount, m)
		return false
	}
	c.Matched++
	delete(c.books, m)
	delete(c.gateway, m)
	return true
}

// pairAcross is pair for a movement that one side turns out to have, on another day unless it is among this day's.
func (c *comparison) pairAcross(s side, m Movement, sum Sum) {
	if _, today := s[m]; today {
		c.pair(m)
	} else if s[m] = (dated{Sum: sum}); c.pair(m) {
		c.Straddling++
	}
}

func (c *comparison) differ(kind Kind, m Movement) {
	list := &c.Differences
	if kind == InFlight || kind == Unconfirmed {
		list = &c.Open
	}
	*list = append(*list, Difference{kind, m, c.books[m].Sum, c.gateway[m].Sum})
	delete(c.books, m)
	delete(c.gateway, m)
}

// eachOrder calls visit with each movement of a side and its order, which may be nil. After a
// change, a refund's order is not its payment's.
func (c *comparison) eachOrder(ctx context.Context, s side, visit func(Movement, *orderpool.Order)) error {
	for _, m := range slices.Collect(maps.Keys(s)) {
		order, err := c.orders.Order(ctx, orderpool.OrderOf(cmp.Or(m.Refund, m.Payment)))
		if err != nil {
			return err
		}
		visit(m, order)
	}
	return nil
}
