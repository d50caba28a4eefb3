package orderpool

import (
	"slices"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/rules"
)

// Need is all that decides whether a party fits, as one number for the queue's index:
// its channel, its ride and how many places it takes. If one party does not fit, none with its Need does.
type Need int32

const (
	needCalls   = dictionary.MaxCalls + 1
	needPlaces  = rules.MaxTickets + 1
	needChannel = needCalls * needCalls * needPlaces
)

// NeedFor returns the Need of a party.
func NeedFor(channel rules.Channel, ride inventory.Ride, places int) Need {
	return Need(slices.Index(rules.Channels, channel)*needChannel + (ride.From*needCalls+ride.To)*needPlaces + places)
}

// Channel returns the channel whose quotas the party may use.
func (n Need) Channel() rules.Channel { return rules.Channels[n/needChannel] }

// Ride returns the legs needed.
func (n Need) Ride() inventory.Ride {
	pair := int(n) % needChannel / needPlaces
	return inventory.Ride{From: pair / needCalls, To: pair % needCalls}
}

// Places returns the number of places needed.
func (n Need) Places() int { return int(n) % needPlaces }
