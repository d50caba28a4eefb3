package main

import (
	"context"
	"fmt"
	"strings"

	"railpool/bench/load"
)

const (
	// accountTurns is how often the window and the agency each have the node to themselves in a comparison.
	accountTurns = 3
	agencyName   = "busy"
)

// payer is a caller with its method of payment.
type payer struct{ method, key string }

// account compares one agency that pays on account with a window that takes cash: first in paying for orders
// that are held, and then in ordering and paying together.
func (s *session) account(ctx context.Context) error {
	count := max(1, int(cashOrders*s.seconds)/(2*accountTurns))
	if all := 4 * accountTurns * count; all > s.deck.Size() {
		return fmt.Errorf("%d orders would sell out %d trains: raise -trains", all, len(s.stage.trains))
	}
	agency, err := s.openAgency(ctx, count)
	if err != nil {
		return err
	}
	payers := [2]payer{{"cash", s.target.Key}, agency}
	if err := s.alternate("payments", payers, func(p payer) (*load.Result, error) {
		sales, err := s.hold(ctx, s.deck, count)
		if err != nil {
			return nil, err
		}
		settle(ctx)
		phase := strings.TrimPrefix(p.method, agency.method) // the agency's is the main one
		return s.measure(ctx, phase, load.Payments, each(sales, func(c *load.Client, n int) { c.Pay(sales[n], p.method) }))
	}); err != nil {
		return err
	}
	return s.alternate("purchases", payers, func(p payer) (*load.Result, error) {
		settle(ctx)
		buy := func(c *load.Client, _ int) {
			if sale, held := c.Buy(s.deck.Deal(c.Random)); held {
				c.Pay(sale, p.method)
			}
		}
		return s.measure(ctx, "purchases by "+p.method, load.Payments, load.Plan{Connections: orderConnections, Count: count, Step: buy})
	})
}

// openAgency makes an agency with a commission and ample credit, which may hold a number of seats unpaid.
func (s *session) openAgency(ctx context.Context, seats int) (payer, error) {
	// The limit is raised and not lifted, so that the agency's holds are counted as they usually are.
	s.node.set("order.agency_seats", seats)
	if err := s.restart(ctx); err != nil {
		return payer{}, err
	}
	key, err := s.node.now().AddKey(ctx, "agency", agencyName)
	if err == nil {
		err = s.node.run(ctx, "agencies", "set", agencyName, "--credit", "10000000000", "--commission", "2.5")
	}
	return payer{"account", key}, err
}

// alternate gives two payers turns, and notes their rates of payment over all turns and the second's share of the first's.
func (s *session) alternate(what string, payers [2]payer, turn func(payer) (*load.Result, error)) error {
	var totals [2]load.Result
	for n := range 2 * accountTurns {
		i := whoseTurn(n)
		restore := s.actAs(payers[i].key)
		result, err := turn(payers[i])
		if restore(); err != nil {
			return err
		}
		totals[i].Add(result)
	}
	for i, p := range payers {
		s.row.note(what+"/s by "+p.method, totals[i].Rate(load.Payments))
	}
	share := totals[1].Rate(load.Payments) / totals[0].Rate(load.Payments)
	s.row.note(fmt.Sprintf("%s, %s ÷ %s, %%", what, payers[1].method, payers[0].method), 100*share)
	return nil
}
