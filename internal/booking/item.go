package booking

import (
	"fmt"
	"time"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
	"railpool/remainpool"
	"railpool/seatpool"
)

// TicketRequest is one ticket that a buyer asks for.
type TicketRequest struct {
	Run       inventory.RunID    `json:"run,omitempty" example:"20270320-G1011" doc:"As a search gives it. Without it, train and date must name one run"`
	Train     string             `json:"train,omitempty" example:"G1011"`
	Date      string             `json:"date,omitempty" format:"date" doc:"The day of boarding"`
	From      string             `json:"from" example:"武汉" doc:"A station's name or code"`
	To        string             `json:"to" example:"深圳北"`
	Class     string             `json:"class" example:"second"`
	Passenger identity.Passenger `json:"passenger"`
	Fare      rules.FareType     `json:"fare,omitempty" enum:"adult,child,lap,student,veteran" doc:"By default it follows from the age in a resident ID, and is otherwise adult"`
	Place     *seatpool.Wish     `json:"place,omitempty"`
}

// Wanted returns the ride that the request names.
func (r *TicketRequest) Wanted() (w remainpool.Wanted, err error) {
	w = remainpool.Wanted{Run: r.Run, Train: r.Train, From: r.From, To: r.To}
	if r.Date != "" || r.Run == "" {
		if w.Date, err = dictionary.ParseDate(r.Date); err != nil {
			return w, fault.Field("date", "must be a date such as 2027-03-20")
		}
	}
	return w, nil
}

// item is a TicketRequest that makes sense, and whose run is known.
type item struct {
	orderpool.Choice
	seen      *inventory.Run // as searches have it; it only explains why a run is not open
	seenRide  inventory.Ride
	passenger identity.Passenger
	person    identity.Person
	fare      rules.FareType
	fareAsked bool
	wish      seatpool.Wish
	replaces  ticket.ID
	missing   error // why its run cannot be found; only a backup plan gets this far with one

	list  string // with index, its place in the request, for errors
	index int
}

// blame places an error's field in the item's part of the request.
func (it *item) blame(err error) error {
	if it.list == "" {
		return err
	}
	return fault.Within(fmt.Sprintf("%s[%d]", it.list, it.index), err)
}

// items checks a list of tickets as far as that needs no database.
func (o *Office) items(list string, requests []TicketRequest) ([]item, error) {
	if len(requests) == 0 || len(requests) > o.Rules.Order.Tickets {
		return nil, fault.Field(list, "must list 1 to %d tickets", o.Rules.Order.Tickets)
	}
	items := make([]item, len(requests))
	for i := range requests {
		it := &items[i]
		it.list, it.index = list, i
		if err := o.check(it, &requests[i]); err != nil && (it.missing == nil || list != "backup") {
			return nil, it.blame(err)
		}
	}
	return items, nil
}

func (o *Office) check(it *item, r *TicketRequest) error {
	wanted, err := r.Wanted()
	if err != nil {
		return err
	}
	if it.passenger, err = r.Passenger.Normalize(); err != nil {
		return fault.Within("passenger", err)
	}
	if it.seen, it.seenRide, it.missing = o.Remaining.Find(wanted); it.missing != nil {
		return it.missing
	}
	date := dictionary.DateOf(it.seen.Departs(it.seenRide.From))
	age, err := it.passenger.Age(date)
	if err != nil {
		return fault.Within("passenger", err)
	}
	if it.fare, err = o.Rules.Fare.Type(r.Fare, age); err != nil {
		return err
	}
	from, to := &it.seen.Train.Calls[it.seenRide.From], &it.seen.Train.Calls[it.seenRide.To]
	it.Choice = orderpool.Choice{Run: it.seen.ID, Train: from.Number, Date: date.String(), From: from.Station, To: to.Station, Class: dictionary.ClassName(r.Class)}
	it.person, it.fareAsked = o.Travellers.Person(it.passenger.Document), r.Fare != ""
	if r.Place != nil {
		it.wish = *r.Place
	}
	if it.fare == rules.Lap && !it.fareAsked && it.wish.Seat != "" {
		it.fare = rules.Child // whoever names a seat for a small child wants one
	}
	return nil
}

func (b *batch) wantItems(items []item) {
	for i := range items {
		if items[i].missing == nil {
			b.seats.Want(items[i].Run)
			b.journeys.Want(items[i].person)
		}
	}
}

// onSale says why a channel cannot buy an item's ride now.
func (b *batch) onSale(it *item, channel rules.Channel) error {
	if it.missing != nil {
		return it.blame(it.missing)
	}
	run, call := b.seats.Run(it.Run), it.seenRide.From
	open := run != nil
	if !open {
		run = it.seen
	} else if ride, ok := it.ride(run); ok {
		call = ride.From
	} else {
		return it.notServed()
	}
	var station *dictionary.Station
	if d := b.Remaining.Dictionary(); d != nil {
		station = d.Station(it.From)
	}
	switch status, opens := run.Status(&b.Rules.Sale, call, station, inventory.Buyer{Channel: channel, Now: b.now}); {
	case status == inventory.NotYetOnSale:
		refusal := fault.New(fault.NotOnSale, "%s on %s goes on sale at %s", it.Train, it.Date, opens.Format(time.RFC3339))
		refusal.OpensAt = opens
		return refusal
	case status == inventory.SalesClosed:
		return fault.New(fault.NotOnSale, "sales for %s from %s on %s have closed", it.Train, it.From, it.Date)
	case status != inventory.OnSale:
		return fault.New(fault.NotOnSale, "%s on %s is %s", it.Train, it.Date, status)
	case !open:
		return fault.New(fault.NotOnSale, "%s on %s has not been opened for sale yet", it.Train, it.Date)
	}
	return nil
}

// ride returns the item's ride on its run as that now stands, on which a station may have a new name.
func (it *item) ride(run *inventory.Run) (ride inventory.Ride, ok bool) {
	if it.seen == nil || it.seen.Train.Fingerprint() != run.Train.Fingerprint() {
		ride.From, ride.To, ok = run.Train.Ride(run.Train.PresentName(it.From), run.Train.PresentName(it.To))
		return ride, ok
	}
	return it.seenRide, true
}

func (it *item) notServed() error {
	return fault.New(fault.NotOnSale, "%s no longer runs from %s to %s", it.Train, it.From, it.To)
}
