package audit

import (
	"context"
	"hash/maphash"
	"maps"
	"slices"

	"go.mongodb.org/mongo-driver/v2/bson"
)

// pass matches one share of the orders with the documents that repeat them.
type pass struct {
	*auditor
	share
	seed      maphash.Seed
	unmatched map[uint64]string     // the hash of a fact → the order that states it
	suspects  map[string][]location // an order → documents that say of it what it does not
	books     map[string]books      // an order → its books, less the entries seen so far
	disputed  []string              // payments that a dispute or a refund says are disputed
	clashes   []string              // persons whose journeys overlap
}

// pass checks a share of the orders, and if it is the first also the runs and persons.
func (a *auditor) pass(ctx context.Context, s share, first bool) error {
	p := &pass{
		auditor: a, share: s, seed: maphash.MakeSeed(),
		unmatched: map[uint64]string{}, suspects: map[string][]location{}, books: map[string]books{},
	}
	v, err := a.view(ctx)
	if err != nil {
		return err
	}
	if err := p.scanOrders(v); err != nil {
		return err
	}
	if err := p.scanSeats(v, first); err != nil {
		return err
	}
	if a.Date == 0 {
		if err := p.scanMirrors(v, first); err != nil {
			return err
		}
		if err := p.checkBooks(v); err != nil {
			return err
		}
	}
	for _, order := range p.unmatched {
		p.suspect(order)
	}
	if err := a.judge(ctx, slices.Collect(maps.Keys(p.suspects)), 500, p.checkOrders); err != nil {
		return err
	}
	if err := a.judge(ctx, p.disputed, 100, checkDisputes); err != nil {
		return err
	}
	return a.judge(ctx, p.clashes, 500, checkPersons)
}

func (p *pass) suspect(order string, because ...location) {
	p.suspects[order] = append(p.suspects[order], because...)
}

// covers reports whether a fact is one to check.
func (p *pass) covers(v *view, f *fact) bool {
	if f.rule != Seats && f.rule != Replans {
		return p.Date == 0
	}
	return p.coversDay(v, dayOf(f.document))
}

func (a *auditor) coversDay(v *view, day string) bool {
	return day > v.retired && (a.Date == 0 || day == a.Date.Compact())
}

func (p *pass) scanOrders(v *view) error {
	filter := bson.M{}
	if p.Date != 0 {
		filter["tickets"] = bson.M{"$elemMatch": under("run", p.Date.Compact())}
	}
	if p.share != everything {
		filter["_id"] = bson.M{"$gte": p.from, "$lt": p.to}
	}
	return v.eachOrder(filter, func(o *order) {
		p.report.Orders++
		if !p.enter(o) || len(o.problems()) > 0 {
			p.suspect(o.id)
		}
		p.disputed = append(p.disputed, o.disputedPayments()...)
		o.facts(func(f fact) {
			if !p.covers(v, &f) {
				return
			}
			hash := maphash.Comparable(p.seed, f)
			if _, twice := p.unmatched[hash]; twice {
				p.suspect(o.id)
			}
			p.unmatched[hash] = o.id
		})
	})
}

// match crosses off a fact that a document holds, or suspects its order.
func (p *pass) match(f fact) {
	if !p.has(f.order) {
		return
	}
	hash := maphash.Comparable(p.seed, f)
	if _, stated := p.unmatched[hash]; stated {
		delete(p.unmatched, hash)
	} else if !f.spare() {
		p.suspect(f.order, f.location)
	}
}

func (p *pass) scanSeats(v *view, withRuns bool) error {
	days, err := p.days(v)
	if err != nil {
		return err
	}
	for _, day := range days {
		collection := seatsCollections + day
		visit := func(seat document) { seatClaims(collection, seat, p.match) }
		if withRuns {
			err = p.checkDay(v, day, visit)
		} else {
			err = v.each(collection, bson.M{}, visit)
		}
		if overtaken(err) {
			if now, _ := p.view(v.ctx); day <= now.retired {
				continue
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *pass) scanMirrors(v *view, withPersons bool) error {
	for _, collection := range mirrors {
		err := v.each(collection, bson.M{}, func(doc document) {
			claims(collection, doc, p.match)
			if withPersons && (collection == liveTickets || collection == archivedTickets) {
				p.report.add(scanProblems(collection, doc)...)
			}
			if collection == journeysCollection && withPersons && p.RealName && len(overlaps(doc)) > 0 {
				p.clashes = append(p.clashes, doc.id())
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// checkOrders compares some orders with every document that they name, or that was seen to name them.
func (p *pass) checkOrders(v *view, ids []string) (found []Finding, err error) {
	var stated []fact
	seen := map[string]bool{}
	err = v.eachOrder(among("_id", ids), func(o *order) {
		if seen[o.id] {
			found = append(found, Finding{Rule: Orders, Collection: o.collection, Document: o.id, Problem: "it is both live and archived"})
			return
		}
		seen[o.id] = true
		found = append(found, o.problems()...)
		o.facts(func(f fact) { stated = append(stated, f) })
	})
	if err != nil {
		return nil, err
	}
	held, err := p.held(v, ids, stated)
	balance := map[fact]int{}
	for _, f := range stated {
		balance[f]++
	}
	for _, f := range held {
		if balance[f]--; balance[f] < 0 && !f.spare() && p.covers(v, &f) {
			found = append(found, f.finding("it has %s, which order %s does not account for"))
		}
	}
	for _, f := range stated {
		if balance[f] > 0 && p.covers(v, &f) {
			found = append(found, f.finding("it lacks %s, which order %s calls for"))
		}
	}
	return found, err
}

// held returns what is said of some orders, whose IDs are sorted, by the documents that concern them.
func (p *pass) held(v *view, ids []string, stated []fact) (held []fact, err error) {
	wanted := map[string][]string{}
	for _, f := range stated {
		wanted[f.collection] = append(wanted[f.collection], f.document)
	}
	for _, id := range ids {
		for _, at := range p.suspects[id] {
			wanted[at.collection] = append(wanted[at.collection], at.document)
		}
	}
	for _, collection := range slices.Sorted(maps.Keys(wanted)) {
		err := v.each(collection, among("_id", wanted[collection]), func(doc document) {
			claims(collection, doc, func(f fact) {
				if _, ours := slices.BinarySearch(ids, f.order); ours {
					held = append(held, f)
				}
			})
		})
		if err != nil {
			return nil, err
		}
	}
	return held, nil
}
