package booking

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"railpool/internal/kit/fault"
	"railpool/internal/outside/notice"
	"railpool/internal/people/account"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
)

// WaitRequest asks for places on any one of several trains, as they come free.
type WaitRequest struct {
	From          string            `json:"from"`
	To            string            `json:"to"`
	Passengers    []orderpool.Rider `json:"passengers" minItems:"1" maxItems:"9"`
	Choices       []WaitChoice      `json:"choices" minItems:"1"`
	Deadline      time.Time         `json:"deadline,omitzero" required:"false" doc:"When to give up; by default shortly before the last choice leaves"`
	ExpectedTotal *Expected         `json:"expected_total,omitempty" doc:"Refuse with price_changed if the prepayment is anything else"`
}

// WaitChoice is one train, date and class that would do.
type WaitChoice struct {
	Run   inventory.RunID `json:"run,omitempty" doc:"As a search gives it. Without it, train and date must name one run"`
	Train string          `json:"train,omitempty"`
	Date  string          `json:"date,omitempty" format:"date"`
	Class string          `json:"class"`
}

// Wait makes an order that prepays the dearest choice. Paying it joins the queues.
func (o *Office) Wait(ctx context.Context, r Request, request *WaitRequest) (*orderpool.Order, error) {
	choices, invalid := o.waitChoices(request)
	return o.place(ctx, r, request, inventory.Slot(r.ID), peopleOf(choices...), wantChoices(choices), func(b *batch, v *visitor, order *orderpool.Order) error {
		order.Kind = orderpool.Waitlist
		if err := cmp.Or(invalid, b.admit(v, order, 0)); err != nil {
			return err
		}
		plans, err := b.planWait(order, choices, request)
		if err == nil {
			err = agreed(request.ExpectedTotal, nil, order.Total, 0, order.Currency)
		}
		if err == nil {
			err = b.refuseClash(v, b.clashOfAll(order.Owner, plans))
		}
		if err != nil {
			return err
		}
		order.Expires = rules.Earliest(b.now.Add(b.Rules.Order.Hold), order.Wait.Deadline)
		b.orders.Place(order)
		b.notify(order, notice.Held, order.Total, nil)
		return nil
	})
}

// QuoteWait returns what Wait would ask to be prepaid now.
func (o *Office) QuoteWait(ctx context.Context, c account.Caller, request *WaitRequest) (Quote, error) {
	choices, err := o.waitChoices(request)
	if err != nil {
		return Quote{}, err
	}
	return do(ctx, o, inventory.Slot(c.ID), wantChoices(choices), func(b *batch) (Quote, error) {
		order := &orderpool.Order{Channel: Channel(c.Role)}
		_, err := b.planWait(order, choices, request)
		return Quote{order.Total, order.Currency}, err
	})
}

func wantChoices(choices [][]item) func(*batch) {
	return func(b *batch) {
		for _, items := range choices {
			b.wantItems(items)
		}
	}
}

// clashOfAll returns a clash only if every plan has one.
func (b *batch) clashOfAll(owner string, plans []*plan) (all clash) {
	for _, p := range plans {
		found := b.clash(owner, p.tickets)
		if found.person == "" {
			return found
		}
		all = clash{found.person, all.secret || found.secret}
	}
	return all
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
		items := make([]item, len(r.Passengers))
		for j, p := range r.Passengers {
			items[j].list, items[j].index = "choices", i
			wanted := TicketRequest{Run: c.Run, Train: c.Train, Date: c.Date, From: r.From, To: r.To, Class: c.Class, Passenger: p.Passenger, Fare: p.Fare}
			if err := o.check(&items[j], &wanted); err != nil {
				return nil, items[j].blameInWait(j, err)
			}
		}
		if dates[items[0].Date] = true; len(dates) > limits.Dates {
			return nil, fault.Field("choices", "may span %d dates", limits.Dates)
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

// planWait gives an order its choices, deadline and prepayment, and returns a drafted plan for each choice.
func (b *batch) planWait(order *orderpool.Order, choices [][]item, request *WaitRequest) (plans []*plan, err error) {
	order.Wait = &orderpool.Wait{Automatic: request.Deadline.IsZero()}
	for _, items := range choices {
		if err := b.onSale(&items[0], order.Channel); err != nil {
			return nil, err
		}
		p, err := b.draft(order, items)
		if err != nil {
			return nil, err
		}
		if order.Currency != "" && order.Currency != p.currency() {
			return nil, items[0].blame(fault.Field("train", "%s is priced in another currency: wait for it on its own", items[0].Train))
		}
		choice := items[0].Choice
		choice.Quoted = b.mostFor(p)
		order.Total, order.Currency = max(order.Total, choice.Quoted), p.currency()
		order.Wait.Choices, plans = append(order.Wait.Choices, choice), append(plans, p)
	}
	if order.Wait.Deadline = b.lastChance(order); !order.Wait.Automatic {
		order.Wait.Deadline = rules.Earliest(order.Wait.Deadline, request.Deadline.Truncate(time.Second))
	}
	if !order.Wait.Deadline.After(b.now) {
		return nil, fault.Field("deadline", "has passed")
	}
	for i, it := range choices[0] {
		order.Wait.Passengers = append(order.Wait.Passengers, orderpool.Rider{Passenger: it.passenger, Fare: request.Passengers[i].Fare})
	}
	return plans, nil
}

// lastChance returns the last moment at which any of an order's choices could be served, or zero if none runs.
func (b *batch) lastChance(order *orderpool.Order) (last time.Time) {
	for _, c := range order.Wait.Choices {
		departs, runs := b.departure(c)
		if cutoff := departs.Add(-b.Rules.Waitlist.Cutoff); runs && cutoff.After(last) {
			last = cutoff
		}
	}
	return last
}

// departure returns when a choice leaves, unless its run no longer makes that ride.
func (b *batch) departure(c orderpool.Choice) (time.Time, bool) {
	run := b.seats.Run(c.Run)
	if run == nil || run.State == inventory.Cancelled || run.State == inventory.Withdrawn {
		return time.Time{}, false
	}
	ride, ok := (&item{Choice: c}).ride(run)
	return run.Departs(ride.From), ok
}

// mostFor returns the most that a drafted plan of one party could cost.
func (b *batch) mostFor(p *plan) (most money.Amount) {
	party := p.parties[0]
	terms := b.terms(party.Run.ID, party.Run.Currency)
	for _, t := range p.tickets {
		most += terms.Fare(dearest(party.Run, party.Class, party.Ride), t.Fare)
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
