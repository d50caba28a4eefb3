package booking

import (
	"cmp"
	"context"

	"railpool/dictionary"
	"railpool/internal/account"
	"railpool/internal/fault"
	"railpool/internal/money"
	"railpool/internal/notice"
	"railpool/internal/rules"
	"railpool/internal/ticket"
	"railpool/orderpool"
	"railpool/pickuppool"
	"railpool/seatpool"
)

// ChangeRequest names the ride that is to replace a ticket's.
type ChangeRequest struct {
	Train string         `json:"train" example:"G1013"`
	Date  string         `json:"date" format:"date"`
	From  string         `json:"from,omitempty" doc:"As before, if left out; so too to and class"`
	To    string         `json:"to,omitempty"`
	Class string         `json:"class,omitempty"`
	Place *seatpool.Wish `json:"place,omitempty"`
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
	return o.place(ctx, r, []any{id, request}, id.Slot(), c.load, func(b *batch, order *orderpool.Order) error {
		p, terms, err := c.plan(b, order)
		if err != nil {
			return err
		}
		was := b.orders.Order(id.Order())
		order.Owner, order.Contact, order.Total = was.Owner, was.Contact, terms.Due
		b.holdUnpaid(order, p)
		// The fee depends on whether the old train has left, so the hold cannot outlast that.
		until := was.Ticket(id).Departs.Time
		if !b.now.Before(until) {
			until = rules.ChangeDeadline(until)
		}
		order.Expires = rules.Earliest(order.Expires, until)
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
		_, terms, err := c.plan(b, &orderpool.Order{Channel: Channel(caller.Role)})
		return terms, err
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
	c := &change{caller: caller, old: id}
	for _, old := range []*orderpool.Ticket{t, order.LapChild(t)} {
		if old == nil || c.invalid != nil {
			break
		}
		wanted := TicketRequest{
			Train: r.Train, Date: r.Date, From: cmp.Or(r.From, t.From), To: cmp.Or(r.To, t.To), Class: cmp.Or(r.Class, t.Class),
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

func (c *change) plan(b *batch, order *orderpool.Order) (*plan, ChangeTerms, error) {
	was, old, err := b.surrender(c.caller, c.old, fault.NotChangeable)
	if err = cmp.Or(err, c.invalid); err == nil {
		err = b.changeable(old, c.items[0].To)
	}
	if err != nil {
		return nil, ChangeTerms{}, err
	}
	items := c.items
	if was.LapChild(old) == nil {
		items = items[:1]
	}
	order.Kind = orderpool.Change
	p, err := b.admit(order, items)
	if err != nil {
		return nil, ChangeTerms{}, err
	}
	if p.currency() != was.Currency {
		return nil, ChangeTerms{}, fault.New(fault.NotChangeable, "that train is priced in another currency")
	}
	t, left := &p.tickets[0], old.Departs.Sub(b.now)
	t.ChangeFee = b.Rules.ChangeFee(rules.Trip{Fare: old.Price, Departs: old.Departs.Time}, rules.Trip{Fare: t.Price, Departs: t.Departs.Time}, b.now)
	t.RefundFloor, t.NoRefund = b.Rules.FloorAfterChange(left), left < 0
	due := t.Price + t.ChangeFee - old.Price
	return p, ChangeTerms{t.Price, t.ChangeFee, max(due, 0), max(-due, 0), was.Currency}, nil
}

// changeable says why a ticket cannot be changed for a ride to a station.
func (b *batch) changeable(old *orderpool.Ticket, to string) error {
	switch {
	case old.Lap != "":
		return fault.New(fault.NotChangeable, "a lap child's ticket changes with their adult's")
	case old.Replaces != "":
		return fault.New(fault.NotChangeable, "a ticket can be changed once")
	case !b.now.Before(rules.ChangeDeadline(old.Departs.Time)):
		return fault.New(fault.NotChangeable, "a ticket can be changed until the end of its day of departure")
	case old.Departs.Sub(b.now) < b.Rules.Change.Destination && b.Rules.Change.Destination > 0 && !sameCity(b.Remaining.Dictionary(), old.To, to):
		return fault.New(fault.NotChangeable, "a new destination needs %g hours' notice", b.Rules.Change.Destination.Hours())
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
