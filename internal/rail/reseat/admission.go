package reseat

import "slices"

// An admission gives each rider a class, or none, so that no leg of a class has more riders than places.
// Room only shrinks while one is made, so a class that refuses a rider has no room for them at the end.
type admission struct {
	riders []Rider
	class  []int   // by rider
	room   [][]int // by class and leg
}

// admit lets owners claim their class in the given order. Guests then stay where they still fit, and
// the overflow takes what is left by priority. Waiting riders are left out.
func admit(legs int, classes [][]Place, riders []Rider, p policy) *admission {
	// An evicted guest claims its own class, which may evict a guest there. Each round evicts one at least.
	evicted := make([]bool, len(riders))
	for {
		a := &admission{riders: riders, class: slices.Repeat([]int{nowhere}, len(riders))}
		for _, places := range classes {
			a.room = append(a.room, slices.Repeat([]int{len(places)}, legs))
		}
		a.admitOwners(p.claims, evicted)
		if a.keepGuests(evicted) {
			a.spill(false, p.together)
			return a
		}
	}
}

func (a *admission) admitOwners(claims []int, evicted []bool) {
	for i := range a.riders {
		if r := &a.riders[i]; r.pinned() {
			a.enter(i, r.Seat.Class)
		}
	}
	for _, i := range claims {
		if r := &a.riders[i]; !r.pinned() && !r.Waiting && (!r.guest() || evicted[i]) {
			a.enter(i, r.Own)
		}
	}
}

// keepGuests reports whether every guest who was not yet evicted could stay, and evicts the others.
func (a *admission) keepGuests(evicted []bool) bool {
	all := true
	for i := range a.riders {
		if r := &a.riders[i]; r.guest() && !r.pinned() && !evicted[i] && !a.enter(i, r.Seat.Class) {
			evicted[i], all = true, false
		}
	}
	return all
}

// spill finds a class for the riders who have none, either for those who are waiting or for the others.
func (a *admission) spill(waiting, together bool) {
	var parties map[int][]int
	if together {
		parties = map[int][]int{}
		for i, class := range a.class {
			if r := &a.riders[i]; class == nowhere && r.Waiting == waiting {
				parties[r.Party] = append(parties[r.Party], i)
			}
		}
	}
	chosen := map[int]int{}
	for i := range a.riders {
		r := &a.riders[i]
		if a.class[i] != nowhere || r.Waiting != waiting || a.enter(i, r.Own) {
			continue
		}
		for _, tier := range [][]int{r.Better, r.Worse} {
			class, led := chosen[r.Party]
			if !led || !slices.Contains(tier, class) || !a.fits(r, class, 1) {
				class = a.pick(r, tier, max(1, len(parties[r.Party])))
			}
			if a.enter(i, class) {
				if together {
					chosen[r.Party] = class
				}
				break
			}
		}
	}
}

// pick returns the first class of a tier with room for a party on r's ride, or else the first with room for r.
func (a *admission) pick(r *Rider, tier []int, party int) int {
	for _, count := range []int{party, 1} {
		for _, class := range tier {
			if a.fits(r, class, count) {
				return class
			}
		}
	}
	return nowhere
}

func (a *admission) fits(r *Rider, class, count int) bool {
	return class != nowhere && slices.Min(a.room[class][r.From:r.To]) >= count
}

// enter puts a rider in a class if it has room, and reports whether it had.
func (a *admission) enter(i, class int) bool {
	r := &a.riders[i]
	if !a.fits(r, class, 1) {
		return false
	}
	a.class[i] = class
	for leg := r.From; leg < r.To; leg++ {
		a.room[class][leg]--
	}
	return true
}

// harmed reports whether a rider is newly downgraded or unseated.
func (a *admission) harmed(i int) bool {
	r, class := &a.riders[i], a.class[i]
	if class == nowhere {
		return !r.Waiting
	}
	return class != r.Own && class != r.Seat.Class && !slices.Contains(r.Better, class)
}

// harm counts the riders who are unseated, and then those who are harmed at all.
func (a *admission) harm() []int {
	var unseated, harmed int
	for i, class := range a.class {
		if a.harmed(i) {
			harmed++
			if class == nowhere {
				unseated++
			}
		}
	}
	return []int{unseated, harmed}
}
