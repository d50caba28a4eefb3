package remainpool

import (
	"fmt"
	"slices"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/inventory"
)

// Wanted names a ride. Run alone says which run is meant; without it, Train and Date must name just one.
type Wanted struct {
	Run      inventory.RunID
	Train    string          // any number that it goes by
	Date     dictionary.Date // of boarding
	From, To string
}

// Find returns the run and ride that a search would list.
// For a run that is not open, the newest dictionary's train stands in, at version 0.
func (p *Pool) Find(w Wanted) (*inventory.Run, inventory.Ride, error) {
	p.mu.RLock()
	defer p.mu.RUnlock()
	stations, err := p.stations(make([]string, 0, 2), "from", w.From, false)
	if err == nil {
		stations, err = p.stations(stations, "to", w.To, false)
	}
	if err != nil {
		return nil, inventory.Ride{}, err
	}
	start, err := w.Run.Start()
	number, field := w.Run.Train(), "run"
	if w.Run == "" {
		number, field = w.Train, "train"
	} else if err != nil {
		return nil, inventory.Ride{}, fault.Field("run", "must be a run as a search gives it, such as 20270320-G1011")
	}
	routes := p.routesNumbered(number)
	if len(routes) == 0 {
		return nil, inventory.Ride{}, fault.Field(field, "there is no train %.40q", number).Because(fault.NoSuchTrain)
	}

	trips, serves := make([]trip, 0, 2), false
	for _, r := range routes {
		from, to, ok := r.train.Ride(stations[0], stations[1])
		serves = serves || ok
		switch ride := (inventory.Ride{From: from, To: to}); {
		case !ok:
		case w.Run == "":
			trips = p.leaving(trips, r, ride, w.Date)
		default:
			if l, runs := p.listing(r, start); runs {
				trips = append(trips, l.timed(ride, l.Train.Origin(start)))
			}
		}
	}
	t, err := only(trips, number, w.Run)
	switch {
	case err != nil:
		return nil, inventory.Ride{}, err
	case !serves:
		return nil, inventory.Ride{}, fault.Field("to", "%.40s does not run from %s to %s", number, stations[0], stations[1]).Because(fault.RideNotSold)
	case t == nil && w.Run != "":
		return nil, inventory.Ride{}, fault.New(fault.NotOnSale, "run %.120s is not on sale from %s", w.Run, stations[0]).Because(fault.RideNotSold)
	case t == nil:
		return nil, inventory.Ride{}, fault.New(fault.NotOnSale, "no %.40s is on sale from %s on %s", number, stations[0], w.Date).Because(fault.RideNotSold)
	}
	return t.Run, t.ride, w.agrees(t)
}

// agrees refuses a train or a date that is not that of the run named beside it.
func (w Wanted) agrees(t *trip) error {
	if w.Run == "" {
		return nil
	}
	if w.Train != "" && numbering(t.Train, t.ride.From, w.Train) == unnumbered {
		return fault.Field("train", "run %s does not go by %.40q", t.ID, w.Train)
	}
	if date := dictionary.DateOf(t.Departs(t.ride.From)); w.Date != 0 && date != w.Date {
		return fault.Field("date", "run %s leaves %s on %s", t.ID, t.from().Station, date)
	}
	return nil
}

// only returns the trip on a run or, if none is named, the one that best fits a train's number.
// It returns nil if there is none, and refuses with the choices if several runs fit equally well.
func only(trips []trip, number string, run inventory.RunID) (*trip, error) {
	var fitting []*trip
	best := unnumbered
	for i := range trips {
		t := &trips[i]
		switch fit := numbering(t.Train, t.ride.From, number); {
		case fit == unnumbered || fit > best || run != "" && t.ID != run:
		case fit < best:
			best, fitting = fit, append(fitting[:0], t)
		case !slices.ContainsFunc(fitting, func(other *trip) bool { return other.ID == t.ID }):
			fitting = append(fitting, t)
		}
	}
	switch len(fitting) {
	case 0:
		return nil, nil
	case 1:
		return fitting[0], nil
	}
	slices.SortFunc(fitting, compareTrips)
	refusal := fault.Field("run", "%d runs of %.40s leave %s that day; name one:", len(fitting), number, fitting[0].from().Station)
	for _, t := range fitting {
		departs := t.Departs(t.ride.From)
		refusal.Message += fmt.Sprintf(" %s (%s)", t.ID, departs.Format("15:04"))
		refusal.Runs = append(refusal.Runs, fault.RunChoice{Run: string(t.ID), Train: t.from().Number, Departs: departs})
	}
	return nil, refusal
}
