package office

import (
	"cmp"
	"fmt"
	"time"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/people/traveller"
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
	Run        inventory.RunID // as a search gives it. Without it, train and date must name one run
	Train      string
	Date       string // the day of boarding
	From       string // a station's name or code
	To         string
	Class      string
	Passenger  identity.Passenger
	Fare       rules.FareType // by default it follows from the passenger's age, and is otherwise adult
	Place      seatpool.Wish
	Assistance ticket.Assistance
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

// Item is a TicketRequest that makes sense, and whose run is known.
type Item struct {
	orderpool.Choice
	seen       *inventory.Run // as searches have it; it only explains why a run is not open
	seenRide   inventory.Ride
	Passenger  identity.Passenger
	person     identity.Person
	fare       rules.FareType
	fareAsked  bool
	age        int
	assistance ticket.Assistance
	wish       seatpool.Wish
	Replaces   ticket.ID
	Habit      string // the level of berth that the passenger has now, which they keep unless they ask for another
	Nameless   bool   // it is a group's, so it may name its passenger later
	Excused    bool   // the railway has spoilt the ticket that it replaces
	Aboard     bool   // a conductor sells it, so its train may have left
	Missing    error  // why its run cannot be found; only a backup plan gets this far with one

	List  string // with index, its place in the request, for errors
	Index int
}

// Blame places an error's field in the item's part of the request.
func (it *Item) Blame(err error) error {
	if it.List == "" {
		return err
	}
	return fault.Within(fmt.Sprintf("%s[%d]", it.List, it.Index), err)
}

// Items checks a list of tickets as far as that needs no database.
func (o *Office) Items(list string, requests []TicketRequest, group bool) ([]Item, error) {
	most := o.parts.Rules.Order.Tickets
	if group {
		most = o.parts.Rules.Group.Tickets
	}
	if len(requests) == 0 || len(requests) > most {
		return nil, fault.Field(list, "must list 1 to %d tickets", most).Because(fault.TooManyTickets, "most", most)
	}
	items := make([]Item, len(requests))
	for i := range requests {
		it := &items[i]
		it.List, it.Index, it.Nameless = list, i, group && requests[i].Passenger == identity.Passenger{}
		if err := o.Check(it, &requests[i]); err != nil && (it.Missing == nil || list != "backup") {
			return nil, it.Blame(err)
		}
	}
	return items, nil
}

// Check fills an item from a request, or says what is wrong with it.
func (o *Office) Check(it *Item, r *TicketRequest) error {
	wanted, err := r.Wanted()
	if err != nil {
		return err
	}
	if err := it.identify(o.parts.Travellers, r); err != nil {
		return err
	}
	if it.seen, it.seenRide, it.Missing = o.parts.Remaining.Find(wanted); it.Missing != nil {
		return it.Missing
	}
	date := dictionary.DateOf(it.seen.Departs(it.seenRide.From))
	from, to := &it.seen.Train.Calls[it.seenRide.From], &it.seen.Train.Calls[it.seenRide.To]
	it.Choice = orderpool.Choice{Run: it.seen.ID, Train: from.Number, Date: date.String(), From: from.Station, To: to.Station, Class: dictionary.ClassName(r.Class)}
	it.wish, it.assistance = r.Place, r.Assistance
	if it.wish.Access == dictionary.Wheelchair {
		it.assistance = cmp.Or(it.assistance, "wheelchair")
	}
	return cmp.Or(it.chooseFare(&o.parts.Rules.Fare, r.Fare, date), it.assistance.Check())
}

// identify checks who an item is for. A change takes its passenger as the old ticket has them.
func (it *Item) identify(travellers *traveller.Registry, r *TicketRequest) (err error) {
	if it.Passenger = r.Passenger; it.Nameless {
		return nil
	} else if it.Replaces == "" && r.Passenger == (identity.Passenger{}) {
		return fault.Field("passenger", "is required")
	}
	if it.Replaces == "" {
		if it.Passenger, err = travellers.Passenger(r.Passenger); err != nil {
			return fault.Within("passenger", err)
		}
	}
	it.person = travellers.Person(it.Passenger.Document)
	return nil
}

func (it *Item) chooseFare(fares *rules.Fare, asked rules.FareType, date dictionary.Date) (err error) {
	if it.age, err = it.Passenger.Age(date); err != nil {
		return fault.Within("passenger", err)
	}
	_, sold := fares.Kind(asked)
	switch it.fareAsked = asked != ""; {
	case it.Nameless && asked == rules.Lap:
		return fault.Field("passenger", "a lap child must be named").Because(fault.NamesNeeded)
	case it.Replaces != "" || it.Nameless && sold:
		it.fare = fares.Kept(asked, it.age)
	case asked == "":
		it.fare = fares.Usual(it.age, it.wish.Seat != "" || it.wish.Access != "") // whoever names a seat for a small child wants one
	default:
		it.fare, err = fares.Type(asked, it.age)
	}
	return err
}

// Fare returns the fare type that the item's passenger is to have.
func (it *Item) Fare() rules.FareType { return it.fare }

// WantItems asks for the runs and the passengers' journeys of some items.
func (b *Batch) WantItems(items []Item) {
	for i := range items {
		if items[i].Missing == nil {
			b.Seats.Want(items[i].Run)
			b.journeys.Want(items[i].person)
		}
	}
}

// OnSale says why a channel cannot buy an item's ride now.
func (b *Batch) OnSale(it *Item, channel rules.Channel) error {
	if it.Missing != nil {
		return it.Blame(it.Missing)
	}
	run, call := b.Seats.Run(it.Run), it.seenRide.From
	open := run != nil
	if !open {
		run = it.seen
	} else if ride, ok := it.ride(run); ok {
		call = ride.From
	} else {
		return it.notServed()
	}
	var station *dictionary.Station
	if d := b.Dictionary(); d != nil {
		station = d.Station(it.From)
	}
	switch status, opens := run.Status(&b.Rules.Sale, call, station, inventory.Buyer{Channel: channel, Now: b.Now}); {
	case it.Aboard && open && status != inventory.RunCancelled:
		return b.OnBoard(run, it.seenRide.To)
	case status == inventory.NotYetOnSale:
		refusal := fault.New(fault.NotOnSale, "%s on %s goes on sale at %s", it.Train, it.Date, opens.Format(time.RFC3339))
		refusal.OpensAt = opens
		return refusal
	case status == inventory.SalesClosed:
		return fault.New(fault.NotOnSale, "sales for %s from %s on %s have closed", it.Train, it.From, it.Date).Because(fault.SalesClosed, "train", it.Train)
	case run.State == inventory.Cancelled:
		return fault.New(fault.NotOnSale, "%s on %s is cancelled", it.Train, it.Date).Because(fault.TrainCancelled)
	case status != inventory.OnSale:
		return fault.New(fault.NotOnSale, "%s on %s is %s", it.Train, it.Date, status).Because(fault.SalesStopped, "train", it.Train)
	case !open:
		return fault.New(fault.NotOnSale, "%s on %s has not been opened for sale yet", it.Train, it.Date).Because(fault.NotOpened, "train", it.Train)
	}
	return nil
}

// OnBoard says why a conductor cannot now sell a ride that ends at one of a run's calls.
func (b *Batch) OnBoard(run *inventory.Run, to int) error {
	if b.Now.Before(run.Departs(0).Add(-b.Rules.Boarding.Opens)) || run.Leg(b.Now) >= to {
		return fault.New(fault.NotOnSale, "a conductor sells only from when the run boards until it reaches %s", run.Train.Calls[to].Station).
			Because(fault.NotOnBoard, "station", run.Train.Calls[to].Station)
	}
	return nil
}

// ride returns the item's ride on its run as that now stands, on which a station may have a new name.
func (it *Item) ride(run *inventory.Run) (ride inventory.Ride, ok bool) {
	if it.seen == nil || it.seen.Train.Fingerprint() != run.Train.Fingerprint() {
		ride.From, ride.To, ok = run.Train.Ride(run.Train.PresentName(it.From), run.Train.PresentName(it.To))
		return ride, ok
	}
	return it.seenRide, true
}

func (it *Item) notServed() error {
	return fault.New(fault.NotOnSale, "%s no longer runs from %s to %s", it.Train, it.From, it.To).Because(fault.RideNotSold)
}
