package dictionary

import "slices"

// withArrivalDays returns stops whose days are those of their arrivals. A day column may give those of the departures,
// which differ where a train waits over midnight. Read in the wrong way, such a stop comes a day late, so that
// the leg before it takes over a day, and the next stop is usually reached before it.
func (b *builder) withArrivalDays(stops []StopDraft) []StopDraft {
	var earlier []StopDraft
	for i := 1; i < len(stops)-1; i++ {
		if s := &stops[i]; s.Day > 0 && s.Depart != Unset && s.Depart < s.Arrive && s.Arrive < secondsPerDay {
			if earlier == nil {
				earlier = slices.Clone(stops)
			}
			earlier[i].Day--
		}
	}
	if earlier == nil || oddness(earlier) >= oddness(stops) {
		return stops
	}
	b.Note("where a train waits over midnight, the day column is read as the day on which it leaves")
	return earlier
}

// oddness counts the legs that last a day or more, and counts a time that would be refused as worse than all of them.
func oddness(stops []StopDraft) (odd int) {
	trial := builder{Draft: &Draft{}}
	calls := make([]Call, len(stops))
	trial.resolveTimes(calls, stops)
	for i := 1; i < len(calls); i++ {
		if calls[i].Arrive-calls[i-1].Depart >= secondsPerDay {
			odd++
		}
	}
	return odd + MaxCalls*len(trial.Problems.List)
}
