package v1

import (
	"context"
	"math"
	"strconv"
	"strings"

	"railpool/api"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/people/account"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/rules"
	"railpool/remainpool"
)

// searchDays is how far from today a date may be searched.
const searchDays = 3660

// RideQuery is embedded in the input of each search for a ride.
type RideQuery struct {
	Date    string `query:"date" required:"true" doc:"The boarding date, such as 2027-03-20"`
	From    string `query:"from" required:"true" maxLength:"200" doc:"A station's name or code"`
	To      string `query:"to" required:"true" maxLength:"200"`
	Class   string `query:"class" maxLength:"200" doc:"Only this class"`
	Party   int    `query:"party" minimum:"0" maximum:"100" doc:"How many need places. A class with fewer left gets split and longer tickets that seat them all"`
	Channel string `query:"channel" enum:"web,window,phone,agency" doc:"Count what this channel can buy; web if left out. Any other needs a key of that role, or an operator's"`
}

// TrainsQuery is embedded in the input of each search that lists trains.
type TrainsQuery struct {
	RideQuery
	City      bool   `query:"city" doc:"Search all the stations of each city; from and to may then be cities"`
	Kinds     string `query:"kinds" maxLength:"200" doc:"Beginnings of train numbers, with commas between: G,D"`
	After     string `query:"after" doc:"The earliest time of departure, such as 08:00"`
	Before    string `query:"before" doc:"The latest; the range may span midnight"`
	Available bool   `query:"available" doc:"Only trains with places for the party that can be bought now"`
}

func (s *Search) rideQuery(c *api.Call, in *RideQuery) (q remainpool.Query, err error) {
	q = remainpool.Query{From: in.From, To: in.To, Class: strings.TrimSpace(in.Class), Party: in.Party, Buyer: inventory.Buyer{Channel: rules.Web, Now: s.Clock()}}
	q.Buyer.Release = s.Rules.Accessible.Release
	if channel := rules.Channel(in.Channel); channel != "" && channel != rules.Web {
		q.Buyer.Channel = channel
		if q.Buyer.Agency, err = s.admitChannel(*c, channel); err != nil {
			return q, err
		}
	}
	q.Date, err = s.searchDate(in.Date)
	return q, err
}

// admitChannel returns the ID of a caller who is an agency, since it may have quotas of its own.
func (s *Search) admitChannel(c api.Call, channel rules.Channel) (agency string, _ error) {
	var cancel context.CancelFunc
	c.Context, cancel = context.WithTimeout(c.Context, api.Timeout)
	defer cancel()
	if err := s.Identify(&c); err != nil {
		return "", err
	}
	if !c.May(account.ReadRuns) && office.Channel(c.Role) != channel {
		return "", fault.New(fault.Forbidden, "channel %s is for that role and for operators", channel)
	}
	return office.Agency(c.Caller), nil
}

func (s *base) searchDate(text string) (dictionary.Date, error) {
	date, err := dictionary.ParseDate(text)
	if err != nil {
		return 0, fault.Field("date", "%v", err)
	}
	if today := dictionary.DateOf(s.Clock()); date < today-searchDays || date > today+searchDays {
		return 0, fault.Field("date", "must be within ten years of today")
	}
	return date, nil
}

func (s *Search) trainsQuery(c *api.Call, in *TrainsQuery) (q remainpool.Query, err error) {
	if q, err = s.rideQuery(c, &in.RideQuery); err != nil {
		return q, err
	}
	q.City, q.Available = in.City, in.Available
	q.Kinds = strings.Fields(strings.ReplaceAll(in.Kinds, ",", " "))
	if q.After, err = timeFilter("after", in.After); err == nil {
		q.Before, err = timeFilter("before", in.Before)
	}
	return q, err
}

func timeFilter(field, text string) (*rules.TimeOfDay, error) {
	if text == "" {
		return nil, nil
	}
	at := new(rules.TimeOfDay)
	if err := at.UnmarshalText([]byte(text)); err != nil {
		return nil, fault.Field(field, "%v", err)
	}
	return at, nil
}

// Staleness is embedded in each answer that counts places.
type Staleness struct {
	StaleSeconds int `json:"stale_seconds,omitempty" doc:"How old the counts may be, while the node is cut off from its database; also in the Age header"`
}

func (s *Search) staleness(c *api.Call) Staleness {
	seconds := int(math.Ceil(s.Behind().Seconds()))
	if seconds > 0 {
		c.HTTP.Header("Age", strconv.Itoa(seconds))
	}
	return Staleness{seconds}
}
