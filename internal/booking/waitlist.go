package booking

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"railpool/dictionary"
	"railpool/internal/account"
	"railpool/internal/fault"
	"railpool/internal/inventory"
	"railpool/internal/money"
	"railpool/internal/notice"
	"railpool/internal/rules"
	"railpool/internal/ticket"
	"railpool/orderpool"
)

// WaitRequest asks for places on any one of several trains, as they come free.
type WaitRequest struct {
	From       string            `json:"from"`
	To         string            `json:"to"`
	Passengers []orderpool.Rider `json:"passengers" minItems:"1" maxItems:"9"`
	Choices    []WaitChoice      `json:"choices" minItems:"1"`
	Deadline   time.Time         `json:"deadline,omitzero" required:"false" doc:"When to give up; by default shortly before the last choice leaves"`
}

// WaitChoice is one train, date and class that would do.
type WaitChoice struct {
	Train string `json:"train"`
	Date  string `json:"date" format:"date"`
	Class string `json:"class"`
}

// Wait makes an order that prepays the dearest choice. Paying it joins the queues.
func (o *Office) Wait(ctx context.Context, r Request, request *WaitRequest) (*orderpool.Order, error) {
	choices, invalid := o.waitChoices(request)
	return o.place(ctx, r, request, inventory.Slot(r.ID), func(b *batch) {
		for _, items := range choices {
			b.wantItems(items)
		}
	}, func(b *batch, order *orderpool.Order) error {
		if invalid != nil {
			return invalid
		}
		return b.wait(order, choices, request)
	})
}

// waitChoices returns the party's items for each choice.
func (o *Office) waitChoices(r *WaitRequest) ([][]item, error) {
	limits := &o.Rules.Waitlist
	if len(r.Passengers) == 0 || len(r.Passengers) > o.Rules.Order.Tickets {
		return nil, fault.Field("passengers", "must list 1 to %d passengers", o.Rules.Order.Tickets)
	}
	if len(r.Choices) == 0 || len(r.Choices) > limits.Choices {
		return nil, fault.Field("choices", "must list 1 to %d choices", limits.Choices)
	}
	var choices [][]item
	dates := map[string]bool{}
	for i, c := range r.Choices {
		if dates[c.Date] = true; len(dates) > limits.Dates {
			return nil, fault.Field("choices", "may span %d dates", limits.Dates)
		}
		items := make([]item, len(r.Passengers))
		for j, p := range r.Passengers {
			items[j].list, items[j].index = "choices", i
			wanted := TicketRequest{Train: c.Train, Date: c.Date, From: r.From, To: r.To, Class: c.Class, Passenger: p.Passenger, Fare: p.Fare}
			if err := o.check(&items[j], &wanted); err != nil {
				return nil, items[j].blameInWait(j, err)
			}
		}
		if !slices.ContainsFunc(choices, func(other []item) bool { return other[0].Choice == items[0].Choice }) {
			choices = append(choices, items)
		}
	}
	return choices, nil
}

// blameInWait is blame for a waitlist request, which has the parts of one ticket in three places.
func (it *item) blameInWait(passenger int, err error) error {
	switch field := fault.FieldOf(err); {
	case field == "from" || field == "to":
		return err
	case field == "fare" || strings.HasPrefix(field, "passenger."):
		return fault.Rename(err, fmt.Sprintf("passengers[%d].%s", passenger, strings.TrimPrefix(field, "passenger.")))
	}
	return it.blame(err)
}

func (b *batch) wait(order *orderpool.Order, choices [][]item, request *WaitRequest) error {
	order.Kind, order.Wait = orderpool.Waitlist, &orderpool.Wait{}
	if err := b.orders.Admit(order, 0, b.Rules, dictionary.DateOf(b.now)); err != nil {
		return err
	}
	possible := false
	for _, items := range choices {
		if err := b.onSale(&items[0], order.Channel); err != nil {
			return err
		}
		p, err := b.draft(order, items)
		if err != nil {
			return err
		}
		if order.Currency != "" && order.Currency != p.currency() {
			return items[0].blame(fault.Field("train", "%s is priced in another currency: wait for it on its own", items[0].Train))
		}
		possible = possible || !b.Rules.Order.RealName || !b.clash(p.tickets)
		order.Total, order.Currency = max(order.Total, b.mostFor(p)), p.currency()
		order.Wait.Choices = append(order.Wait.Choices, items[0].Choice)
		if last := p.tickets[0].Departs.Add(-b.Rules.Waitlist.Cutoff); last.After(order.Wait.Deadline) {
			order.Wait.Deadline = last
		}
	}
	if !possible {
		return errClash
	}
	if !request.Deadline.IsZero() {
		order.Wait.Deadline = rules.Earliest(order.Wait.Deadline, request.Deadline.Truncate(time.Second))
	}
	if !order.Wait.Deadline.After(b.now) {
		return fault.Field("deadline", "has passed")
	}
	for i, it := range choices[0] {
		order.Wait.Passengers = append(order.Wait.Passengers, orderpool.Rider{Passenger: it.passenger, Fare: request.Passengers[i].Fare})
	}
	order.Expires = rules.Earliest(b.now.Add(b.Rules.Order.Hold), order.Wait.Deadline)
	b.orders.Place(order)
	b.notify(order, notice.Held, order.Total, nil)
	return nil
}

// mostFor returns the most that a drafted plan of one party could cost.
func (b *batch) mostFor(p *plan) (most money.Amount) {
	party := p.parties[0]
	for _, t := range p.tickets {
		most += b.Rules.Fare.Price(dearest(party.Run, party.Class, party.Ride), t.Fare)
	}
	return most
}

// Position returns a waiting order's best place in any of its queues, from 1, and otherwise 0.
func (o *Office) Position(ctx context.Context, c account.Caller, id ticket.OrderID) (*orderpool.Order, int, error) {
	order, err := o.Find(ctx, c, id)
	if err != nil {
		return nil, 0, err
	}
	if order.Kind != orderpool.Waitlist {
		return nil, 0, fault.New(fault.NotFound, "the order is not a waitlist request")
	}
	best := 0
	for _, choice := range order.Wait.Choices {
		if choice.Turn == 0 || best == 1 {
			continue
		}
		position, err := o.Orders.Position(ctx, choice)
		if err != nil {
			return nil, 0, err
		}
		if best == 0 || position < best {
			best = position
		}
	}
	return order, best, nil
}
