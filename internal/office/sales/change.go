package sales

import (
	"cmp"
	"context"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/outside/notice"
	"railpool/internal/people/account"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
	"railpool/internal/rail/pricing"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
	"railpool/seatpool"
)

// ChangeRequest names the ride that is to replace a ticket's.
type ChangeRequest struct {
	Run   inventory.RunID // as a search gives it. Without it, train and date must name one run
	Train string
	Date  string
	From  string // as before, if left out; so too to and class
	To    string
	Class string
	Place seatpool.Wish

	Expected office.Expected
}

// ChangeTerms is what a change comes to. At most one of Due and Refunded is above zero.
type ChangeTerms struct {
	Price    money.Amount // of the new ticket
	Fee      money.Amount
	Due      money.Amount
	Refunded money.Amount
	Currency string
}

// change is a ChangeRequest on its way through the pipeline.
type change struct {
	caller  account.Caller
	old     ticket.ID
	items   []office.Item // the passenger's, then any lap child's
	invalid error
}

// Change holds a new place for a ticket's passenger. The old one stays theirs
// until the new order is paid, which is at once if nothing is due.
func (d *Desk) Change(ctx context.Context, r office.Request, id ticket.ID, request *ChangeRequest) (*orderpool.Order, error) {
	c, err := d.newChange(ctx, r.Caller, id, request)
	if err != nil {
		return nil, err
	}
	return d.office.Place(ctx, r, id.Slot(), nil, c.load, func(b *office.Batch, v *office.Visitor, order *orderpool.Order) error {
		p, terms, err := c.plan(b, v, order)
		if err != nil {
			return err
		}
		was := b.Orders.Order(id.Order())
		order.Owner, order.Contact, order.Total = was.Owner, was.Contact, terms.Due
		if err := b.Accept(v, order, p, request.Expected.Check(terms.Due, terms.Refunded, terms.Currency)); err != nil {
			return err
		}
		b.HoldUnpaid(order, p)
		order.Expires = rules.Earliest(order.Expires, b.ChangeLapses(was.Ticket(id)))
		for _, t := range order.Tickets {
			b.Tickets.AwaitChange(t.Replaces, order.ID)
		}
		if order.Total == 0 {
			b.Paid(order, office.Till(r.Caller))
		} else {
			b.Notify(order, notice.Held, order.Total, order.Tickets)
		}
		return nil
	})
}

// QuoteChange returns what Change would cost now, and changes nothing.
func (d *Desk) QuoteChange(ctx context.Context, caller account.Caller, id ticket.ID, request *ChangeRequest) (ChangeTerms, error) {
	c, err := d.newChange(ctx, caller, id, request)
	if err != nil {
		return ChangeTerms{}, err
	}
	return office.Do(ctx, d.office, id.Slot(), c.load, func(b *office.Batch) (ChangeTerms, error) {
		p, terms, err := c.plan(b, &office.Visitor{}, &orderpool.Order{Channel: office.Channel(caller.Role)})
		if err != nil {
			return terms, err
		}
		// A quote is free, so it tells a passenger only of journeys that they bought themselves.
		if found := b.Clash(b.Orders.Order(id.Order()).Owner, p.Tickets); found.Person != "" && (!found.Secret || caller.Role == account.Window) {
			return terms, office.ErrClash
		}
		return terms, nil
	})
}

func (d *Desk) newChange(ctx context.Context, caller account.Caller, id ticket.ID, r *ChangeRequest) (*change, error) {
	order, err := d.orders.Order(ctx, id.Order())
	if err != nil {
		return nil, err
	}
	t, err := office.VisibleTicket(caller, order, id)
	if err != nil {
		return nil, err
	}
	c, from, to := &change{caller: caller, old: id}, t.From, t.To
	if run := d.remaining.Run(t.Run); run != nil {
		from, to = run.Train.PresentName(from), run.Train.PresentName(to)
	}
	for _, old := range []*orderpool.Ticket{t, order.LapChild(t)} {
		if old == nil || c.invalid != nil {
			break
		}
		wanted := office.TicketRequest{
			Run: r.Run, Train: r.Train, Date: r.Date, From: cmp.Or(r.From, from), To: cmp.Or(r.To, to), Class: cmp.Or(r.Class, t.Class),
			Passenger: old.Passenger, Fare: old.Fare, Place: r.Place,
		}
		it := office.Item{Replaces: old.ID}
		if c.invalid = d.checkChanged(&it, &wanted); c.invalid == nil {
			c.items = append(c.items, it)
		}
	}
	return c, nil
}

// checkChanged checks the item of a passenger who may outgrow their fare before the new date.
func (d *Desk) checkChanged(it *office.Item, wanted *office.TicketRequest) error {
	err := d.office.Check(it, wanted)
	switch {
	case fault.FieldOf(err) != "fare":
		return err
	case wanted.Fare == rules.Lap:
		return fault.New(fault.NotChangeable, "by that date the lap child needs a seat: refund their ticket first, and buy them another").Because(fault.LapOutgrown)
	}
	wanted.Fare = rules.Adult
	return d.office.Check(it, wanted)
}

func (c *change) load(b *office.Batch) {
	b.WantWhole(c.old.Order())
	b.WantItems(c.items)
}

func (c *change) plan(b *office.Batch, v *office.Visitor, order *orderpool.Order) (*office.Plan, ChangeTerms, error) {
	was, old, err := b.Surrender(c.caller, c.old, fault.NotChangeable)
	if err == nil {
		err = cmp.Or(changeable(b, c.caller, old), c.invalid)
	}
	if err == nil {
		err = redirectable(b, old, c.items[0].To)
	}
	if err != nil {
		return nil, ChangeTerms{}, err
	}
	items := c.items
	if was.LapChild(old) == nil {
		items = items[:1]
	}
	order.Kind = orderpool.Change
	if err := b.Admit(v, order, len(items)); err != nil {
		return nil, ChangeTerms{}, err
	}
	p, err := b.PlanSale(order, items)
	if err != nil {
		return nil, ChangeTerms{}, err
	}
	if p.Currency() != was.Currency {
		return nil, ChangeTerms{}, fault.New(fault.NotChangeable, "that train is priced in another currency").Because(fault.MixedCurrency)
	}
	t, left, terms := &p.Tickets[0], old.Departs.Sub(b.Now), b.Terms(old.Run, was.Currency)
	t.ChangeFee = terms.ChangeFee(pricing.Trip{Fare: old.Price, Departs: old.Departs.Time}, pricing.Trip{Fare: t.Price, Departs: t.Departs.Time}, b.Now)
	t.RefundFloor, t.NoRefund = terms.FloorAfterChange(left), left < 0
	due := t.Price + t.ChangeFee - old.Price
	return p, ChangeTerms{t.Price, t.ChangeFee, max(due, 0), max(-due, 0), was.Currency}, nil
}

// changeable says why a caller cannot change a ticket now. Nothing records who has boarded,
// so after departure only a clerk, who sees the passenger, can tell that the train was missed.
func changeable(b *office.Batch, c account.Caller, old *orderpool.Ticket) error {
	switch departed := b.Now.After(old.Departs.Time); {
	case old.Lap != "":
		return fault.New(fault.NotChangeable, "a lap child's ticket changes with their adult's").Because(fault.LapTicket)
	case old.Replaces != "":
		return fault.New(fault.NotChangeable, "a ticket can be changed once").Because(fault.ChangedOnce)
	case departed && !b.Now.Before(b.ChangeLapses(old)):
		return fault.New(fault.NotChangeable, "a ticket cannot be changed once its ride, or its day of departure, has ended").Because(fault.TooLateToChange)
	case departed && c.Role != account.Window:
		return fault.New(fault.NotChangeable, "the train has left: only a window can change the ticket now").Because(fault.OnlyAtWindow)
	}
	return nil
}

// redirectable says why a ticket cannot be changed for a ride to a station.
func redirectable(b *office.Batch, old *orderpool.Ticket, to string) error {
	warning, was := b.Rules.Change.Destination, b.Seats.Run(old.Run).Train.PresentName(old.To)
	if warning > 0 && old.Departs.Sub(b.Now) < warning && !sameCity(b.Dictionary(), was, to) {
		return fault.New(fault.NotChangeable, "a new destination needs %g hours' notice", warning.Hours()).Because(fault.DestinationFixed, "hours", warning.Hours())
	}
	return nil
}

func sameCity(d *dictionary.Dictionary, a, b string) bool {
	if a == b || d == nil {
		return a == b
	}
	first, second := d.Station(a), d.Station(b)
	return first != nil && second != nil && first.City != "" && first.City == second.City
}
