package reconcile

import (
	"context"
	"time"

	"railpool/dictionary"
	"railpool/orderpool"
)

const (
	// skew is how far a gateway's clock may be from ours.
	skew = 10 * time.Minute
	// farthest is how many days apart the two sides may have one movement, where no order says.
	farthest = 31
)

// searchOrders asks the orders about what only the statement has.
func (c *comparison) searchOrders(ctx context.Context) error {
	return c.eachOrder(ctx, c.gateway, func(m movement, order *orderpool.Order) {
		switch p, r := order.Payment(m.payment), order.Refund(m.refund); {
		case p == nil || p.Method != c.Method:
		case m.refund == "" && p.State == orderpool.Received:
			c.pairAcross(c.books, m, Sum{p.Amount, p.Currency})
		case m.refund == "":
			c.differ(NotBooked, m)
		case r == nil || r.Payment != p.ID || r.Method != c.Method:
		case r.State == orderpool.Pending:
			c.differ(InFlight, m)
		default:
			c.pairAcross(c.books, m, Sum{r.Amount, p.Currency})
		}
	})
}

// searchLedger looks for the rest on other days of the ledger, which outlives erased orders.
func (c *comparison) searchLedger(ctx context.Context) error {
	visit := func(e *orderpool.Entry) {
		m := movement{e.Payment, e.Refund}
		if _, wanted := c.gateway[m]; wanted {
			c.pairAcross(c.books, m, Sum{e.Amount, e.Currency})
		}
	}
	for from, days := c.day.Add(-skew), 0; len(c.gateway) > 0 && days <= farthest; days++ {
		to := dictionary.Midnight(c.end, days)
		if err := c.orders.Movements(ctx, c.Method, from, to, visit); err != nil {
			return err
		}
		from = to
	}
	return nil
}

// searchStatements looks for what only the ledger has in earlier statements, back to when
// it was first asked for, and in the next if it was booked just before midnight.
func (c *comparison) searchStatements(ctx context.Context) error {
	asked := map[movement]time.Time{}
	err := c.eachOrder(ctx, c.books, func(m movement, order *orderpool.Order) {
		asked[m] = c.day.AddDate(0, 0, -farthest)
		if r := order.Refund(m.refund); r != nil {
			asked[m] = r.At
		} else if order.Payment(m.payment) != nil {
			asked[m] = order.Created
		}
	})
	for end := c.day; err == nil && c.anyBooked(func(m movement) bool { return asked[m].Add(-skew).Before(end) }); end = dictionary.Midnight(end, -1) {
		err = c.searchStatement(ctx, dictionary.Midnight(end, -1))
	}
	late := func(m movement) bool { return c.end.Sub(c.books[m].at) <= skew }
	if err == nil && c.anyBooked(late) && c.searchStatement(ctx, c.end) != nil {
		for m := range c.books {
			if late(m) {
				c.differ(Unconfirmed, m)
			}
		}
	}
	return err
}

func (c *comparison) anyBooked(match func(movement) bool) bool {
	for m := range c.books {
		if match(m) {
			return true
		}
	}
	return false
}

func (c *comparison) searchStatement(ctx context.Context, day time.Time) error {
	statement, err := c.source.Statement(ctx, day)
	for _, e := range statement {
		m := movement{e.Payment, e.Refund}
		if _, wanted := c.books[m]; wanted {
			c.pairAcross(c.gateway, m, Sum{e.Amount, e.Currency})
		}
	}
	return err
}
