package office

import (
	"slices"
	"strings"

	"golang.org/x/text/width"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
	"railpool/internal/rail/pricing"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
)

// Quote returns what a fare type pays for a place now, and whether the place is sold. Searches use the same price list.
func (b *Batch) Quote(run *inventory.Run, ride inventory.Ride, class, level int, fare rules.FareType) (pricing.Quote, bool) {
	var applying []*pricing.Rule
	if len(b.prices.Rules) > 0 {
		applying = b.prices.Applying(nil, new(pricing.SaleAt(b.Now, run, ride, class)))
	}
	return pricing.On(b.Rules, run.Train).Quote(pricing.Place{Train: run.Train, Ride: ride, Class: class, Level: level}, applying, fare)
}

// Dearest is Quote's price for the level of a class that costs the most.
func (b *Batch) Dearest(run *inventory.Run, ride inventory.Ride, class int, fare rules.FareType) (most money.Amount) {
	for level := range run.Class(class).Levels {
		if q, sold := b.Quote(run, ride, class, level, fare); sold {
			most = max(most, q.Price)
		}
	}
	return most
}

// AtMost returns what a draft's tickets could cost now, whichever places they get.
func (b *Batch) AtMost(p *Plan) (total money.Amount) {
	for i, party := range p.parties {
		for _, member := range p.members[i] {
			total += b.Dearest(party.Run, p.Tickets[member].Ride(), party.Class, p.Tickets[member].Fare)
		}
	}
	return total
}

// Discount gives a sale's tickets what a promotion code takes off, and then any return discount. That one comes last, since it can be taken back.
func (b *Batch) Discount(order *orderpool.Order, p *Plan, code string) error {
	if code != "" {
		if err := b.promote(order, p, code); err != nil {
			return err
		}
	}
	for i := 0; i < len(p.Tickets) && b.prices.Return > 0; i++ {
		back := &p.Tickets[i]
		at := slices.IndexFunc(p.Tickets, func(out orderpool.Ticket) bool { return out.Back == "" && b.returns(&out, back) })
		if at >= 0 && back.Back == "" {
			b.Terms(back.Run, "").Discount(&back.Quote, b.prices.Return, 0, pricing.ByReturn, "")
			p.Tickets[at].Back = back.ID
		}
	}
	return nil
}

func (b *Batch) promote(order *orderpool.Order, p *Plan, code string) error {
	promotion := b.Orders.Promotion(code)
	if err := promotion.Usable(dictionary.DateOf(b.Now)); err != nil {
		return err
	}
	for i, party := range p.parties {
		for _, member := range p.members[i] {
			t := &p.Tickets[member]
			if promotion.Covers(new(pricing.SaleAt(b.Now, party.Run, t.Ride(), party.Class))) && promotion.Currency == party.Run.Currency {
				b.Terms(t.Run, "").Discount(&t.Quote, promotion.Percent, promotion.Amount, pricing.ByPromotion, code)
				order.Promotion = code
			}
		}
	}
	if order.Promotion == "" {
		return fault.New(fault.PromotionRefused, "the promotion is for other trains, classes or dates").Because(fault.PromotionNotForThis)
	}
	return nil
}

// returns reports whether one ticket is the way back from another, which is not itself a way back.
func (b *Batch) returns(out, back *orderpool.Ticket) bool {
	same := func(a, c string) bool { return a == c || b.Dictionary().SameCity(a, c) }
	return (out.Is(&back.Details) || out.Unnamed() && back.Unnamed()) && out.Lap == "" && back.Lap == "" && out.Off(pricing.ByReturn) == 0 &&
		back.Departs.After(out.Departs.Time) && !same(out.From, out.To) && same(out.From, back.To) && same(out.To, back.From)
}

// latest returns a ticket, or whichever has replaced it, with its order.
func (b *Batch) latest(id ticket.ID) (order *orderpool.Order, t *orderpool.Ticket) {
	for id != "" {
		order = b.Orders.Order(id.Order())
		if t = order.Ticket(id); t == nil {
			break
		}
		id = t.ReplacedBy
	}
	return order, t
}

// Clawback returns the discount that the way back would lose if a passenger refunded a ticket for the way out.
func (b *Batch) Clawback(out *orderpool.Ticket) money.Amount {
	if _, back := b.latest(out.Back); back != nil && back.State == orderpool.Issued {
		return back.Off(pricing.ByReturn)
	}
	return 0
}

// NoteClawback records that a way back's discount has been kept from the refund of its way out.
func (b *Batch) NoteClawback(out *orderpool.Ticket, amount money.Amount) {
	if order, back := b.latest(out.Back); amount > 0 {
		back.Repaid, out.Clawed = out.ID, amount
		b.Orders.Save(order)
	}
}

// Clawed returns the ticket from whose refund a way back's discount was kept, with its order, or nil. That money goes back with the way back's own.
func (b *Batch) Clawed(back *orderpool.Ticket) (*orderpool.Order, *orderpool.Ticket) {
	if order, out := b.latest(back.Repaid); out != nil && out.Clawed > 0 {
		return order, out
	}
	return nil, nil
}

// PromotionCode returns the one spelling of a code as it was typed.
func PromotionCode(typed string) string {
	return strings.ToUpper(strings.TrimSpace(width.Fold.String(typed)))
}
