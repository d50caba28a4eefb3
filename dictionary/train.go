package dictionary

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"railpool/internal/rail/money"
)

// Train is one timetable entry. Trains that share a Name are variants, and
// never start on the same date.
type Train struct {
	Name, Variant string
	Aliases       []string // the C2904 of a train written C2901/C2904
	Calls         []Call
	Calendar      Calendar
	Zone          *time.Location // the zone in which its times are written
	Consist       *Consist       // nil only in a dictionary that is not yet Sellable
	Tariff        *Tariff        // may be nil
	Fares         []FareTable    // these win over the tariff

	Mode   Mode       // may be empty
	Routes []string   // for each call, the name of the route from there on; nil if it has none
	Groups [][]string // for each call, the names by which rules for transfers know it; nil if it has none

	currency           string
	fareStep           money.Amount
	pricing            [][]pricing // by class, then level
	priced             []bool      // by class: whether any ride has a price
	barred             Rides
	fingerprint, shape string
	former             map[string]string // a station's earlier names → its present one
}

// Call is one stop of a train.
type Call struct {
	Station        string
	Key            string  // names the call in documents: unique in its train, and free of . and $
	Number         string  // the train's public number from here on
	Arrive, Depart int32   // seconds after the run's Origin
	Km             float64 // along the line, or NoKm
	Board, Alight  bool
	Zone           *time.Location
}

// NoKm is the Km of a call whose distance is not known.
const NoKm = -1

func compareTrains(a, b *Train) int {
	return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Variant, b.Variant))
}

// Label names the train and, if it has one, its variant.
func (t *Train) Label() string { return label(t.Name, t.Variant) }

func label(name, variant string) string {
	if variant == "" {
		return name
	}
	return name + " (" + variant + ")"
}

// NewNumber returns the number that the train takes on at a call, or nothing if it keeps the one it had.
func (t *Train) NewNumber(call int) string {
	number := t.Calls[call].Number
	if call == 0 && number == t.Name || call > 0 && number == t.Calls[call-1].Number {
		return ""
	}
	return number
}

// Route returns the name of the route on which the train leaves a call, or nothing.
func (t *Train) Route(call int) string {
	if t.Routes == nil {
		return ""
	}
	return t.Routes[call]
}

// NewRoute is Route where that is the first or differs from the call before, and otherwise nothing.
func (t *Train) NewRoute(call int) string {
	if call > 0 && t.Route(call) == t.Route(call-1) {
		return ""
	}
	return t.Route(call)
}

// OwnGroups returns the groups of a call, or nil.
func (t *Train) OwnGroups(call int) []string {
	if t.Groups == nil {
		return nil
	}
	return t.Groups[call]
}

// detail gives a call its groups, and a route if one begins there. It must be called for each call in turn.
func (t *Train) detail(call int, route string, groups []string) {
	if call > 0 {
		route = cmp.Or(route, t.Route(call-1))
	}
	if route != "" {
		if t.Routes == nil {
			t.Routes = make([]string, len(t.Calls))
		}
		t.Routes[call] = route
	}
	if len(groups) > 0 {
		if t.Groups == nil {
			t.Groups = make([][]string, len(t.Calls))
		}
		t.Groups[call] = groups
	}
}

func (t *Train) detailed() bool { return t.Mode != "" || t.Routes != nil || t.Groups != nil }

// RunsOn reports whether a run starts on the date.
func (t *Train) RunsOn(start Date) bool { return t.Calendar.Has(start) }

// Ride returns the calls at which to board and alight between two named
// stations. Of several such rides it returns the quickest, then the earliest.
func (t *Train) Ride(from, to string) (a, b int, ok bool) {
	boarded := -1
	for i := range t.Calls {
		call := &t.Calls[i]
		if boarded >= 0 && call.Alight && call.Station == to {
			if !ok || call.Arrive-t.Calls[boarded].Depart < t.Calls[b].Arrive-t.Calls[a].Depart {
				a, b, ok = boarded, i, true
			}
		}
		if call.Board && call.Station == from {
			boarded = i
		}
	}
	return a, b, ok
}

// Origin returns the Unix second from which a run's times count: noon less
// twelve hours, which is midnight except on a day when the clocks change.
func (t *Train) Origin(start Date) int64 {
	return time.Date(1970, time.January, 1+int(start), 12, 0, 0, 0, t.Zone).Unix() - secondsPerDay/2
}

// Departs returns when a run leaves a call, in the call's zone.
func (t *Train) Departs(start Date, call int) time.Time {
	c := &t.Calls[call]
	return time.Unix(t.Origin(start)+int64(c.Depart), 0).In(c.Zone)
}

// Arrives returns when a run reaches a call, in the call's zone.
func (t *Train) Arrives(start Date, call int) time.Time {
	c := &t.Calls[call]
	return time.Unix(t.Origin(start)+int64(c.Arrive), 0).In(c.Zone)
}

// StartsFor returns the first and last start dates of the runs that leave a call on a local date.
// They are the same date, except that a change of the clocks can give a day two such runs, or none.
func (t *Train) StartsFor(boarding Date, call int) (first, last Date) {
	first = boarding - Date(t.Calls[call].Depart/secondsPerDay)
	departs := t.Departs(first, call)
	if hour := departs.Hour(); DateOf(departs) == boarding && hour >= 3 && hour < 21 {
		return first, first
	}
	first += boarding - DateOf(departs) - 1
	for DateOf(t.Departs(first, call)) < boarding {
		first++
	}
	for last = first - 1; DateOf(t.Departs(last+1, call)) == boarding; {
		last++
	}
	return first, last
}

// Money returns the currency of the train's prices, and the step to which they are rounded.
func (t *Train) Money() (currency string, step money.Amount) { return t.currency, t.fareStep }

var keyEscapes = strings.NewReplacer(".", "．", "$", "＄")

// assignKeys gives each call its document key.
func assignKeys(calls []Call) {
	for i := range calls {
		base := keyEscapes.Replace(calls[i].Station)
		key := base
		for n := 2; hasKey(calls[:i], key); n++ {
			key = base + "#" + strconv.Itoa(n)
		}
		calls[i].Key = key
	}
}

func hasKey(calls []Call, key string) bool {
	for i := range calls {
		if calls[i].Key == key {
			return true
		}
	}
	return false
}
