// Package audit checks a railway's invariants from its stored documents. It
// reads and counts them in its own way and shares no logic with the engine, so
// that one mistake cannot pass in both. It never writes.
//
// It is safe on a live system. A scan without a snapshot only names suspects;
// each is then judged on a consistent view of the few documents that concern it.
package audit

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/dictionary"
)

// Options say what to check.
type Options struct {
	Zone     *time.Location  // the railway's; UTC if nil
	RealName bool            // one person's journeys may not overlap
	Date     dictionary.Date // if set, only the runs that start then, their seats and their orders
	// OrdersPerPass bounds memory, at about 250 bytes an order; zero is a million.
	// A railway with more orders is read several times.
	OrdersPerPass int
}

// auditor is one audit under way.
type auditor struct {
	Options
	store
	report       *Report
	dictionaries *dictionary.Store
}

// Run audits the databases with a prefix. An error means that it could not
// finish; whether the invariants hold is in the report.
func Run(ctx context.Context, client *mongo.Client, prefix string, options Options) (Report, error) {
	a := &auditor{
		Options: options, store: store{client, prefix}, report: newReport(),
		dictionaries: dictionary.NewStore(client, prefix, cmp.Or(options.Zone, time.UTC)),
	}
	err := a.run(ctx)
	a.report.finish()
	if err != nil {
		err = fmt.Errorf("audit: %w", err)
	}
	return *a.report, err
}

func (a *auditor) run(ctx context.Context) error {
	shares, err := a.shares(ctx)
	if err != nil {
		return err
	}
	for i, share := range shares {
		if err := a.pass(ctx, share, i == 0); err != nil {
			return err
		}
	}
	if a.Date != 0 {
		return nil
	}
	for _, check := range []func(context.Context) error{a.checkTurnover, a.checkShifts, a.checkBuyers, a.checkAddresses, a.checkAgencies, a.checkReceipts, a.checkPromotions} {
		if err := check(ctx); err != nil {
			return err
		}
	}
	return nil
}

// share is the orders whose IDs are from one text up to, but not including, another.
type share struct{ from, to string }

var everything = share{"", "\U0010FFFF"}

func (s share) has(order string) bool { return s.from <= order && order < s.to }

// shares divides the orders evenly, as their IDs are hashes.
func (a *auditor) shares(ctx context.Context) ([]share, error) {
	const digits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
	const prefixes = len(digits) * len(digits)
	orders := 0
	for _, name := range orderCollections {
		count, err := a.collection(name).EstimatedDocumentCount(ctx)
		if err != nil {
			return nil, err
		}
		orders += int(count)
	}
	shares := make([]share, min(prefixes, 1+orders/cmp.Or(a.OrdersPerPass, 1_000_000)))
	for i := 1; i < len(shares); i++ {
		n := i * prefixes / len(shares)
		shares[i].from = string([]byte{digits[n/len(digits)], digits[n%len(digits)]})
		shares[i-1].to = shares[i].from
	}
	shares[len(shares)-1].to = everything.to
	return shares, nil
}

// judge has check look at suspects, a few at a time, each time in one snapshot, and reports what it finds.
func (a *auditor) judge(ctx context.Context, suspects []string, atOnce int, check func(*view, []string) ([]Finding, error)) error {
	slices.Sort(suspects)
	for some := range slices.Chunk(slices.Compact(suspects), atOnce) {
		var found []Finding
		err := a.inSnapshot(ctx, func(v *view) (err error) {
			found, err = check(v, some)
			return err
		})
		if err != nil && overtaken(err) && len(some) > 1 {
			found, err = nil, a.judge(ctx, some, max(1, len(some)/8), check)
		}
		if err != nil {
			return err
		}
		a.report.add(found...)
	}
	return nil
}
