package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"railpool/internal/ops/audit"
)

const (
	// skip outlasts every hold, back-off and dead node's claim on a task.
	skip        = 10 * time.Minute
	settleLimit = 90 * time.Second
)

// tally is what a run came to.
type tally struct{ orders, requests, retries, paid, refunded, receipts int }

// finish sends the buyers home, lets each railway settle, and checks all that they were told, the books and the audit.
func (t *trial) finish(ctx context.Context, sites ...*site) error {
	var sum tally
	granted, noCredit := map[string]int{}, 0
	for _, s := range sites {
		s.crowd.leaving.Store(true)
	}
	for _, s := range sites {
		if err := errors.Join(s.settleAndCheck(ctx, &sum, s.checkOrders), s.verdict()); err != nil {
			return fmt.Errorf("%s: %w", s.prefix, err)
		}
		for operation, count := range s.crowd.granted {
			granted[operation] += count
			sum.requests += count
		}
		noCredit += s.crowd.noCredit
		sum.retries += int(s.retries.Load())
	}
	for _, operation := range []string{
		"order", "pay cash", "pay by stripe", "pay by alipay", "pay by wechat", "cancel", "refund", "collect", "change", "wait", "rival order",
		"board by code", "board by ID", "race to board by code", "race to board by ID", "race to refund", "alight by code", "alight by ID",
		"pay on account", "deposit",
	} {
		if granted[operation] == 0 && !t.short {
			return fmt.Errorf("the load had no %s", operation)
		}
	}
	t.note("acknowledged changes, all found once", "%d, with %d retries", sum.requests, sum.retries)
	t.note("payments started at Stripe, Alipay and WeChat Pay", "%d, %d and %d",
		granted["pay by stripe"], granted["pay by alipay"], granted["pay by wechat"])
	scans := func(operation string) int { return granted[operation+" by code"] + granted[operation+" by ID"] }
	t.note("tickets admitted once", "%d, and %d exits; scans won %d races, and refunds %d",
		scans("board")+scans("race to board"), scans("alight"), scans("race to board"), granted["race to refund"])
	t.note("agencies' accounts right to the fen, and never overdrawn", "%d payments and %d deposits; %d refused for want of credit",
		granted["pay on account"], granted["deposit"], noCredit)
	t.noteBooks(sum)
	return nil
}

func (t *trial) noteBooks(sum tally) {
	t.note("books equal to the gateways'", "%d orders; %d fen in, %d back", sum.orders, sum.paid, sum.refunded)
	t.note("receipts, one for each payment and refund, with no gap", "%d", sum.receipts)
}

// settleAndCheck waits for the books to balance, and for any tickets of some changed runs to follow them. It then judges the railway.
func (s *site) settleAndCheck(ctx context.Context, sum *tally, check func(context.Context, map[string]order), changed ...*knownRun) error {
	s.crowd.buyers.Wait()
	for _, gateway := range s.gateways {
		gateway.Wait()
	}
	s.stopNodes()
	s.skipped.Add(int64(skip))
	if err := s.startNodes(ctx, 1, false); err != nil {
		return err
	}
	var orders map[string]order
	var books tally
	var receipts []receipt
	if err := eventually(ctx, settleLimit, func() (err error) {
		if orders, err = s.listOrders(ctx); err == nil {
			books, err = s.checkBooks(orders)
		}
		for _, run := range changed {
			err = cmp.Or(err, s.stateOf(ctx, run, orders).checkTickets())
		}
		if err == nil {
			receipts, err = s.listReceipts(ctx)
		}
		return cmp.Or(err, checkReceipts(receipts, orders))
	}); err != nil {
		return err
	}
	sum.orders, sum.paid, sum.refunded = sum.orders+len(orders), sum.paid+books.paid, sum.refunded+books.refunded
	sum.receipts += len(receipts)
	check(ctx, orders)
	if err := s.checkAgencies(ctx, orders); err != nil {
		return err
	}
	if _, err := s.railpool().Run(ctx, "reconcile", "--date", opening.Format(time.DateOnly)); err != nil {
		return err
	}
	report, err := s.audit(ctx)
	if err == nil && report.Orders != len(orders) {
		err = fmt.Errorf("the audit found %d orders, and their owners %d", report.Orders, len(orders))
	}
	s.stopNodes()
	return err
}

func (s *site) audit(ctx context.Context) (report audit.Report, err error) {
	printed, err := s.railpool().Run(ctx, "audit", "--json")
	if err == nil {
		err = json.Unmarshal([]byte(printed), &report)
	}
	return report, err
}

func (s *site) listOrders(ctx context.Context) (map[string]order, error) {
	orders, owners := map[string]order{}, []string{s.keys["window"], s.keys["agency"]}
	for _, a := range s.crowd.agencies {
		owners = append(owners, a.key)
	}
	for _, key := range owners {
		if err := s.eachPage(ctx, key, "/v1/orders", func(page reply) {
			for _, o := range decode[struct{ Orders []order }](page).Orders {
				orders[o.ID] = o
			}
		}); err != nil {
			return nil, err
		}
	}
	return orders, nil
}

// checkBooks fails until no order is open to payment, and each gateway has moved exactly what the orders say.
func (s *site) checkBooks(orders map[string]order) (sum tally, err error) {
	received, returned := map[string]int{}, map[string]int{} // by payment, and by method
	for _, o := range orders {
		if o.Status == "unpaid" {
			return sum, fmt.Errorf("order %s has not expired", o.ID)
		}
		for _, p := range o.taken() {
			if p.Method != "cash" && p.Method != onAccount {
				received[p.ID] = p.Amount
			}
		}
		for _, r := range o.Refunds {
			if r.Status == "pending" {
				return sum, fmt.Errorf("order %s has a refund pending: %+v", o.ID, r)
			}
			returned[r.Method] += r.Amount
		}
	}
	for _, gateway := range s.gateways {
		refunded := 0
		for id, moved := range gateway.Books() {
			if received[id] != int(moved.Paid) {
				return sum, fmt.Errorf("%s took %d for payment %s, and the order has %d", gateway.Method, moved.Paid, id, received[id])
			}
			delete(received, id)
			sum.paid, refunded = sum.paid+int(moved.Paid), refunded+int(moved.Refunded)
		}
		if sum.refunded += refunded; refunded != returned[gateway.Method] {
			return sum, fmt.Errorf("%s refunded %d, and the orders say %d", gateway.Method, refunded, returned[gateway.Method])
		}
	}
	if len(received) > 0 {
		return sum, fmt.Errorf("no gateway took the payments %.300s", strings.Join(slices.Sorted(maps.Keys(received)), " "))
	}
	return sum, nil
}

func (s *site) checkOrders(ctx context.Context, orders map[string]order) {
	for id, o := range orders {
		if s.crowd.records[id] == nil && !s.crowd.doubted[o.passenger()] {
			s.complain("nobody was given the order %+v", o)
		}
	}
	for id, r := range s.crowd.records {
		o, found := orders[id]
		if !found {
			s.complain("order %s is lost", id)
		} else if wrong := r.contradiction(o, orders, s.crowd.doubted[o.passenger()]); wrong != "" {
			s.complain("%s: %+v", wrong, o)
		} else if r.collected {
			if answer := s.insist(ctx, get(s.keys["window"], "/v1/tickets/"+o.Tickets[0].ID)); decode[struct{ Prints int }](answer).Prints != 1 {
				s.complain("a ticket that was collected once is %v", answer)
			}
		}
	}
}

func (o order) passenger() string {
	if o.Kind == "waitlist" {
		return o.Waitlist.Passengers[0].Name
	}
	return o.Tickets[0].Passenger.Name
}

// contradiction says how an order as it stands differs from what its buyer was told, or returns "".
func (r *record) contradiction(o order, orders map[string]order, changeInDoubt bool) string {
	var payments []string
	var refunds []int
	for _, p := range o.taken() {
		payments = append(payments, p.ID)
	}
	for _, refund := range o.Refunds {
		if refund.Reason == "refund" {
			refunds = append(refunds, refund.Amount)
		}
	}
	var ticket string
	if len(o.Tickets) > 0 {
		ticket = o.Tickets[0].Status
		if wrong := r.wrongPassage(o.Tickets[0]); wrong != "" {
			return wrong
		}
	}
	waitlist, wasPaid := o.Kind == "waitlist", r.cash != "" || r.placed.Status == "paid"
	switch {
	case o.Total != r.placed.Total || !waitlist && (o.Tickets[0].ID != r.placed.Tickets[0].ID || o.Tickets[0].Seat != r.placed.Tickets[0].Seat):
		return "the order is not the one that was given"
	case len(payments) > 1 || r.cash != "" && !slices.Contains(payments, r.cash) || r.online && len(payments) == 0:
		return "a payment is lost or was taken twice"
	case r.cancelled && o.Status != "cancelled" || wasPaid && !r.cancelled && o.Status != "paid" && !r.doubt:
		return "a cancellation or a payment is undone"
	case r.refunded != nil && (ticket != "refunded" || total(refunds) != *r.refunded):
		return "a refund is lost or was made twice"
	case !changeInDoubt && (ticket == "changed") != (r.change != nil && orders[r.change.placed.ID].Status == "paid"):
		return "a change is half made"
	case r.rival != nil && o.Status == "paid" && orders[r.rival.placed.ID].Status == "paid":
		return "two buyers have paid for one passenger"
	case o.Outbid && (r.rival == nil || orders[r.rival.placed.ID].Status != "paid"):
		return "the order has lost to nobody"
	case r.doubt:
	case !wasPaid && !r.online && (len(payments) > 0 || o.Status == "paid"), !r.cancelled && !o.Outbid && o.Status == "cancelled", r.refunded == nil && ticket == "refunded":
		return "the order has a change that nobody was granted"
	}
	return ""
}

func total[T int | float64](amounts []T) (sum T) {
	for _, amount := range amounts {
		sum += amount
	}
	return sum
}

// sameEntries fails unless a list has each entry as often as it is due, in any order.
func sameEntries[T comparable](list string, shown, due []T) error {
	surplus := map[T]int{}
	for _, entry := range shown {
		surplus[entry]++
	}
	for _, entry := range due {
		if surplus[entry]--; surplus[entry] < 0 {
			return fmt.Errorf("%s lacks %+v", list, entry)
		}
	}
	for entry, count := range surplus {
		if count > 0 {
			return fmt.Errorf("%s has %+v, which is not due", list, entry)
		}
	}
	return nil
}
