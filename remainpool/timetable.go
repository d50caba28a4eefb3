package remainpool

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/inventory"
)

// Timetable is the calls of one run.
type Timetable struct {
	Train   string          `json:"train"`
	Run     inventory.RunID `json:"run"`
	Date    dictionary.Date `json:"date" doc:"The day on which the run starts."`
	State   string          `json:"state" enum:"planned,selling,stopped,cancelled" doc:"A planned run is not open yet."`
	Retimed bool            `json:"retimed,omitempty"`
	Calls   []TimetableCall `json:"calls"`
}

// TimetableCall is one call of a run.
type TimetableCall struct {
	Station string    `json:"station"`
	Number  string    `json:"number" doc:"The train's number from here on."`
	Arrives time.Time `json:"arrives,omitzero"`
	Departs time.Time `json:"departs,omitzero"`
	Km      *float64  `json:"km,omitempty"`
	Board   bool      `json:"board"`
	Alight  bool      `json:"alight"`
}

// Timetable returns the calls of the train that goes by a number and starts on
// a date or, if from is not empty, leaves that station on it. run may be empty.
func (p *Pool) Timetable(number string, run inventory.RunID, date dictionary.Date, from string) (*Timetable, error) {
	l, err := p.numbered(number, run, date, from)
	if err != nil {
		return nil, err
	}
	table := &Timetable{Train: l.Train.Name, Run: l.ID, Date: l.Start, State: string(l.Shown()), Retimed: len(l.Times) > 0}
	if l.planned() {
		table.State = "planned"
	}
	for i, call := range l.Train.Calls {
		row := TimetableCall{Station: call.Station, Number: call.Number}
		if i > 0 {
			row.Arrives, row.Alight = l.Arrives(i), call.Alight
		}
		if i < l.Legs() {
			row.Departs, row.Board = l.Departs(i), call.Board
		}
		if call.Km != dictionary.NoKm {
			row.Km = &call.Km
		}
		table.Calls = append(table.Calls, row)
	}
	return table, nil
}

// Numbered returns the open run that goes by a number and starts on a date.
func (p *Pool) Numbered(number string, start dictionary.Date) (*inventory.Run, error) {
	l, err := p.numbered(number, "", start, "")
	if err == nil && l.planned() {
		return nil, fault.New(fault.NotFound, "the run of %s on %s is not open", l.Train.Name, start)
	}
	return l.Run, err
}

func (p *Pool) numbered(number string, run inventory.RunID, date dictionary.Date, from string) (listing, error) {
	p.mu.RLock()
	defer p.mu.RUnlock()
	var trips []trip
	if from == "" {
		for _, r := range p.routesNumbered(number) {
			if l, runs := p.listing(r, date); runs {
				trips = append(trips, l.timed(inventory.Ride{}, l.Train.Origin(date)))
			}
		}
	} else {
		stations, err := p.stations(nil, "from", from, false)
		if err != nil {
			return listing{}, err
		}
		for _, s := range p.stops[stations[0]] {
			if call := int(s.call); call < len(s.route.train.Calls)-1 {
				trips = p.leaving(trips, s.route, inventory.Ride{From: call, To: call}, date)
			}
		}
	}
	t, err := only(trips, number, run)
	if t == nil {
		return listing{}, cmp.Or[error](err, fault.New(fault.NotFound, "there is no train %.40q on %s", number, date))
	}
	return t.listing, nil
}

// routesNumbered returns the routes of every line that may go by a number.
func (p *Pool) routesNumbered(number string) (routes []*route) {
	names := []string{number, strings.ToUpper(number)}
	if p.newest != nil {
		for _, train := range p.newest.Variants(number) {
			names = append(names, train.Name)
		}
	}
	for i, name := range names {
		if l := p.lines[name]; l != nil && slices.Index(names, name) == i {
			routes = append(routes, l.routes...)
		}
	}
	return routes
}

// How well a number fits a train at a call, best first.
const (
	numberedHere = iota
	numberedByName
	numberedElsewhere
	unnumbered
)

func numbering(train *dictionary.Train, call int, number string) int {
	number, _, _ = strings.Cut(number, "/")
	is := func(other string) bool { return strings.EqualFold(other, number) }
	switch {
	case is(train.Calls[call].Number):
		return numberedHere
	case is(train.Name):
		return numberedByName
	case slices.ContainsFunc(train.Aliases, is) || slices.ContainsFunc(train.Calls, func(c dictionary.Call) bool { return is(c.Number) }):
		return numberedElsewhere
	}
	return unnumbered
}
