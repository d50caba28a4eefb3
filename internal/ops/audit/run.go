package audit

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bits-and-blooms/bitset"
	"go.mongodb.org/mongo-driver/v2/x/bsonx/bsoncore"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
)

// run is one run's document and a recount of its seats.
type run struct {
	id     string
	stored document          // nil if there is none
	train  *dictionary.Train // nil if there is no document, or the dictionary has no such train
	empty  []byte            // the stations of a seat that nobody occupies

	documents, places int                // seat documents, and those of them that are places of the train
	taken             [][]*bitset.BitSet // by class and leg
	waiting           int64
	found             []Finding
}

// report adds a finding, unless the run already has one for that rule and collection.
func (r *run) report(rule Rule, collection, doc, format string, args ...any) {
	if slices.ContainsFunc(r.found, func(f Finding) bool { return f.Rule == rule && f.Collection == collection }) {
		return
	}
	f := Finding{Rule: rule, Collection: collection, Document: doc, Problem: fmt.Sprintf(format, args...)}
	if r.train != nil {
		f.derived = Derived{OfRun, r.id}
	}
	r.found = append(r.found, f)
}

// plan finds the run's train, with the trainset that it has.
func (r *run) plan(dictionaries *dictionary.Store, v *view) error {
	version := r.stored.get("dictionary").number()
	d, err := dictionaries.Load(v.ctx, int(version))
	if err != nil && !fault.Is(err, fault.NotFound) {
		return err
	}
	day, name, _ := strings.Cut(r.id, "-")
	if start, err := time.Parse("20060102", day); err == nil && d != nil {
		r.train = d.Train(name, dictionary.DateOf(start))
	}
	if cars := list(r.stored.get("trainset"), readCar); r.train != nil && len(cars) > 0 {
		r.train, _ = r.train.WithCars(cars) // nil if they do not fit
	}
	if r.train == nil {
		r.report(RunIndex, runsCollection, r.id, "dictionary version %d has no such train on that date", version)
		return nil
	}
	empty := bsoncore.NewDocumentBuilder()
	for _, call := range r.train.Calls[:r.legs()] {
		empty.AppendNull(call.Key)
	}
	r.empty = empty.Build()
	for range r.train.Consist.Classes {
		legs := make([]*bitset.BitSet, r.legs())
		for leg := range legs {
			legs[leg] = &bitset.BitSet{}
		}
		r.taken = append(r.taken, legs)
	}
	return nil
}

func readCar(doc document) dictionary.Car {
	return dictionary.Car{
		Car: int(doc.get("car").number()), Class: doc.get("class").text(), Places: int(doc.get("places").number()), Layout: doc.get("layout").text(),
	}
}

func (r *run) legs() int { return len(r.train.Calls) - 1 }

// count takes in one seat document, and reports whether it is plainly empty.
func (r *run) count(id string, seat document) (empty bool) {
	r.documents++
	if r.train == nil {
		return false
	}
	wrong := func(problem string) { r.report(Seats, seatsCollections+dayOf(r.id), seat.id(), "%s", problem) }
	class, place, ok := r.train.Consist.Find(dictionary.SeatID(id))
	if !ok {
		wrong("the run has no such place")
		return false
	}
	r.places++
	if string(seat.get("class").bytes()) != r.train.Consist.Classes[class].Name {
		wrong("its class is not the consist's")
	}
	stations := seat.get("station").document()
	if bytes.Equal(stations, r.empty) {
		return true
	}
	leg := 0
	for key, occupant := range stations.fields {
		if leg == r.legs() || string(key) != r.train.Calls[leg].Key {
			leg = -1
			break
		}
		if occupant.Type != bsoncore.TypeNull {
			r.taken[class][leg].Set(uint(place))
		}
		leg++
	}
	if leg != r.legs() {
		wrong("its stations are not the train's")
	}
	return false
}

// check compares the run's document with the recount.
func (r *run) check() {
	if r.stored == nil && r.documents > 0 {
		r.report(Seats, runsCollection, r.id, "it is missing, but has %d seat documents", r.documents)
	}
	if r.train == nil {
		return
	}
	places := r.train.Consist.Size()
	if r.stored.get("state").text() == "withdrawn" {
		places = 0
	}
	if r.places != places {
		r.report(Seats, runsCollection, r.id, "it has %d places, but %d seat documents", places, r.places)
	}
	if waiting := r.stored.get("waiting").number(); waiting != r.waiting {
		r.report(Waitlist, runsCollection, r.id, "it counts %d waiting, but its queues hold %d", waiting, r.waiting)
	}
	r.checkIndex()
}

// checkIndex compares the stored bits: for each class, and each 64 places of it, one little-endian word a leg.
func (r *run) checkIndex() {
	var index [][]byte
	for _, words := range r.stored.get("taken").document().fields {
		index = append(index, words.bytes())
	}
	if len(index) > len(r.taken) {
		r.report(RunIndex, runsCollection, r.id, "it indexes %d classes, but the train has %d", len(index), len(r.taken))
		return
	}
	for class, legs := range r.taken {
		for leg, counted := range legs {
			var words []uint64
			for at := 8 * leg; class < len(index) && at+8 <= len(index[class]); at += 8 * len(legs) {
				words = append(words, binary.LittleEndian.Uint64(index[class][at:]))
			}
			if differ := bitset.From(words).SymmetricDifferenceCardinality(counted); differ > 0 {
				r.report(RunIndex, runsCollection, r.id, "it differs from the seat documents on %d places of class %s leaving %s",
					differ, r.train.Consist.Classes[class].Name, r.train.Calls[leg].Key)
				return
			}
		}
	}
}
