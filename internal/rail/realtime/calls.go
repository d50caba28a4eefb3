package realtime

import (
	"slices"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
)

// notMade stands for a scheduled call that the run lacks, or has closed.
const notMade = -1

// madeCalls returns the run's own call for each scheduled one. It returns nil if the run offers no ride between them.
func (v deviation) madeCalls() []int {
	if v.run.State == inventory.Cancelled {
		return nil
	}
	calls, scheduled := v.run.Train.Calls, v.scheduled.Calls
	made, boarded, ridden := match(scheduled, calls), false, false
	for i, call := range made {
		switch {
		case call == notMade:
		case open(&scheduled[i]) && !open(&calls[call]):
			made[i] = notMade
		default:
			ridden, boarded = ridden || boarded && calls[call].Alight, boarded || calls[call].Board
		}
	}
	if !ridden {
		return nil
	}
	return made
}

// match pairs as many scheduled calls as it can with calls at the same stations, in the same order. Where a train
// comes to a station again, so that there are several ways, it takes the one whose times are nearest.
func match(scheduled, calls []dictionary.Call) []int {
	made := make([]int, len(scheduled))
	if slices.EqualFunc(scheduled, calls, func(a, b dictionary.Call) bool { return a.Station == b.Station }) {
		for i := range made {
			made[i] = i
		}
		return made
	}
	// best[i*width+j] is the most that scheduled[i:] and calls[j:] can score. One more pair outweighs any sum of times.
	const pair = 1 << 40
	width := len(calls) + 1
	best := make([]int64, (len(scheduled)+1)*width)
	for i := len(scheduled) - 1; i >= 0; i-- {
		for j := len(calls) - 1; j >= 0; j-- {
			at := i*width + j
			best[at] = max(best[at+1], best[at+width])
			if apart := int64(scheduled[i].Depart - calls[j].Depart); scheduled[i].Station == calls[j].Station {
				best[at] = max(best[at], best[at+width+1]+pair-max(apart, -apart))
			}
		}
	}
	for i, j := 0, 0; i < len(scheduled); {
		switch at := i*width + j; best[at] {
		case best[at+width]:
			made[i], i = notMade, i+1
		case best[at+1]:
			j++
		default:
			made[i], i, j = j, i+1, j+1
		}
	}
	return made
}
