// Package waitlist is the desk that takes requests to wait for places. The office serves them as places come free.
package waitlist

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/outside/notice"
	"railpool/internal/people/account"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
)

// Desk takes waitlist requests.
type Desk struct {
	office *office.Office
	orders *orderpool.Pool
	rules  *rules.Rules
}

// New returns the desk.
func New(o *office.Office, orders *orderpool.Pool, r *rules.Rules) *Desk { return &Desk{o, orders, r} }

// Request asks for places on any one of several trains, as they come free.
type Request struct {
	From       string
	To         string
	Passengers []orderpool.Rider
	Choices    []Choice
	Deadline   time.Time // when to give up; by default shortly before the last choice leaves
	Expected   office.Expected
	Reference  string
}

// Choice is one train, date and class that would do.
type Choice struct {
	Run   inventory.RunID // as a search gives it. Without it, train and date must name one run
	Train string
	Date  string
	Class string
}

// Wait makes an order that prepays the dearest choice. Paying it joins the queues.
func (d *Desk) Wait(ctx context.Context, r office.Request, request *Request) (*orderpool.Order, error) {
	choices, invalid := d.waitChoices(request)
	return d.office.Place(ctx, r, inventory.Slot(r.ID), office.PeopleOf(choices...), wantChoices(choices), func(b *office.Batch, v *office.Visitor, order *orderpool.Order) error {
		order.Kind, order.Reference = orderpool.Waitlist, request.Reference
		if err := cmp.Or(invalid, office.CheckReference(request.Reference), b.Admit(v, order, 0)); err != nil {
			return err
		}
		plans, err := planWait(b, order, choices, request)
		if err == nil {
			err = request.Expected.Check(order.Total, 0, order.Currency)
		}
		if err == nil {
			err = b.RefuseClash(v, b.ClashOfAll(order.Owner, plans))
		}
		if err != nil {
			return err
		}
		order.Expires = rules.Earliest(b.Now.Add(b.Rules.Order.Hold), order.Wait.Deadline)
		b.Place(order)
		b.Notify(order, notice.Held, order.Total, nil)
		return nil
	})
}

// QuoteWait returns what Wait would ask to be prepaid now.
func (d *Desk) QuoteWait(ctx context.Context, c account.Caller, request *Request) (office.Quote, error) {
	choices, err := d.waitChoices(request)
	if err != nil {
		return office.Quote{}, err
	}
	return office.Do(ctx, d.office, inventory.Slot(c.ID), wantChoices(choices), func(b *office.Batch) (office.Quote, error) {
		order := office.Imagined(c)
		_, err := planWait(b, order, choices, request)
		return office.Quote{Total: order.Total, Currency: order.Currency}, err
	})
}

func wantChoices(choices [][]office.Item) func(*office.Batch) {
	return func(b *office.Batch) {
		for _, items := range choices {
			b.WantItems(items)
		}
	}
}

// waitChoices returns the party's items for each choice.
func (d *Desk) waitChoices(r *Request) ([][]office.Item, error) {
	limits := &d.rules.Waitlist
	if len(r.Passengers) == 0 || len(r.Passengers) > d.rules.Order.Tickets {
		return nil, fault.Field("passengers", "must list 1 to %d passengers", d.rules.Order.Tickets)
	}
	if len(r.Choices) == 0 || len(r.Choices) > limits.Choices {
		return nil, fault.Field("choices", "must list 1 to %d choices", limits.Choices).Because(fault.TooManyChoices, "most", limits.Choices)
	}
	var choices [][]office.Item
	dates := map[string]bool{}
	for i, c := range r.Choices {
		items := make([]office.Item, len(r.Passengers))
		for j, p := range r.Passengers {
			items[j].List, items[j].Index = "choices", i
			wanted := office.TicketRequest{Run: c.Run, Train: c.Train, Date: c.Date, From: r.From, To: r.To, Class: c.Class, Passenger: p.Passenger, Fare: p.Fare, Assistance: p.Assistance}
			if err := d.office.Check(&items[j], &wanted); err != nil {
				return nil, blameInWait(&items[j], j, err)
			}
		}
		if dates[items[0].Date] = true; len(dates) > limits.Dates {
			return nil, fault.Field("choices", "may span %d dates", limits.Dates).Because(fault.TooManyDates, "most", limits.Dates)
		}
		if !slices.ContainsFunc(choices, func(other []office.Item) bool { return other[0].Choice == items[0].Choice }) {
			choices = append(choices, items)
		}
	}
	return choices, nil
}

// blameInWait is Item.Blame for a waitlist request, which has the parts of one ticket in three places.
func blameInWait(it *office.Item, passenger int, err error) error {
	switch field := fault.FieldOf(err); {
	case field == "from" || field == "to":
		return err
	case field == "fare" || field == "assistance" || strings.HasPrefix(field, "passenger."):
		return fault.Rename(err, fmt.Sprintf("passengers[%d].%s", passenger, strings.TrimPrefix(field, "passenger.")))
	}
	return it.Blame(err)
}

// planWait gives an order its choices, deadline and prepayment, and returns a drafted plan for each choice.
func planWait(b *office.Batch, order *orderpool.Order, choices [][]office.Item, request *Request) (plans []*office.Plan, err error) {
	order.Wait = &orderpool.Wait{Automatic: request.Deadline.IsZero()}
	for _, items := range choices {
		if err := b.OnSale(&items[0], order.Channel); err != nil {
			return nil, err
		}
		p, err := b.Draft(order, items)
		if err == nil {
			err = b.Eligible(order, p)
		}
		if err != nil {
			return nil, err
		}
		if order.Currency != "" && order.Currency != p.Currency() {
			return nil, items[0].Blame(fault.Field("train", "%s is priced in another currency: wait for it on its own", items[0].Train).Because(fault.MixedCurrency))
		}
		choice := items[0].Choice
		choice.Quoted = b.AtMost(p)
		order.Total, order.Currency = max(order.Total, choice.Quoted), p.Currency()
		order.Wait.Choices, plans = append(order.Wait.Choices, choice), append(plans, p)
	}
	if order.Wait.Deadline = b.LastChance(order); !order.Wait.Automatic {
		order.Wait.Deadline = rules.Earliest(order.Wait.Deadline, request.Deadline.Truncate(time.Second))
	}
	if !order.Wait.Deadline.After(b.Now) {
		return nil, fault.Field("deadline", "has passed").Because(fault.TooLateToWait)
	}
	for i, it := range choices[0] {
		order.Wait.Passengers = append(order.Wait.Passengers, orderpool.Rider{Passenger: it.Passenger, Fare: request.Passengers[i].Fare, Assistance: request.Passengers[i].Assistance})
	}
	return plans, nil
}

// Position returns a waiting order's best place in any of its queues, from 1, and otherwise 0.
func (d *Desk) Position(ctx context.Context, c account.Caller, id ticket.OrderID) (*orderpool.Order, int, error) {
	order, err := d.office.Find(ctx, c, id)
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
		position, err := d.orders.Position(ctx, choice)
		if err != nil {
			return nil, 0, err
		}
		if best == 0 || position < best {
			best = position
		}
	}
	return order, best, nil
}
