package rollover

import (
	"slices"

	"railpool/dictionary"
	"railpool/seatpool"
)

// leg names a vehicle's movement, whatever train it belongs to.
type leg struct {
	from, to         string
	departs, arrives int32
}

// legsLacking returns the legs of one train that another does not have. Either may be nil.
func legsLacking(train, other *dictionary.Train) []leg {
	legsOf := func(t *dictionary.Train) (legs []leg) {
		for i := 1; t != nil && i < len(t.Calls); i++ {
			legs = append(legs, leg{t.Calls[i-1].Station, t.Calls[i].Station, t.Calls[i-1].Depart, t.Calls[i].Arrive})
		}
		return legs
	}
	others := legsOf(other)
	return slices.DeleteFunc(legsOf(train), func(l leg) bool { return slices.Contains(others, l) })
}

// freezeHandovers leaves a day's runs as they are where legs pass from one train to another, as when a feed joins two trips or
// renames one, and a run among them is kept. Otherwise its places would be sold again under the other name, or not at all.
func freezeHandovers(steps []step) []step {
	var queue []int
	for i := range steps {
		if steps[i].outcome == seatpool.Kept {
			queue = append(queue, i)
		}
	}
	if queue == nil {
		return steps
	}
	losing, gaining := map[leg][]int{}, map[leg][]int{}
	for i, s := range steps {
		for _, l := range legsLacking(s.was, s.next) {
			losing[l] = append(losing[l], i)
		}
		for _, l := range legsLacking(s.next, s.was) {
			gaining[l] = append(gaining[l], i)
		}
	}
	freeze := func(legs []leg, partners map[leg][]int) {
		for _, l := range legs {
			for _, i := range partners[l] {
				if !steps[i].frozen {
					steps[i].frozen, steps[i].outcome, queue = true, seatpool.Kept, append(queue, i)
				}
			}
		}
	}
	for len(queue) > 0 {
		s := steps[queue[0]]
		queue = queue[1:]
		freeze(legsLacking(s.was, s.next), gaining)
		freeze(legsLacking(s.next, s.was), losing)
	}
	return slices.DeleteFunc(steps, func(s step) bool { return s.frozen && s.was == nil })
}
