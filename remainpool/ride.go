package remainpool

import (
	"cmp"

	"railpool/internal/kit/fault"
	"railpool/internal/rail/inventory"
)

// Ride is one train's offer for a ride, with the run whose places it counts.
type Ride struct {
	Offer
	On   *inventory.Run
	Legs inventory.Ride
}

// Ride returns the offer of the train that goes by a number, for a query's stations, buyer and class. run may be empty.
func (p *Pool) Ride(number string, run inventory.RunID, q *Query) (*Ride, error) {
	var a Availability
	if err := p.gather(q, &a); err != nil {
		return nil, err
	}
	t, err := only(a.trips, number, run)
	if err != nil {
		return nil, err
	}
	if t == nil {
		return nil, fault.New(fault.NotFound, "there is no train %.40q from %s to %s on %s", number, q.From, q.To, q.Date).Because(fault.NoSuchTrain)
	}
	m := &Ride{On: t.Run, Legs: t.ride}
	switch sold := a.counter.offer(t, &m.Offer, true); {
	case !sold && q.Class != "":
		return nil, fault.Field("class", "%s does not sell %.40q for this ride", m.Train, q.Class).Because(fault.RideNotSold)
	case !sold:
		return nil, fault.New(fault.NotFound, "%s does not sell this ride", m.Train).Because(fault.RideNotSold)
	}
	m.Currency = cmp.Or(m.Currency, a.Currency)
	return m, nil
}
