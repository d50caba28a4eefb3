package remainpool

import (
	"railpool/dictionary"
	"railpool/internal/fault"
	"railpool/internal/inventory"
)

// Find returns the run and ride that a search would list under a train's number.
// For a run that is not open, the newest dictionary's train stands in, at version 0.
func (p *Pool) Find(number string, date dictionary.Date, from, to string) (*inventory.Run, inventory.Ride, error) {
	p.mu.RLock()
	defer p.mu.RUnlock()
	stations, err := p.stations(make([]string, 0, 2), "from", from, false)
	if err == nil {
		stations, err = p.stations(stations, "to", to, false)
	}
	if err != nil {
		return nil, inventory.Ride{}, err
	}
	routes := p.routesNumbered(number)
	if len(routes) == 0 {
		return nil, inventory.Ride{}, fault.Field("train", "there is no train %.40q", number)
	}
	var best trip
	rank, serves := unnumbered, false
	for _, r := range routes {
		a, b, ok := r.train.Ride(stations[0], stations[1])
		if !ok {
			continue
		}
		serves = true
		if l, _, runs := p.leaving(r, a, date); runs && numbering(l.Train, a, number) < rank {
			best, rank = trip{listing: l, ride: inventory.Ride{From: a, To: b}}, numbering(l.Train, a, number)
		}
	}
	switch {
	case !serves:
		return nil, best.ride, fault.Field("to", "%.40s does not run from %s to %s", number, stations[0], stations[1])
	case rank == unnumbered:
		return nil, best.ride, fault.New(fault.NotOnSale, "no %.40s is on sale from %s on %s", number, stations[0], date)
	case best.planned():
		best.ID = inventory.ID(best.Start, best.Train.Name)
	}
	return best.Run, best.ride, nil
}
