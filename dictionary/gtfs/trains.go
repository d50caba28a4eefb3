package gtfs

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"railpool/dictionary"
	"railpool/dictionary/table"
)

// addTrains turns trips into trains. Those with the most stops are named first,
// so a main train keeps a number that it shares with a connecting one.
func (f *feed) addTrains(fares pricer) {
	trips := slices.DeleteFunc(f.inOrder, func(t *trip) bool { return !f.usable(t) })
	slices.SortFunc(trips, func(a, b *trip) int {
		return cmp.Or(cmp.Compare(len(b.times), len(a.times)),
			cmp.Compare(a.times[0].depart, b.times[0].depart), strings.Compare(a.id, b.id))
	})
	stops := 0
	for _, t := range trips {
		if stops += len(t.times) * max(1, len(t.starts)); stops > dictionary.MaxStops {
			f.draft.Abandon(t.at, "the trips have more than %d stops in all", dictionary.MaxStops)
			return
		}
		rules := fareRules(t, fares)
		name := trainName(cmp.Or(t.shortName, t.id))
		if t.starts == nil {
			f.addTrain(t, name, t.times[0].depart, rules)
		}
		slices.Sort(t.starts)
		for _, start := range slices.Compact(t.starts) {
			f.addTrain(t, name+timeSuffix(start), start, rules)
		}
	}
	for _, train := range f.draft.Trains {
		if len(f.draft.Named(train.Name)) == 1 {
			train.Variant = ""
		}
	}
}

func (f *feed) usable(t *trip) bool {
	switch {
	case t.faulty:
	case t.onDemand:
		f.draft.Note("trip %s runs on demand and is left out", t.id)
	case !f.arrange(t):
	case len(t.times) < 2:
		f.draft.Note("trip %s serves fewer than two stations and is left out", t.id)
	default:
		return true
	}
	return false
}

// addTrain adds a trip under the first name that is free on all its dates: its
// own, then with its departure time, then with its identifier too.
func (f *feed) addTrain(t *trip, name string, start int32, rules []dictionary.FareRule) {
	train := &dictionary.TrainDraft{
		At: t.at, Name: name, Variant: trainName(t.service), Calendar: f.services[t.service],
		Stops: stopsOf(t, start), Fares: rules,
	}
	if !f.free(train) && t.starts == nil {
		train.Name += timeSuffix(start)
	}
	if !f.free(train) {
		train.Name += "_" + trainName(t.id)
	}
	for base, n := train.Name, 2; !f.free(train); n++ {
		train.Name = base + "_" + strconv.Itoa(n)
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

// trainName makes text fit to stand in a URL's path. A long identifier keeps
// its end, where identifiers tend to differ.
func trainName(text string) string {
	const maxLength = 40
	name := []rune(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			return r
		}
		return '_'
	}, table.Name(text)))
	return string(name[max(0, len(name)-maxLength):])
}

func timeSuffix(start int32) string {
	return "_" + strings.ReplaceAll(dictionary.Offset(start), ":", "")
}

// stopsOf returns a trip's stops as they are when it leaves at start. GTFS gives
// distances no unit, so km are measured on the map from stop to stop.
func stopsOf(t *trip, start int32) []dictionary.StopDraft {
	shift, km := start-t.times[0].depart, 0.0
	stops := make([]dictionary.StopDraft, len(t.times))
	for i, s := range t.times {
		if i > 0 {
			km += kmBetween(t.times[i-1].stop, s.stop)
		}
		stops[i] = dictionary.StopDraft{
			At: s.position(), Station: s.stop.root.station.Name, Arrive: s.arrive + shift, Depart: s.depart + shift,
			Day: dictionary.Unset, Sequence: dictionary.Unset, Km: math.Round(km*10) / 10, NoBoard: s.noBoard, NoAlight: s.noAlight,
		}
	}
	for i := 0; math.IsNaN(km) && i < len(stops); i++ {
		stops[i].Km = dictionary.NoKm
	}
	return stops
}
