package gtfs

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"railpool/dictionary"
)

// addTrains turns workings into trains. Trips with the most stops are named first,
// so a main train keeps a number that it shares with a connecting one.
func (f *feed) addTrains(workings []*working, fares *fares, transfers *transfers) {
	slices.SortStableFunc(workings, func(x, y *working) int {
		a, b := x.head(), y.head()
		return cmp.Or(cmp.Compare(len(b.times), len(a.times)), cmp.Compare(a.first().depart, b.first().depart), strings.Compare(a.id, b.id))
	})
	stops := 0
	for _, w := range workings {
		t := w.head()
		starts := slices.Compact(slices.Sorted(slices.Values(t.starts)))
		if t.starts == nil {
			starts = []int32{t.first().depart}
		}
		for _, start := range starts {
			shift := start - t.first().depart
			for _, priced := range fares.of(w, shift) {
				if stops += len(w.times); stops > dictionary.MaxStops {
					f.draft.Abandon(t.at, "the trips have more than %d stops in all", dictionary.MaxStops)
					return
				}
				f.addTrain(t, priced.days, &dictionary.TrainDraft{Stops: w.stops(shift, transfers), Fares: priced.rules})
			}
		}
	}
	if f.days.full() {
		f.draft.Abandon(dictionary.Position{File: "calendar.txt"},
			"blocks, in-seat transfers and timeframes make too many different calendars: the limit is %d MiB", maxDayBytes>>20)
	}
	for _, train := range f.draft.Trains {
		if len(f.draft.Named(train.Name)) == 1 {
			train.Variant = ""
		}
	}
}

// addTrain adds a train that starts with a trip, under the first name that is free on all its days:
// the trip's own, then with its departure time, then with its identifier too.
func (f *feed) addTrain(t *trip, on *days, train *dictionary.TrainDraft) {
	train.At, train.Name, train.Mode = t.at, t.name, t.mode()
	train.Variant, train.Calendar = identifierName(t.service), f.services[t.service]
	if on != nil && on != f.days.of(t.service) {
		train.Calendar = f.days.calendar(on)
		train.Variant += "_" + train.Calendar.First.Compact()
	}
	first := &train.Stops[0]
	if t.starts != nil || !f.free(train) {
		suffix := "_" + strings.ReplaceAll(dictionary.Offset(first.Depart), ":", "")
		train.Name += suffix
		first.Number += suffix
	}
	if !f.free(train) {
		train.Name += "_" + identifierName(t.id)
	}
	for base, n := train.Name, 2; !f.free(train); n++ {
		train.Name = base + "_" + strconv.Itoa(n)
	}
	if t.number == t.name {
		first.Number = ""
	}
	// A train that keeps its trip's number on the way keeps the name that it was given, too.
	for i := 1; i < len(train.Stops) && (train.Stops[i].Number == "" || train.Stops[i].Number == t.number); i++ {
		train.Stops[i].Number = ""
	}
	f.draft.AddTrain(train)
}

func (f *feed) free(train *dictionary.TrainDraft) bool {
	variants := f.draft.Named(train.Name)
	return len(variants) < dictionary.MaxVariants && !slices.ContainsFunc(variants, func(other *dictionary.TrainDraft) bool {
		_, both := train.Calendar.Overlap(&other.Calendar)
		return both || strings.EqualFold(other.Variant, train.Variant)
	})
}
