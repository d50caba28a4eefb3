package office

import (
	"slices"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
)

// closed reports whether a place keeps the riders that it has, and takes no others.
func (s *seating) closed(seat dictionary.SeatID) bool {
	return s.pinned[seat] || slices.Contains(s.next.Blocked, seat)
}

// routeAccessible routes those who asked for an accessible place before anyone else, and gives each one such a place in their
// class if there is one: their own, or else the first. Any for whom there is none are seated like everybody else.
func (s *seating) routeAccessible() {
	asking := slices.DeleteFunc(slices.Clone(s.riders), func(r *rider) bool { return r.Access == "" })
	for _, r := range asking {
		if s.route(r); r.open && r.at != "" && s.next.Access(r.at) == r.Access {
			s.pin(r, r.at, r.Vacant)
		}
	}
	for _, r := range asking {
		class, ok := s.next.Train.Consist.Class(r.OwnClass())
		if !r.open || !ok {
			continue
		}
		ride := inventory.Ride{From: max(r.to.Ride.From, s.leg), To: r.to.Ride.To}
		for i, place := range s.next.Class(class).Places {
			if r.open && place.Access == r.Access && !s.next.Off(class, i) && s.claim(place.ID, ride) {
				s.pin(r, place.ID, ride.From-r.to.Ride.From)
			}
		}
	}
	for _, r := range asking {
		if r.open && s.pinned[r.at] {
			s.pin(r, r.at, r.Vacant)
		}
	}
}

func (s *seating) pin(r *rider, seat dictionary.SeatID, vacant int) {
	r.open, r.to.Seat, r.to.Vacant, s.pinned[seat] = false, seat, vacant, true
}
