// Package inventory is the state of one run: which places are taken on which
// legs, and who may buy the rest. The seat pool changes it and the remaining
// pool searches it, so both count in the same way. A Run that has been handed
// on is never changed again.
package inventory

import (
	"hash/crc32"
	"slices"
	"strings"
	"time"

	"github.com/bits-and-blooms/bitset"

	"railpool/dictionary"
)

// RunID names a train on the day it starts, such as "20270320-G1011".
type RunID string

// ID returns the ID of a train's run.
func ID(start dictionary.Date, train string) RunID { return RunID(start.Compact() + "-" + train) }

// Train returns the name of the run's train.
func (id RunID) Train() string {
	_, train, _ := strings.Cut(string(id), "-")
	return train
}

// Start returns the date on which the run starts.
func (id RunID) Start() (dictionary.Date, error) {
	date, _, _ := strings.Cut(string(id), "-")
	start, err := time.Parse("20060102", date)
	return dictionary.DateOf(start), err
}

// Slots is the number of values that Slot takes.
const Slots = 1024

// Slot spreads trains over lanes and nodes, so that rivals for a run queue instead of colliding.
func Slot(train string) int { return int(crc32.ChecksumIEEE([]byte(train)) % Slots) }

// State says whether a run is being sold.
type State string

// The states of a run.
const (
	Selling   State = "selling"
	Stopped   State = "stopped"   // by an operator, who can resume it
	Cancelled State = "cancelled" // for good; its tickets are refunded
	Withdrawn State = "withdrawn" // dropped from the timetable before anything was sold
)

// Ride is the legs from one call of a run to a later one.
type Ride struct{ From, To int }

// Run is a run at one version.
type Run struct {
	ID         RunID
	Start      dictionary.Date
	Planned    *dictionary.Train // as its dictionary version has it
	Train      *dictionary.Train // as it runs and is sold: see Derive
	Priced     *dictionary.Train // the same, but with its prices for the Barred rides
	Newest     *dictionary.Train // as version Newer has it, whose fares new sales take; nil if there is none
	Dictionary int
	Currency   string
	Version    int64 // grows with every change
	State      State
	Extra      bool // opened by an operator ahead of the sale window

	Revision   int       // grows with every change by an operator or an import, and not with sales
	Newer      int       // the later dictionary version that it would follow if it were untouched, or 0
	Dropped    bool      // that version lacks it, so it sells nothing more
	WasStopped bool      // it was stopped when it was withdrawn, and will be if it is restored
	Cancelled  time.Time // when it was; rides that had ended by then stand

	// Taken has a bit for each place and leg of each class. Bit p%64 of
	// Taken[class][p/64*legs+leg] is place p. Missing words are zero, so an
	// unsold run costs nothing.
	Taken [][]uint64

	Waiting int   // entries on the run's waitlist
	Joined  int64 // entries that it has ever had; gives each its place

	Displaced []Displaced
	Checked   []int   // the calls at which a gate has let somebody in
	Resold    []int   // those of them whose no-shows have lost their places
	Rebook    []RunID // once it is cancelled: the runs to which its passengers are moved

	Plan
	Undo    int64 // the version at which the log has the plan before this one, or 0
	Renamed []dictionary.Rename
	Barred  dictionary.Rides // those that the newest timetable lacks
	Quotas  []Quota
	off     [][]uint64 // by class: a bit for each place that is blocked or withdrawn
}

// Displaced is a ticket that has lost its place. It gets the first that there is room for.
type Displaced struct {
	Ticket string `bson:"ticket"`
	Class  string `bson:"class"`
	Ride   Ride   `bson:"ride"` // zero if the run does not make the ride
}

// Legs returns the number of legs.
func (r *Run) Legs() int { return len(r.Train.Calls) - 1 }

// Departs returns when the run leaves a call.
func (r *Run) Departs(call int) time.Time { return r.Train.Departs(r.Start, call) }

// Arrives returns when the run reaches a call.
func (r *Run) Arrives(call int) time.Time { return r.Train.Arrives(r.Start, call) }

// Leg returns the first leg that has not been ridden to its end by a time, which is Legs once the run has arrived.
func (r *Run) Leg(now time.Time) (leg int) {
	for leg < r.Legs() && !now.Before(r.Arrives(leg+1)) {
		leg++
	}
	return leg
}

// Ends returns the end of the day on which the run arrives.
func (r *Run) Ends() time.Time { return dictionary.Midnight(r.Arrives(r.Legs()), 1) }

// Selling reports whether neither an operator nor the timetable has taken the run off sale.
func (r *Run) Selling() bool { return r.Shown() == Selling }

// Shown returns the state as passengers and operators see it: a run that the timetable has dropped is stopped.
func (r *Run) Shown() State {
	if r.State == Selling && r.Dropped {
		return Stopped
	}
	return r.State
}

// Untouched reports whether the run can follow a new timetable with nobody the worse for it.
func (r *Run) Untouched() bool { return r.Unsold() && r.Timetabled() }

// Class returns one class of the run's consist.
func (r *Run) Class(class int) *dictionary.Class { return &r.Train.Consist.Classes[class] }

// Unsold reports whether no place is held or sold and nobody is waiting for one.
func (r *Run) Unsold() bool {
	return r.Waiting+len(r.Displaced) == 0 && !slices.ContainsFunc(r.Taken, func(words []uint64) bool { return len(words) > 0 })
}

// TakenOn returns which of places 64*word to 64*word+63 are taken on any leg of a ride.
func (r *Run) TakenOn(class, word int, ride Ride) (taken uint64) {
	if first := word * r.Legs(); class < len(r.Taken) && first < len(r.Taken[class]) {
		for _, leg := range r.Taken[class][first+ride.From : first+ride.To] {
			taken |= leg
		}
	}
	return taken
}

// Touched returns a place from which on a class is wholly unsold.
func (r *Run) Touched(class int) int {
	if class >= len(r.Taken) {
		return 0
	}
	return len(r.Taken[class]) / r.Legs() * 64
}

// Mark records a place as taken or free throughout a ride.
func (r *Run) Mark(class, place int, ride Ride, taken bool) {
	legs := r.Legs()
	first := place / 64 * legs
	r.Taken = append(r.Taken, make([][]uint64, max(0, class+1-len(r.Taken)))...)
	words := r.Taken[class]
	words = append(words, make([]uint64, max(0, first+legs-len(words)))...)
	for i := first + ride.From; i < first+ride.To; i++ {
		if taken {
			words[i] |= 1 << (place % 64)
		} else {
			words[i] &^= 1 << (place % 64)
		}
	}
	for len(words) > 0 && slices.Max(words[len(words)-legs:]) == 0 {
		words = words[:len(words)-legs]
	}
	r.Taken[class] = words
}

// Free returns the places of a class that are not taken on a ride, blocked or withdrawn.
func (r *Run) Free(class int, ride Ride) *bitset.BitSet {
	return r.places(class, func(word int) uint64 {
		var all uint64
		for _, level := range r.Class(class).LevelPlaces {
			all |= wordOf(level, word)
		}
		return all &^ r.unusable(class, word, ride)
	})
}

// Full reports whether no leg has a free place in a class.
func (r *Run) Full(class int) bool {
	for leg := range r.Legs() {
		if r.Free(class, Ride{leg, leg + 1}).Any() {
			return false
		}
	}
	return true
}

func (r *Run) unusable(class, word int, ride Ride) uint64 {
	bits := r.TakenOn(class, word, ride)
	if r.off != nil {
		bits |= r.off[class][word]
	}
	return bits
}

func (r *Run) places(class int, word func(int) uint64) *bitset.BitSet {
	count := len(r.Class(class).Places)
	words := make([]uint64, (count+63)/64)
	for i := range words {
		words[i] = word(i)
	}
	return bitset.FromWithLength(uint(count), words)
}

func wordOf(set *bitset.BitSet, word int) uint64 {
	if words := set.Words(); word < len(words) {
		return words[word]
	}
	return 0
}
