package booking

import (
	"cmp"
	"context"
	"time"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/outside/notice"
	"railpool/internal/people/account"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
	"railpool/internal/rail/pricing"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
	"railpool/pickuppool"
	"railpool/seatpool"
)

// ChangeRequest names the ride that is to replace a ticket's.
type ChangeRequest struct {
	Run   inventory.RunID `json:"run,omitempty" doc:"As a search gives it. Without it, train and date must name one run"`
	Train string          `json:"train,omitempty" example:"G1013"`
	Date  string          `json:"date,omitempty" format:"date"`
	From  string          `json:"from,omitempty" doc:"As before, if left out; so too to and class"`
	To    string          `json:"to,omitempty"`
	Class string          `json:"class,omitempty"`
	Place *seatpool.Wish  `json:"place,omitempty"`

	ExpectedTotal  *Expected `json:"expected_total,omitempty" doc:"Refuse with price_changed if anything else is due"`
	ExpectedRefund *Expected `json:"expected_refund,omitempty" doc:"Refuse with price_changed if anything else would come back"`
}

// ChangeTerms is what a change comes to. At most one of Due and Refunded is above zero.
type ChangeTerms struct {
	Price    money.Amount `json:"price" doc:"Of the new ticket"`
	Fee      money.Amount `json:"fee"`
	Due      money.Amount `json:"due"`
	Refunded money.Amount `json:"refunded"`
	Currency string       `json:"currency"`
}

// change is a ChangeRequest on its way through the pipeline.
type change struct {
	caller  account.Caller
	old     ticket.ID
	items   []item // the passenger's, then any lap child's
	invalid error
}

// Change holds a new place for a ticket's passenger. The old one stays theirs
// until the new order is paid, which is at once if nothing is due.
func (o *Office) Change(ctx context.Context, r Request, id ticket.ID, request *ChangeRequest) (*orderpool.Order, error) {
	c, err := o.newChange(ctx, r.Caller, id, request)
	if err != nil {
		return nil, err
	}
	return o.place(ctx, r, []any{id, request}, id.Slot(), nil, c.load, func(b *batch, v *visitor, order *orderpool.Order) error {
		p, terms, err := c.plan(b, v, order)
		if err != nil {
			return err
		}
		was := b.orders.Order(id.Order())
		order.Owner, order.Contact, order.Total = was.Owner, was.Contact, terms.Due
		if err := b.accept(v, order, p, agreed(request.ExpectedTotal, request.ExpectedRefund, terms.Due, terms.Refunded, terms.Currency)); err != nil {
			return err
		}
		b.holdUnpaid(order, p)
		order.Expires = rules.Earliest(order.Expires, b.changeLapses(was.Ticket(id)))
		for _, t := range order.Tickets {
			b.tickets.Update(t.Replaces, func(old *pickuppool.Ticket) { old.Changing = order.ID })
		}
		if order.Total == 0 {
			b.paid(order, till(r.Caller))
		} else {
			b.notify(order, notice.Held, order.Total, order.Tickets)
		}
		return nil
	})
}

// QuoteChange returns what Change would cost now, and changes nothing.
func (o *Office) QuoteChange(ctx context.Context, caller account.Caller, id ticket.ID, request *ChangeRequest) (ChangeTerms, error) {
	c, err := o.newChange(ctx, caller, id, request)
	if err != nil {
		return ChangeTerms{}, err
	}
	return do(ctx, o, id.Slot(), c.load, func(b *batch) (ChangeTerms, error) {
		p, terms, err := c.plan(b, &visitor{}, &orderpool.Order{Channel: Channel(caller.Role)})
		if err != nil {
			return terms, err
		}
		// A quote is free, so it tells a passenger only of journeys that they bought themselves.
		if found := b.clash(b.orders.Order(id.Order()).Owner, p.tickets); found.person != "" && (!found.secret || caller.Role == account.Window) {
			return terms, errClash
		}
		return terms, nil
	})
}

func (o *Office) newChange(ctx context.Context, caller account.Caller, id ticket.ID, r *ChangeRequest) (*change, error) {
	order, err := o.Orders.Order(ctx, id.Order())
	if err != nil {
		return nil, err
	}
	t, err := myTicket(caller, order, id)
	if err != nil {
		return nil, err
	}
	c, from, to := &change{caller: caller, old: id}, t.From, t.To
	if run := o.Remaining.Run(t.Run); run != nil {
		from, to = run.Train.PresentName(from), run.Train.PresentName(to)
	}
	for _, old := range []*orderpool.Ticket{t, order.LapChild(t)} {
		if old == nil || c.invalid != nil {
			break
		}
		wanted := TicketRequest{
			Run: r.Run, Train: r.Train, Date: r.Date, From: cmp.Or(r.From, from), To: cmp.Or(r.To, to), Class: cmp.Or(r.Class, t.Class),
			Passenger: old.Passenger, Fare: old.Fare, Place: r.Place,
		}
		it := item{replaces: old.ID}
		if c.invalid = o.checkChanged(&it, &wanted); c.invalid == nil {
			c.items = append(c.items, it)
		}
	}
	return c, nil
}

// checkChanged is check for a passenger who may outgrow their fare before the new date.
func (o *Office) checkChanged(it *item, wanted *TicketRequest) error {
	err := o.check(it, wanted)
	switch {
	case fault.FieldOf(err) != "fare":
		return err
	case wanted.Fare == rules.Lap:
		return fault.New(fault.NotChangeable, "by that date the lap child needs a seat: refund their ticket first, and buy them another")
	}
	wanted.Fare = rules.Adult
	return o.check(it, wanted)
}

func (c *change) load(b *batch) {
	b.wantWhole(c.old.Order())
	b.wantItems(c.items)
}

func (c *change) plan(b *batch, v *visitor, order *orderpool.Order) (*plan, ChangeTerms, error) {
	was, old, err := b.surrender(c.caller, c.old, fault.NotChangeable)
	if err == nil {
		err = cmp.Or(b.changeable(c.caller, old), c.invalid)
	}
	if err == nil {
		err = b.redirectable(old, c.items[0].To)
	}
	if err != nil {
		return nil, ChangeTerms{}, err
	}
	items := c.items
	if was.LapChild(old) == nil {
		items = items[:1]
	}
	order.Kind = orderpool.Change
	if err := b.admit(v, order, len(items)); err != nil {
		return nil, ChangeTerms{}, err
	}
	p, err := b.planSale(order, items)
	if err != nil {
		return nil, ChangeTerms{}, err
	}
	if p.currency() != was.Currency {
		return nil, ChangeTerms{}, fault.New(fault.NotChangeable, "that train is priced in another currency")
	}
	t, left, terms := &p.tickets[0], old.Departs.Sub(b.now), b.terms(old.Run, was.Currency)
	t.ChangeFee = terms.ChangeFee(pricing.Trip{Fare: old.Price, Departs: old.Departs.Time}, pricing.Trip{Fare: t.Price, Departs: t.Departs.Time}, b.now)
	t.RefundFloor, t.NoRefund = terms.FloorAfterChange(left), left < 0
	due := t.Price + t.ChangeFee - old.Price
	return p, ChangeTerms{t.Price, t.ChangeFee, max(due, 0), max(-due, 0), was.Currency}, nil
}

// changeable says why a caller cannot change a ticket now. Nothing records who has boarded,
// so after departure only a clerk, who sees the passenger, can tell that the train was missed.
func (b *batch) changeable(c account.Caller, old *orderpool.Ticket) error {
	switch departed := b.now.After(old.Departs.Time); {
	case old.Lap != "":
		return fault.New(fault.NotChangeable, "a lap child's ticket changes with their adult's")
	case old.Replaces != "":
		return fault.New(fault.NotChangeable, "a ticket can be changed once")
	case departed && !b.now.Before(b.changeLapses(old)):
		return fault.New(fault.NotChangeable, "a ticket cannot be changed once its ride, or its day of departure, has ended")
	case departed && c.Role != account.Window:
		return fault.New(fault.NotChangeable, "the train has left: only a window can change the ticket now")
	}
	return nil
}

// changeLapses returns when the present terms for changing a ticket end: at its departure, and after that at its deadline.
func (b *batch) changeLapses(old *orderpool.Ticket) time.Time {
	run := b.seats.Run(old.Run)
	if run == nil || !b.now.After(old.Departs.Time) {
		return old.Departs.Time
	}
	return rules.ChangeDeadline(old.Departs.In(run.Train.Calls[old.FromCall].Zone), old.Arrives.Time)
}

// redirectable says why a ticket cannot be changed for a ride to a station.
func (b *batch) redirectable(old *orderpool.Ticket, to string) error {
	warning, was := b.Rules.Change.Destination, b.seats.Run(old.Run).Train.PresentName(old.To)
	if warning > 0 && old.Departs.Sub(b.now) < warning && !sameCity(b.Remaining.Dictionary(), was, to) {
		return fault.New(fault.NotChangeable, "a new destination needs %g hours' notice", warning.Hours())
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

// replace completes a change that has been paid: the old ticket's money moves
// to the new order, which keeps the fee and gives back what is over.
func (b *batch) replace(order *orderpool.Order, till string) {
	t := &order.Tickets[0]
	was := b.orders.Order(t.Replaces.Order())
	old := was.Ticket(t.Replaces)
	b.release(was, old, orderpool.Changed)
	was.CarryTo(order, old.Price)
	b.orders.Keep(order, t.ChangeFee, orderpool.ForChange, b.now, till)
	b.issue(order)
	b.giveBack(order, old.Price+order.Total-t.Price-t.ChangeFee, orderpool.ForChange, till)
	b.notify(order, notice.Changed, order.Total, order.Tickets)
}
