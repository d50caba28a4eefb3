package remainpool

import (
	"math"
	"slices"
	"time"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
)

// hub is a city, or a station that is in none, with the rides of a transfer search that meet there.
type hub struct {
	in, out     []*half
	first, last int64 // arrivals of in
}

// change is a station at which a journey may change trains.
type change struct {
	hub      *hub
	transfer time.Duration // the station's own least time, or 0
	ruled    bool          // the dictionary has rules for arrivals here
	leadTo   []string      // the other stations to which those allow a change
}

// half is one of a journey's two rides.
type half struct {
	trip
	change   *change
	price    money.Amount // 0 until it has been counted
	unusable bool
	groups   []string // at the station of the change; nil until a rule needs them
}

// junction sorts the rides of one transfer search into hubs. It needs the pool's mu.
type junction struct {
	pool    *Pool
	query   *Query
	via     []string           // nil for anywhere
	changes map[string]*change // by station; nil where no journey may change
	cities  map[string]*hub
	hubs    []*hub
	spare   []half
	last    int64 // the latest arrival at any hub
}

// hubs returns the rides from a query's origin on its date, and those to its
// destination that could follow, by where they meet.
func (p *Pool) hubs(q *Query, via string) ([]*hub, *dictionary.Dictionary, error) {
	p.mu.RLock()
	defer p.mu.RUnlock()
	from, to, err := p.ends(nil, nil, q)
	if err != nil {
		return nil, nil, err
	}
	j := junction{pool: p, query: q, changes: map[string]*change{}, cities: map[string]*hub{}, last: math.MinInt64}
	if via != "" {
		if j.via, err = p.stations(nil, "via", via, q.City); err != nil {
			return nil, nil, err
		}
	}
	for _, end := range slices.Concat(from, to) {
		j.changes[end] = nil
	}
	for _, station := range from {
		for _, s := range p.stops[station] {
			j.leave(s.route, int(s.call))
		}
	}
	for _, station := range to {
		for _, s := range p.stops[station] {
			j.reach(s.route, int(s.call))
		}
	}
	return j.hubs, p.newest, nil
}

func (j *junction) change(name string) *change {
	c, known := j.changes[name]
	if known || j.via != nil && !slices.Contains(j.via, name) {
		return c
	}
	var station dictionary.Station
	c = &change{}
	if d := j.pool.newest; d != nil && d.Exact(name) != nil {
		station = *d.Exact(name)
		c.leadTo, c.ruled = d.TransfersFrom(name)
	}
	h := j.cities[station.City]
	if h == nil || station.City == "" {
		h = &hub{first: math.MaxInt64, last: math.MinInt64}
		j.cities[station.City], j.hubs = h, append(j.hubs, h)
	}
	c.hub, c.transfer = h, station.Transfer
	j.changes[name] = c
	return c
}

// half allocates in blocks, since a search between great cities has tens of thousands.
func (j *junction) half(t trip, c *change) *half {
	if len(j.spare) == cap(j.spare) {
		j.spare = make([]half, 0, 256)
	}
	j.spare = append(j.spare, half{trip: t, change: c})
	return &j.spare[len(j.spare)-1]
}

// leave adds the rides that board a route at a call on the query's date.
func (j *junction) leave(r *route, from int) {
	if !j.query.wantsKind(r.train.Calls[from].Number) {
		return
	}
	for _, first := range j.pool.leaving(make([]trip, 0, 2), r, inventory.Ride{From: from, To: from}, j.query.Date) {
		for to := from + 1; to < len(r.train.Calls); to++ {
			t := first.timed(inventory.Ride{From: from, To: to}, first.origin())
			if c := j.change(t.to().Station); c != nil && j.query.wantsDeparture(&t) && r.sells(t.ride) {
				j.arrive(j.half(t, c))
			}
		}
	}
}

// arrive adds a first ride to its station's hub, and to those of the stations that a rule leads to.
func (j *junction) arrive(ride *half) {
	ride.change.hub.receive(ride)
	for _, station := range ride.change.leadTo {
		if c := j.change(station); c != nil {
			c.hub.receive(ride)
		}
	}
	j.last = max(j.last, ride.arrives)
}

func (h *hub) receive(ride *half) {
	if len(h.in) == 0 || h.in[len(h.in)-1] != ride {
		h.in, h.first, h.last = append(h.in, ride), min(h.first, ride.arrives), max(h.last, ride.arrives)
	}
}

// reach adds the rides on a route to a call that leave a hub after some ride has arrived there.
func (j *junction) reach(r *route, to int) {
	type boarding struct {
		ride   inventory.Ride
		change *change
	}
	boardings := make([]boarding, 0, 32)
	for from, call := range r.train.Calls[:to] {
		ride := inventory.Ride{From: from, To: to}
		if c := j.change(call.Station); c != nil && len(c.hub.in) > 0 && j.query.wantsKind(call.Number) && r.sells(ride) {
			boardings = append(boardings, boarding{ride, c})
		}
	}
	if len(boardings) == 0 {
		return
	}
	longest := seconds(j.pool.rules.Transfer.Longest)
	// One day more, for a hub whose zone is behind the origin's.
	start, _ := r.train.StartsFor(j.query.Date-1, to-1)
	for ; ; start++ {
		origin := r.train.Origin(start)
		if origin > j.last+longest {
			return
		}
		l, ok := j.pool.listing(r, start)
		if !ok {
			continue
		}
		for _, b := range boardings {
			if t, h := l.timed(b.ride, origin), b.change.hub; t.departs >= h.first && t.departs <= h.last+longest {
				h.out = append(h.out, j.half(t, b.change))
			}
		}
	}
}
