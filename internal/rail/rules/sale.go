package rules

import (
	"fmt"
	"time"

	"railpool/dictionary"
)

// Channel is the way an order reaches the railway.
type Channel string

// The channels.
const (
	Web    Channel = "web"
	Window Channel = "window"
	Phone  Channel = "phone"
	Agency Channel = "agency"
)

// Channels lists them.
var Channels = []Channel{Web, Window, Phone, Agency}

// TimeOfDay is a wall-clock time, written "08:00".
type TimeOfDay time.Duration

// UnmarshalText reads HH:MM.
func (t *TimeOfDay) UnmarshalText(text []byte) error {
	clock, err := time.Parse("15:04", string(text))
	if err != nil {
		return fmt.Errorf("%q is not a time of day such as 08:00", text)
	}
	*t = TimeOfDay(time.Duration(clock.Hour())*time.Hour + time.Duration(clock.Minute())*time.Minute)
	return nil
}

// MarshalText writes HH:MM.
func (t TimeOfDay) MarshalText() ([]byte, error) {
	return time.Time{}.Add(time.Duration(t)).AppendFormat(nil, "15:04"), nil
}

// Opening returns when a departure from station goes on sale. The station may be nil.
func (s *Sale) Opening(departs time.Time, station *dictionary.Station, channel Channel) time.Time {
	opens := s.Opens
	if station != nil && station.SaleTime >= 0 {
		opens = TimeOfDay(station.SaleTime)
	}
	switch channel {
	case Web:
		opens = max(opens, s.ChannelOpens.Web)
	case Window:
		opens = max(opens, s.ChannelOpens.Window)
	case Phone:
		opens = max(opens, s.ChannelOpens.Phone)
	case Agency:
		opens = max(opens, s.ChannelOpens.Agency)
	}
	return (dictionary.DateOf(departs) - dictionary.Date(s.Days-1)).At(time.Duration(opens), departs.Location())
}

// Cutoff returns the last moment at which a departure is sold.
func (s *Sale) Cutoff(departs time.Time, channel Channel) time.Time {
	if channel == Window {
		return departs.Add(-s.CutoffWindow)
	}
	return departs.Add(-s.CutoffOnline)
}

// LastToPay returns when a hold lapses at the latest, however new it is.
func (r *Rules) LastToPay(departs time.Time, channel Channel) time.Time {
	return Earliest(r.Sale.Cutoff(departs, channel).Add(r.Order.Grace), departs)
}

// Earliest returns the first of some times.
func Earliest(first time.Time, others ...time.Time) time.Time {
	for _, t := range others {
		if t.Before(first) {
			first = t
		}
	}
	return first
}

// Latest returns the later of two times.
func Latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// ChangeDeadline returns the moment from which not even a window changes a ticket: the end of its ride
// or of its day of departure. departs must be in the station's zone, which a stored time is not.
func ChangeDeadline(departs, arrives time.Time) time.Time {
	return Earliest(dictionary.Midnight(departs, 1), arrives)
}
