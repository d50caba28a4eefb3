package audit

import (
	"slices"
	"strings"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
)

// days returns the start dates to check: those that have any seat, run or remaining document.
func (a *auditor) days(v *view) (days []string, err error) {
	names, err := a.collection(runsCollection).Database().ListCollectionNames(v.ctx, bson.M{})
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if day, ok := strings.CutPrefix("seatpool."+name, seatsCollections); ok {
			days = append(days, day)
		}
	}
	first := options.Find().SetSort(bson.M{"_id": 1}).SetLimit(1).SetProjection(bson.M{"_id": 1})
	for _, collection := range []string{runsCollection, remainingCollection} {
		for after, more := "", true; more; {
			more = false
			err := v.each(collection, bson.M{"_id": bson.M{"$gt": after}}, func(doc document) {
				days = append(days, dayOf(doc.id()))
				after, more = max(doc.id(), dayOf(doc.id())+"."), true
			}, first)
			if err != nil {
				return nil, err
			}
		}
	}
	slices.Sort(days)
	return slices.DeleteFunc(slices.Compact(days), func(day string) bool { return !a.coversDay(v, day) }), nil
}

// checkDay recounts the runs that start on a date, and shows occupied each seat that is not plainly empty.
func (a *auditor) checkDay(v *view, day string, occupied func(document)) error {
	runs, err := a.recount(v, day, under("_id", day), bson.M{}, occupied)
	if err != nil {
		return err
	}
	var suspects []string
	for id, r := range runs {
		a.report.Runs++
		a.report.Seats += r.documents
		if len(r.found) > 0 {
			suspects = append(suspects, id)
		}
	}
	return a.judge(v.ctx, suspects, 16, func(v *view, ids []string) (found []Finding, err error) {
		if day <= v.retired {
			return nil, nil
		}
		for _, id := range ids {
			runs, err := a.recount(v, id, bson.M{"_id": id}, under("_id", id), func(document) {})
			if err != nil {
				return nil, err
			}
			if r := runs[id]; r != nil {
				found = append(found, r.found...)
			}
		}
		return found, nil
	})
}

// recount reads all that is stored of one run, or of one date's runs; prefix is the run's ID or the date.
func (a *auditor) recount(v *view, prefix string, runFilter, seatFilter bson.M, occupied func(document)) (map[string]*run, error) {
	runs := map[string]*run{}
	named := func(id string) *run {
		if runs[id] == nil {
			runs[id] = &run{id: id}
		}
		return runs[id]
	}
	if err := v.each(runsCollection, runFilter, func(doc document) { named(doc.id()).stored = slices.Clone(doc) }); err != nil {
		return nil, err
	}
	for _, r := range runs {
		if err := r.plan(a.dictionaries, v); err != nil {
			return nil, err
		}
	}
	last := &run{}
	err := v.each(seatsCollections+dayOf(prefix), seatFilter, func(seat document) {
		id, place := splitSeat(seat.id())
		if id != last.id {
			last = named(id)
		}
		if !last.count(place, seat) {
			occupied(seat)
		}
	})
	if err != nil {
		return nil, err
	}
	err = v.each(waitingCollection, bson.M{"queue": bson.M{"$gt": prefix, "$lt": prefix + "."}}, func(entry document) {
		if r := queueOwner(runs, entry.get("queue").text()); r != nil {
			r.waiting++
		}
	})
	if err != nil {
		return nil, err
	}
	if err := v.each(remainingCollection, runFilter, func(doc document) { named(doc.id()).checkRemaining(doc) }); err != nil {
		return nil, err
	}
	for _, r := range runs {
		r.check()
	}
	return runs, nil
}

// queueOwner finds the run of a queue, whose name is a run's ID, a space and a class. Either may have spaces.
func queueOwner(runs map[string]*run, queue string) *run {
	for {
		at := strings.LastIndexByte(queue, ' ')
		if at < 0 {
			return nil
		}
		if queue = queue[:at]; runs[queue] != nil {
			return runs[queue]
		}
	}
}
