package remainpool

import (
	"cmp"
	"slices"
	"strings"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/inventory"
)

// Timetable returns the run of the train that goes by a number and starts on a date or, if from is not empty,
// leaves that station on it. run may be empty. A planned run is one that has not been opened yet.
func (p *Pool) Timetable(number string, run inventory.RunID, date dictionary.Date, from string) (_ *inventory.Run, planned bool, _ error) {
	l, err := p.numbered(number, run, date, from)
	return l.Run, l.planned(), err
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
		return listing{}, cmp.Or[error](err, fault.New(fault.NotFound, "there is no train %.40q on %s", number, date).Because(fault.NoSuchTrain))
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

// Details returns the train from which to take a run's mode and routes.
func (p *Pool) Details(run *inventory.Run) *dictionary.Train {
	return p.Dictionary().Details(cmp.Or(run.Planned, run.Train), run.Start)
}
