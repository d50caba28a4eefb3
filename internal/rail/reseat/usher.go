package reseat

import (
	"cmp"
	"slices"
	"sort"
)

// maxChoices bounds the free places that are weighed for one sitter. It exceeds any class of a real train.
const maxChoices = 1500

// An usher seats sitters in free places, near their party and then to their liking. It ejects nobody.
type usher struct {
	chart      *chart
	places     []Place
	rows, cars []*area // by place
	parties    map[int][]*sitter
	turn       int // numbers the parties as they are seated
}

// An area is a row or a car.
type area struct {
	free int // the places in it that are free for the ride being seated
	turn int // the last turn whose party has a member in it
}

func newUsher(c *chart, places []Place, sitters []*sitter) *usher {
	u := &usher{chart: c, places: places, parties: map[int][]*sitter{}}
	var row, car *area
	for i, p := range places {
		if i == 0 || p.Car != places[i-1].Car {
			row, car = new(area), new(area)
		} else if p.Row != places[i-1].Row {
			row = new(area)
		}
		u.rows, u.cars = append(u.rows, row), append(u.cars, car)
	}
	for _, s := range sitters {
		u.parties[s.rider.Party] = append(u.parties[s.rider.Party], s)
	}
	return u
}

// seat gives the sitters new places, ride by ride in order of boarding, and leaves standing those
// whom no gap takes. All fit if they had places already, or if nobody but those aboard has one.
func (u *usher) seat(sitters []*sitter) {
	rides := groupBy(sitters, func(s *sitter) int { return s.from*(u.chart.legs+1) + s.to })
	slices.SortFunc(rides, func(a, b []*sitter) int { return cmp.Or(a[0].from-b[0].from, b[0].to-a[0].to) })
	var free []int
	for _, ride := range rides {
		for _, s := range ride {
			u.chart.move(s, nowhere)
		}
		free = slices.AppendSeq(free[:0], u.chart.vacancies(ride[0].from, ride[0].to))
		u.seatRide(ride[:min(len(ride), len(free))], free)
	}
}

// seatRide seats sitters who share a ride, large parties first, as they are the hardest to keep together.
func (u *usher) seatRide(ride []*sitter, free []int) {
	for _, place := range free {
		u.tally(place, 1)
	}
	take := func(s *sitter, i int) {
		u.chart.move(s, free[i])
		u.tally(free[i], -1)
		free = slices.Delete(free, i, i+1)
	}
	for _, s := range ride {
		if i, isFree := slices.BinarySearch(free, s.home); isFree {
			take(s, i)
		}
	}
	parties := groupBy(filter(ride, (*sitter).standing), func(s *sitter) int { return s.rider.Party })
	slices.SortStableFunc(parties, func(a, b []*sitter) int {
		return len(u.parties[b[0].rider.Party]) - len(u.parties[a[0].rider.Party])
	})
	for _, party := range parties {
		u.turn++
		near := party[0].rider.Like
		for _, mate := range u.parties[party[0].rider.Party] {
			if !mate.standing() {
				near = u.join(mate.at)
			}
		}
		for i, s := range party {
			take(s, u.choose(free, near, &s.rider.Like, len(party)-i))
			near = u.join(s.at)
		}
	}
	for _, place := range free {
		u.tally(place, -1)
	}
}

func (u *usher) tally(place, change int) {
	u.rows[place].free += change
	u.cars[place].free += change
}

// join notes that the party being seated has a member in a place, and returns the place.
func (u *usher) join(place int) Place {
	u.rows[place].turn, u.cars[place].turn = u.turn, u.turn
	return u.places[place]
}

// choose returns the index of the best free place for the first of so many members of a party.
func (u *usher) choose(free []int, near Place, like *Place, members int) int {
	middle := sort.Search(len(free), func(i int) bool {
		p := &u.places[free[i]]
		return cmp.Or(p.Car-near.Car, p.Row-near.Row) >= 0
	})
	first := max(0, min(middle-maxChoices/2, len(free)-maxChoices))
	best, least := nowhere, 0
	for i := first; i < min(first+maxChoices, len(free)); i++ {
		apart := u.apart(u.cars[free[i]], members)<<8 | u.apart(u.rows[free[i]], members)
		if best != nowhere && apart<<32 > least {
			continue
		}
		if cost := apart<<32 | unlike(&u.places[free[i]], like); best == nowhere || cost < least {
			best, least = i, cost
		}
	}
	return best
}

// apart rates, below 256, how badly an area suits a party: by the members that it cannot take, and then
// by having none of them yet.
func (u *usher) apart(a *area, members int) int {
	return min(max(0, members-a.free), 127)<<1 | count(a.turn != u.turn)
}

// unlike rates, below 1<<32, how much two places differ. Each term outweighs all that follow it.
func unlike(p, like *Place) int {
	return count(p.Level != like.Level)<<24 |
		count(p.Window != like.Window)<<23 |
		count(p.Aisle != like.Aisle)<<22 |
		count(p.Letter != like.Letter)<<21 |
		distance(p.Car, like.Car)<<10 |
		distance(p.Row, like.Row)
}

func distance(a, b int) int { return min(max(a-b, b-a), 1<<10-1) }

// groupBy splits sitters by a key, keeping their order within and between the groups.
func groupBy(sitters []*sitter, key func(*sitter) int) [][]*sitter {
	var groups [][]*sitter
	index := map[int]int{}
	for _, s := range sitters {
		i, known := index[key(s)]
		if !known {
			i, index[key(s)] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], s)
	}
	return groups
}
