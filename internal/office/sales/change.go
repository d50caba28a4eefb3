package sales

import (
	"cmp"
	"context"
	"slices"

	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/outside/notice"
	"railpool/internal/people/account"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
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
	With  []Companion

	Expected office.Expected
}

// Companion is another ticket of the same order and ride, which is changed together with the first.
type Companion struct {
	Ticket ticket.ID
	Place  seatpool.Wish
}

// ChangeTerms is what a change comes to. At most one of Due and Refunded is above zero.
type ChangeTerms struct {
	Price    money.Amount // of the new tickets
	Fee      money.Amount
	Due      money.Amount
	Refunded money.Amount
	Currency string
	Returns  []orderpool.Share
	Tickets  []orderpool.Ticket
}

// change is a ChangeRequest on its way through the pipeline.
type change struct {
	caller  account.Caller
	old     []ticket.ID
	items   []office.Item // each passenger's, followed by that of any child on their lap
	invalid error
}

// Change holds new places for the passengers of some tickets. The old ones stay theirs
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
		order.Agency, order.Reference = was.Agency, was.Reference
		if err := b.Accept(v, order, p, request.Expected.Check(terms.Due, terms.Refunded, terms.Currency)); err != nil {
			return err
		}
		b.HoldUnpaid(order, p)
		order.Expires = rules.Earliest(order.Expires, b.Standing(was.Ticket(id)).ChangeLapses())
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
		p, terms, err := c.plan(b, &office.Visitor{}, office.Imagined(caller))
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
	first, err := office.VisibleTicket(caller, order, id)
	if err != nil {
		return nil, err
	}
	c, from, to := &change{caller: caller}, first.From, first.To
	if run := d.remaining.Run(first.Run); run != nil {
		from, to = run.Train.PresentName(from), run.Train.PresentName(to)
	}
	for _, member := range append([]Companion{{id, r.Place}}, r.With...) {
		t := order.Ticket(member.Ticket)
		if t == nil || t.Run != first.Run || t.From != first.From || t.To != first.To || slices.Contains(c.old, t.ID) {
			return nil, fault.Field("with", "must name other tickets of the same order and ride, each once").Because(fault.NotOneParty)
		}
		c.old = append(c.old, t.ID)
		wanted := office.TicketRequest{
			Run: r.Run, Train: r.Train, Date: r.Date, From: cmp.Or(r.From, from), To: cmp.Or(r.To, to), Class: cmp.Or(r.Class, t.OwnClass()), Place: member.Place,
		}
		for _, old := range []*orderpool.Ticket{t, order.LapChild(t)} {
			if old != nil && c.invalid == nil {
				it := office.Item{Replaces: old.ID, Habit: old.Level}
				wanted.Passenger, wanted.Fare, wanted.Assistance = old.Passenger, old.Fare, old.Assistance
				if wanted.Place = member.Place; wanted.Place == (seatpool.Wish{}) {
					wanted.Place.Access = old.Access
				}
				c.invalid = d.checkChanged(&it, &wanted)
				c.items = append(c.items, it)
			}
		}
	}
	if c.invalid != nil {
		c.items = nil
	}
	return c, nil
}

// checkChanged checks the item of a passenger who may outgrow their fare before the new date.
func (d *Desk) checkChanged(it *office.Item, wanted *office.TicketRequest) error {
	err := d.office.Check(it, wanted)
	if err == nil && wanted.Fare == rules.Lap && it.Fare() != rules.Lap {
		return fault.New(fault.NotChangeable, "by that date the lap child needs a seat: refund their ticket first, and buy them another").Because(fault.LapOutgrown)
	}
	return err
}

func (c *change) load(b *office.Batch) {
	b.WantWhole(c.old[0].Order())
	b.WantItems(c.items)
}

func (c *change) plan(b *office.Batch, v *office.Visitor, order *orderpool.Order) (_ *office.Plan, none ChangeTerms, err error) {
	was := b.Orders.Order(c.old[0].Order())
	if was == nil {
		return nil, none, office.ErrNoTicket
	}
	for _, id := range c.old {
		err = cmp.Or(err, b.Standing(was.Ticket(id)).Changeable(c.caller))
	}
	if err == nil && b.ChargedBack(was) {
		err = fault.New(fault.NotChangeable, "the payer's bank has taken back what was paid for the ticket").Because(fault.Disputed)
	}
	if err = cmp.Or(err, c.invalid); err != nil {
		return nil, none, err
	}
	for _, id := range c.old {
		if err := redirectable(b, was.Ticket(id), c.items[0].To); err != nil {
			return nil, none, err
		}
	}
	// A lap child's ticket may have been refunded since the request was read.
	items := slices.DeleteFunc(slices.Clone(c.items), func(it office.Item) bool { return !was.Ticket(it.Replaces).Live() })
	if slices.ContainsFunc(items, func(it office.Item) bool { return it.Passenger != was.Ticket(it.Replaces).Passenger }) {
		return nil, none, fault.New(fault.Conflict, "the ticket's passenger has just been corrected; ask again")
	}
	for i := range items {
		items[i].Excused = b.Standing(was.Ticket(items[i].Replaces)).Entitled()
	}
	order.Kind = orderpool.Change
	if err := b.Admit(v, order, len(items)); err != nil {
		return nil, none, err
	}
	p, err := b.PlanSale(order, items)
	if err != nil {
		return nil, none, err
	}
	if p.Currency() != was.Currency {
		return nil, none, fault.New(fault.NotChangeable, "that train is priced in another currency").Because(fault.MixedCurrency)
	}
	return p, charge(b, was, p), nil
}
