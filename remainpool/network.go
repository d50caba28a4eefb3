package remainpool

import (
	"slices"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
)

// network is the index from stations to the trains that call there. It covers
// the newest dictionary and every run, whatever its version or alterations.
type network struct {
	lines  map[string]*line
	stops  map[string][]stop // by station name, in order of route ID, then of call
	former map[string]string // a renamed station's earlier names → its present one
	nextID int32
}

// line is everything that runs under one train name.
type line struct {
	index  int // of its cell in a day
	routes []*route
}

// route is the trains of a line that have one fingerprint, and so the same
// calls, times, places and prices. Only planned ever changes.
type route struct {
	id      int32
	line    int
	plain   bool                // it calls nowhere twice, and sells the ride between any two calls
	train   *dictionary.Train   // any one of them
	planned []*dictionary.Train // those of the newest dictionary
}

// stop is a call of a route.
type stop struct {
	route    *route
	id, call int32 // id is the route's, kept here so that matching reads no route
}

func newNetwork() network {
	return network{lines: map[string]*line{}, stops: map[string][]stop{}, former: map[string]string{}}
}

func (r *route) matches(train *dictionary.Train) bool {
	return r.train == train || r.train.Fingerprint() == train.Fingerprint()
}

func (n *network) route(train *dictionary.Train) *route {
	if l := n.lines[train.Name]; l != nil {
		for _, r := range l.routes {
			if r.matches(train) {
				return r
			}
		}
	}
	return nil
}

// knows reports whether the network has a train's route and its stations' former names.
func (n *network) knows(train *dictionary.Train) bool {
	for former, present := range train.FormerNames() {
		if n.former[former] != present {
			return false
		}
	}
	return n.route(train) != nil
}

// addRoute returns a train's route, which it adds if it is new.
func (n *network) addRoute(train *dictionary.Train) *route {
	if r := n.route(train); r != nil {
		return r
	}
	l := n.lines[train.Name]
	if l == nil {
		l = &line{index: len(n.lines)}
		n.lines[train.Name] = l
	}
	r := &route{id: n.nextID, line: l.index, plain: true, train: train}
	n.nextID++
	l.routes = append(l.routes, r)
	for i, call := range train.Calls {
		stops := n.stops[call.Station]
		again := len(stops) > 0 && stops[len(stops)-1].route == r
		if again || !call.Board && i < len(train.Calls)-1 || !call.Alight && i > 0 {
			r.plain = false
		}
		n.stops[call.Station] = append(stops, stop{r, r.id, int32(i)})
	}
	return r
}

// ride returns the ride that a ticket gets which names the stations of two
// calls, the first before the second.
func (r *route) ride(from, to int) (inventory.Ride, bool) {
	ok := true
	if !r.plain {
		from, to, ok = r.train.Ride(r.train.Calls[from].Station, r.train.Calls[to].Station)
	}
	return inventory.Ride{From: from, To: to}, ok
}

// sells reports whether a ticket that names a ride's stations gets that ride.
func (r *route) sells(ride inventory.Ride) bool {
	sold, ok := r.ride(ride.From, ride.To)
	return ok && sold == ride
}

// plan makes d's trains the ones that are listed where no run is open.
func (n *network) plan(d *dictionary.Dictionary) {
	for _, l := range n.lines {
		for _, r := range l.routes {
			r.planned = nil
		}
	}
	for _, train := range d.Trains {
		if train.Consist != nil {
			r := n.addRoute(train)
			r.planned = append(r.planned, train)
		}
	}
}

// prune drops the routes that neither a run nor the newest dictionary follows.
func (n *network) prune(days map[dictionary.Date][]*cell) {
	dead := map[*route]bool{}
	for _, l := range n.lines {
		l.routes = slices.DeleteFunc(l.routes, func(r *route) bool {
			if len(r.planned) > 0 || r.inUse(days) {
				return false
			}
			dead[r] = true
			return true
		})
	}
	if len(dead) == 0 {
		return
	}
	for station, stops := range n.stops {
		if n.stops[station] = slices.DeleteFunc(stops, func(s stop) bool { return dead[s.route] }); len(n.stops[station]) == 0 {
			delete(n.stops, station)
		}
	}
}

func (r *route) inUse(days map[dictionary.Date][]*cell) bool {
	for _, day := range days {
		if r.line < len(day) && day[r.line] != nil && r.matches(day[r.line].run.Load().Train) {
			return true
		}
	}
	return false
}
