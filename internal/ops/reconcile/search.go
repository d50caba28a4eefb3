package reconcile

import (
	"cmp"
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

// checkRepeats asks the gateway about each paid refund that the ledger has on another day.
// If the gateway has made it twice, each day's statement would otherwise seem to match the one entry.
func (c *comparison) checkRepeats(ctx context.Context) error {
	var failures []error
	err := c.eachOrder(ctx, c.gateway, func(m Movement, order *orderpool.Order) {
		p, r := order.Payment(m.Payment), order.Refund(m.Refund)
		if p == nil || r == nil || r.State != orderpool.PaidOut || c.gateway[m].failed {
			return
		}
		after, err := c.source.Review(ctx, p.ID, p.Reference)
		failures = append(failures, err)
		if all := after.Refunds[r.ID].Amount; all > r.Amount {
			c.gateway[m] = dated{Sum: Sum{all, p.Currency}}
		}
	})
	return cmp.Or(err, cmp.Or(failures...))
}

// searchOrders asks the orders about what only the statement has.
func (c *comparison) searchOrders(ctx context.Context) error {
	return c.eachOrder(ctx, c.gateway, func(m Movement, order *orderpool.Order) {
		switch p, d := order.Payment(m.Payment), order.Dispute(m.Dispute); {
		case p == nil || p.Method != c.Method:
		case m.Refund != "":
			c.askOfRefund(m, order.Refund(m.Refund), p)
		case m.Dispute == "" && p.State == orderpool.Received:
			c.pairAcross(c.books, m, Sum{p.Amount, p.Currency})
		case d != nil && (!m.Undone || d.State == orderpool.Won):
			c.pairAcross(c.books, m, Sum{d.Amount, p.Currency})
		default:
			c.differ(NotBooked, m)
		}
	})
}

func (c *comparison) askOfRefund(m Movement, r *orderpool.Refund, p *orderpool.Payment) {
	switch {
	case r == nil || r.Payment != p.ID || r.Method != c.Method:
	case r.State == orderpool.Pending:
		c.differ(InFlight, m)
	case r.State == orderpool.PaidOut && c.gateway[m].failed:
		c.differ(NotBooked, m)
	case r.State == orderpool.PaidOut || r.WasPaid:
		c.pairAcross(c.books, m, Sum{r.Amount, p.Currency})
	case r.State == orderpool.Failed:
		delete(c.gateway, m) // the gateway listed it when it accepted it, and the ledger never had it
	}
}

// searchLedger looks for the rest on other days of the ledger, which outlives erased orders.
func (c *comparison) searchLedger(ctx context.Context) error {
	visit := func(e *orderpool.Entry) {
		m, d := booked(e)
		if _, wanted := c.gateway[m]; wanted {
			c.pairAcross(c.books, m, d.Sum)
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
	asked := map[Movement]time.Time{}
	err := c.eachOrder(ctx, c.books, func(m Movement, order *orderpool.Order) {
		asked[m] = c.day.AddDate(0, 0, -farthest)
		if r := order.Refund(m.Refund); r != nil {
			asked[m] = r.At
		} else if order.Payment(m.Payment) != nil {
			asked[m] = order.Created
		}
	})
	for end := c.day; err == nil && c.anyBooked(func(m Movement) bool { return asked[m].Add(-skew).Before(end) }); end = dictionary.Midnight(end, -1) {
		err = c.searchStatement(ctx, dictionary.Midnight(end, -1))
	}
	late := func(m Movement) bool { return c.end.Sub(c.books[m].at) <= skew }
	if err == nil && c.anyBooked(late) && c.searchStatement(ctx, c.end) != nil {
		for m := range c.books {
			if late(m) {
				c.differ(Unconfirmed, m)
			}
		}
	}
	return err
}

func (c *comparison) anyBooked(match func(Movement) bool) bool {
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
		m, d := stated(e)
		if _, wanted := c.books[m]; wanted {
			c.pairAcross(c.gateway, m, d.Sum)
		}
	}
	return err
}
