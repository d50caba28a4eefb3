package dictionary

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"railpool/internal/rail/money"
)

// Format is a kind of timetable that can be read.
type Format string

// The formats.
const (
	Folder Format = "folder"
	Sheet  Format = "sheet"
	GTFS   Format = "gtfs"
)

// DefaultCurrency is the currency of a timetable that names none.
const DefaultCurrency = "CNY"

// Draft is a timetable as a reader found it. Readers only translate; Build
// holds every rule, so all formats are validated alike.
type Draft struct {
	Format    Format
	Agency    string
	Language  string
	Currency  string         // empty for DefaultCurrency
	FareStep  money.Amount   // 0 for the currency's default
	Zone      *time.Location // nil for the railway's default
	Trains    []*TrainDraft  // added by AddTrain
	Stations  []StationDraft
	Cars      []CarDraft
	Rates     []RateDraft
	Fares     []FareDraft
	Names     []NameDraft
	Transfers []TransferDraft
	Only      []Mode // the modes to import; empty for all

	Problems Problems
	Notes    []string
	// Unreadable says that a whole file could not be read. Build then skips its
	// own checks, which would only report the consequences.
	Unreadable bool

	named   map[string][]*TrainDraft
	leftOut map[Mode]int
}

// TrainDraft is one variant of a train. Its Name may be written C2901/C2904.
type TrainDraft struct {
	At              Position
	Name, Variant   string
	Consist, Tariff string
	Mode            Mode
	Route           string
	Calendar        Calendar
	Zone            *time.Location // nil for the dictionary's
	Stops           []StopDraft
	Fares           []FareRule
}

// Unset marks a time, day or sequence number that a stop does not give.
const Unset = -1

// StopDraft is one row of a train's stops.
type StopDraft struct {
	At              Position
	Station, Number string
	Route           string // from this stop on
	Groups          []string
	// Arrive and Depart are in seconds. Under 24 h they are times of day, whose
	// day is Day or else inferred; from 24 h on they count from the start date.
	Arrive, Depart    int32
	Day, Sequence     int32
	Km                float64 // or NoKm
	NoBoard, NoAlight bool
	Faulty            bool // a problem with this row has been recorded
}

// FareRule prices a train's rides by the indexes of its stops. Zero is no price.
type FareRule struct {
	Class, Level string
	Price        func(a, b int) money.Amount
}

// StationDraft is a station and where it was read.
type StationDraft struct {
	At Position
	Station
}

// NameDraft is another name of a station.
type NameDraft struct {
	At      Position
	Station string
	OtherName
}

// TransferDraft is a rule for transfers and where it was read.
type TransferDraft struct {
	At Position
	Transfer
	Walk bool // it is only a feed's time from one platform of a station to another
}

// CarDraft is a car of a named consist.
type CarDraft struct {
	At      Position
	Consist string
	Car
	Faulty bool // only Consist can be relied on
}

// RateDraft is a rate of a named tariff.
type RateDraft struct {
	At     Position
	Tariff string
	Rate
}

// FareDraft is a fixed price. With no Variant it holds for all that offer the ride.
type FareDraft struct {
	At                       Position
	Train, Variant, From, To string
	Class, Level             string
	Price                    money.Amount
}

// Money returns the currency in which the draft's sums are read.
func (d *Draft) Money() string {
	if d.Currency == "" {
		return DefaultCurrency
	}
	return d.Currency
}

// Note records something that the operator should know but that is no fault.
func (d *Draft) Note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); len(d.Notes) < MaxProblems && !slices.Contains(d.Notes, note) {
		d.Notes = append(d.Notes, note)
	}
}

// Abandon records why a whole file cannot be read.
func (d *Draft) Abandon(at Position, format string, args ...any) {
	d.Unreadable = true
	d.Problems.Add(at, format, args...)
}

// AbandonWith is Abandon for a problem that an option may cure.
func (d *Draft) AbandonWith(problem Problem) {
	d.Unreadable = true
	d.Problems.add(problem)
}

// Named returns the variants added so far under a name, in any letter case.
func (d *Draft) Named(name string) []*TrainDraft {
	name, _, _ = strings.Cut(name, "/")
	return lookUp(d.named, strings.TrimSpace(name))
}

// AddTrain adds a train, or records why it cannot.
func (d *Draft) AddTrain(t *TrainDraft) {
	variants := d.Named(t.Name)
	twin := slices.IndexFunc(variants, func(o *TrainDraft) bool { return strings.EqualFold(o.Variant, t.Variant) })
	switch {
	case twin >= 0:
		d.Problems.Add(t.At, "train %s is already at %s; two patterns of one number need different variants",
			label(t.Name, t.Variant), variants[twin].At)
	case len(variants) == MaxVariants:
		d.Abandon(t.At, "train %s has more than %d variants", t.Name, MaxVariants)
	case len(d.Trains) == MaxTrains:
		d.Abandon(Position{File: t.At.File}, "there are more than %d trains", MaxTrains)
	default:
		if d.named == nil {
			d.named = map[string][]*TrainDraft{}
		}
		d.named[fold(Numbers(t.Name)[0])] = append(variants, t)
		d.Trains = append(d.Trains, t)
	}
}

// Numbers splits the name of a train that changes its number on the way.
// C2901/C2904 and its short forms C2901/4 and C2901/2904 all give C2901 and C2904.
func Numbers(name string) []string {
	numbers := strings.Split(name, "/")
	for i := range numbers {
		number := strings.TrimSpace(numbers[i])
		if i > 0 && number != "" && strings.Trim(number, digits) == "" {
			first := numbers[0]
			if keep := len(first) - len(number); keep >= len(strings.TrimRight(first, digits)) {
				number = first[:keep] + number
			}
		}
		numbers[i] = number
	}
	return numbers
}

const digits = "0123456789"
