package office

import (
	"cmp"
	"slices"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/reseat"
	"railpool/orderpool"
)

// seating works out where a run's holds and tickets go under its next plan. It changes nothing.
type seating struct {
	*Batch
	run, next  *inventory.Run
	leg        int                       // the first that is not over
	renumbered bool                      // the calls are another timetable's
	orders     []*orderpool.Order        // the last to be displaced first
	riders     []*rider                  // in the same order
	ended      map[*orderpool.Order]bool // the unpaid orders that cannot have all their places
	claimed    map[dictionary.SeatID][]inventory.Ride
	pinned     map[dictionary.SeatID]bool // the accessible places that are in use as such, which the solver never sees
}

// rider is a hold or ticket with a place of its own, or a claim to one.
type rider struct {
	*orderpool.Ticket
	order *orderpool.Order
	party int
	to    Spot
	at    dictionary.SeatID // a place that it has unless the solver needs it
	open  bool              // its place is for the solver to find
}

func rankUnpaid(order *orderpool.Order) int {
	if order.Status == orderpool.Unpaid {
		return 1
	}
	return 0
}

func (b *Batch) newSeating(run, next *inventory.Run) *seating {
	s := &seating{
		Batch: b, run: run, next: next, leg: next.Leg(b.Now), renumbered: run.Dictionary != next.Dictionary,
		ended: map[*orderpool.Order]bool{}, claimed: map[dictionary.SeatID][]inventory.Ride{}, pinned: map[dictionary.SeatID]bool{},
	}
	for _, id := range b.WantOnRun(run) {
		s.orders = append(s.orders, b.Orders.Order(id))
	}
	slices.SortStableFunc(s.orders, func(x, y *orderpool.Order) int {
		return cmp.Or(rankUnpaid(x)-rankUnpaid(y), x.Created.Compare(y.Created))
	})
	for party, order := range s.orders {
		for i := range order.Tickets {
			if t := &order.Tickets[i]; t.Run == run.ID && t.Live() && t.Lap == "" {
				s.riders = append(s.riders, &rider{Ticket: t, order: order, party: party})
			}
		}
	}
	s.routeAccessible()
	for _, r := range s.riders {
		if r.Access == "" {
			s.route(r)
		}
	}
	for _, r := range s.riders {
		s.sendHome(r)
	}
	return s
}

// sendHome gives a rider who has not set out the place that they were sold, if the next plan brings that, or their ride, back.
func (s *seating) sendHome(r *rider) {
	was := r.Was
	if !r.open || was == nil || was.Run != s.run.ID || s.run == s.next || s.next.Passed(r.to.Ride.From, s.Now) {
		return
	}
	comesBack := inUse(s.next, was.Seat, was.Class) && (r.Displaced || !inUse(s.run, was.Seat, was.Class))
	if comesBack && !s.closed(was.Seat) && s.claim(was.Seat, r.to.Ride) {
		r.at = was.Seat
	}
}

// route settles a rider's ride, and their place too unless the solver is to find it.
func (s *seating) route(r *rider) {
	calls, ride := s.next.Train.Calls, r.Ride()
	if r.Forfeited {
		r.to = Spot{Ride: ride, Seat: r.Seat, Vacant: r.Vacant}
		return
	}
	if s.renumbered || ride == (inventory.Ride{}) {
		ride.From, ride.To, _ = s.next.Train.Ride(s.present(r.From), s.present(r.To))
	}
	left := s.next.Passed(ride.From, s.Now)
	if ride.From < ride.To && ride.To > s.leg && !calls[ride.To].Alight && left && !r.Displaced {
		ride.To, r.to.CutShort = s.lastServed(ride), true
	}
	switch r.to.Ride = ride; {
	case ride.From == ride.To || ride.To > s.leg && (!calls[ride.To].Alight || !left && !calls[ride.From].Board):
		r.to = Spot{}
	case left && r.Displaced: // they were told that they had no place, and the train has gone
	case ride.To <= s.leg:
		if r.to.Seat, r.to.Vacant = r.Seat, r.Vacant; !s.next.Keeps(r.Seat, r.Class) {
			r.to.Vacant = ride.To - ride.From
		}
	default:
		// A blocked place keeps its tickets and takes no others, so the solver never sees it.
		if inUse(s.next, r.Seat, r.Class) && s.claim(r.Seat, inventory.Ride{From: max(ride.From, s.leg), To: ride.To}) {
			r.at = r.Seat
		}
		if r.open = r.at == "" || !s.closed(r.Seat); !r.open {
			r.to.Seat, r.to.Vacant = r.Seat, r.Vacant
		}
	}
}

// present returns what the next plan calls one of a ticket's stations.
func (s *seating) present(station string) string {
	return s.next.Train.PresentName(s.run.Train.PresentName(station))
}

// lastServed returns where a passenger on board gets off, whose destination is closed: at the last call before it that is served.
// If the train has already left that one and goes on, they cannot, and it returns the start of their ride.
func (s *seating) lastServed(ride inventory.Ride) int {
	alights := func(c dictionary.Call) bool { return c.Alight }
	call := ride.To
	for call > ride.From && !alights(s.next.Train.Calls[call]) {
		call--
	}
	if s.next.Passed(call, s.Now) && slices.ContainsFunc(s.next.Train.Calls[ride.To:], alights) {
		return ride.From
	}
	return call
}

func inUse(run *inventory.Run, seat dictionary.SeatID, class string) bool {
	at, place, _ := run.Train.Consist.Find(seat)
	return run.Keeps(seat, class) && !run.Withdraws(&run.Class(at).Places[place])
}

// claim reserves a place for a ride, unless another has it. In another timetable, rides that followed each other may overlap.
func (s *seating) claim(seat dictionary.SeatID, ride inventory.Ride) bool {
	if slices.ContainsFunc(s.claimed[seat], func(other inventory.Ride) bool { return other.From < ride.To && ride.From < other.To }) {
		return false
	}
	s.claimed[seat] = append(s.claimed[seat], ride)
	return true
}

// stays reports whether there is nothing to write for a rider.
func (s *seating) stays(r *rider) bool {
	return !s.renumbered && r.to.Ride == r.Ride() && r.to.Seat == r.Seat && r.to.Vacant == r.Vacant && !r.to.CutShort && (r.Seat == "" || s.next.Keeps(r.Seat, r.Class))
}

// solve places the open riders. An unpaid order gets all its places or none, so one that falls short makes room for others.
func (s *seating) solve() {
	for again := true; again; {
		s.place()
		placed, short := map[*orderpool.Order]bool{}, map[*orderpool.Order]bool{}
		for _, r := range s.riders {
			if r.State == orderpool.Held && !s.ended[r.order] {
				placed[r.order], short[r.order] = placed[r.order] || r.to.Seat != "", short[r.order] || r.to.Seat == ""
			}
		}
		again = false
		for order := range short {
			if short[order] && placed[order] {
				s.ended[order], again = true, true
			}
		}
		for order := range short {
			s.ended[order] = s.ended[order] || short[order] && !again
		}
	}
}

func (s *seating) place() {
	usable, seats := s.usable()
	var riders []*rider
	var problem []reseat.Rider
	for _, r := range s.riders {
		if r.open && !s.ended[r.order] {
			riders, problem = append(riders, r), append(problem, s.pose(r, seats))
		}
	}
	classes := make([][]reseat.Place, len(usable))
	for class, places := range usable {
		for _, place := range places {
			classes[class] = append(classes[class], describe(s.next.Class(class), place))
		}
	}
	for i, seat := range reseat.Solve(s.next.Legs(), classes, problem) {
		r, posed := riders[i], &problem[i]
		switch r.to.Seat, r.to.Vacant, r.to.Worse = "", 0, false; {
		case seat == reseat.None:
		case seat == posed.Seat && r.at == r.Seat:
			r.to.Seat, r.to.Vacant = r.Seat, r.Vacant
		default:
			r.to.Seat, r.to.Vacant = usable[seat.Class][seat.Place].ID, posed.From-r.to.Ride.From
			r.to.Worse = slices.Contains(posed.Worse, seat.Class)
		}
	}
}

// usable returns the places of each class that can be given out, and where each is among them.
func (s *seating) usable() (usable [][]*dictionary.Place, seats map[dictionary.SeatID]reseat.Seat) {
	usable, seats = make([][]*dictionary.Place, len(s.next.Train.Consist.Classes)), map[dictionary.SeatID]reseat.Seat{}
	for class := range usable {
		for i := range s.next.Class(class).Places {
			if place := &s.next.Class(class).Places[i]; !s.next.Off(class, i) && !s.pinned[place.ID] {
				seats[place.ID] = reseat.Seat{Class: class, Place: len(usable[class])}
				usable[class] = append(usable[class], place)
			}
		}
	}
	return usable, seats
}

func (s *seating) pose(r *rider, seats map[dictionary.SeatID]reseat.Seat) reseat.Rider {
	ride := r.to.Ride
	posed := reseat.Rider{
		From: max(ride.From, s.leg), To: ride.To, Party: r.party, Seat: reseat.None, Like: reseat.Place{Level: r.Level},
		Aboard: s.next.Passed(ride.From, s.Now), Waiting: r.Displaced,
	}
	posed.Own, posed.Better, posed.Worse = s.Classes(s.next, ride, r.Ticket)
	if r.at != "" {
		posed.Seat, posed.Waiting = seats[r.at], false
	}
	if class, place, ok := s.run.Train.Consist.Find(r.Seat); ok {
		posed.Like = describe(s.run.Class(class), &s.run.Class(class).Places[place])
	}
	return posed
}

// describe counts a place's Access with its level, so that the solver leaves accessible places until last.
func describe(class *dictionary.Class, p *dictionary.Place) reseat.Place {
	return reseat.Place{Car: p.Car, Row: p.Row, Level: class.Levels[p.Level] + string(p.Access), Letter: p.Letter, Window: p.Window, Aisle: p.Aisle}
}
