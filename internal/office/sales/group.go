package sales

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/people/account"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/journal"
	"railpool/orderpool"
)

var groupName = regexp.MustCompile(`^\PC{1,100}$`)

func checkGroup(c account.Caller, name string) error {
	if !c.May(account.Groups) {
		return fault.New(fault.Forbidden, "only a window or an agency can order for a group").Because(fault.WrongRole)
	} else if !groupName.MatchString(name) {
		return fault.Field("group.name", "must be 1 to 100 printable characters")
	}
	return nil
}

// Member is somebody whom a group names.
type Member struct {
	Passenger identity.Passenger
	Ticket    ticket.ID // if it is "", they get an unnamed ticket on each of the group's rides
}

// Name gives a group's unnamed tickets their passengers: all of those listed, or none.
func (d *Desk) Name(ctx context.Context, r office.Request, id ticket.OrderID, members []Member) (_ *orderpool.Order, err error) {
	if len(members) == 0 || len(members) > rules.MaxGroup {
		return nil, fault.Field("passengers", "must list 1 to %d", rules.MaxGroup)
	}
	for i := range members {
		if members[i].Passenger, err = d.travellers.Passenger(members[i].Passenger); err != nil {
			return nil, blameMember(i, err)
		}
	}
	load := func(b *office.Batch) {
		b.WantWhole(id)
		for i := range members {
			b.WantJourneys(d.travellers.Person(members[i].Passenger.Document))
		}
	}
	_, err = office.Once(ctx, d.office, r, []any{"name", id, members}, office.OrderSlot(id), load, func(b *office.Batch) (none struct{}, _ error) {
		order := b.Orders.Order(id)
		if err := office.Visible(r.Caller, order); err != nil {
			return none, err
		}
		return none, name(b, order, members)
	})
	if err != nil {
		return nil, err
	}
	return d.office.Find(ctx, r.Caller, id)
}

// blameMember has a refusal say who it is about.
func blameMember(i int, err error) error {
	refusal, _ := errors.AsType[*fault.Error](err)
	blamed := *refusal
	blamed.Field = strings.TrimSuffix(fmt.Sprintf("passengers[%d].%s", i, strings.TrimPrefix(strings.TrimPrefix(refusal.Field, "passenger"), ".")), ".")
	return &blamed
}

func name(b *office.Batch, order *orderpool.Order, members []Member) error {
	var unnamed []*orderpool.Ticket
	for i := range order.Tickets {
		if t := &order.Tickets[i]; t.Live() && t.Unnamed() && b.Now.Before(t.NameBy) {
			unnamed = append(unnamed, t)
		}
	}
	var namings []office.Naming
	var whose []int
	// Those who name their tickets go first.
	for _, chosen := range []bool{true, false} {
		for i := range members {
			if m := &members[i]; chosen == (m.Ticket != "") {
				tickets, err := m.choose(&b.Rules.Fare, unnamed)
				if err != nil {
					return blameMember(i, err)
				}
				for _, t := range tickets {
					namings, whose = append(namings, office.Naming{Ticket: t, To: m.Passenger}), append(whose, i)
				}
				unnamed = slices.DeleteFunc(unnamed, func(t *orderpool.Ticket) bool { return slices.Contains(tickets, t) })
			}
		}
	}
	if refused, ok := errors.AsType[*office.NamingError](b.Rename(order, namings...)); ok {
		return blameMember(whose[refused.Index], refused)
	}
	b.RecordOrder(journal.Named, order, 0, fmt.Sprint(len(namings), " tickets"))
	if order.Status == orderpool.Paid {
		_ = b.Resend(order, "") // whoever can be reached should have the codes
	}
	return nil
}

// choose returns the tickets that a member takes, of which no two overlap. It prefers those at the fare that their age would get them.
func (m *Member) choose(fares *rules.Fare, unnamed []*orderpool.Ticket) (tickets []*orderpool.Ticket, _ error) {
	var unsuited error
	for _, fussy := range []bool{true, false} {
		for _, t := range unnamed {
			age, err := m.Passenger.Age(t.Date())
			switch {
			case m.Ticket != "" && m.Ticket != t.ID, fussy && t.Fare != fares.Usual(age, true):
				continue
			case slices.ContainsFunc(tickets, func(other *orderpool.Ticket) bool { return other == t || other.Journey().Overlaps(t.Journey()) }):
				continue
			case err == nil:
				_, err = fares.Type(t.Fare, age)
			}
			if unsuited = cmp.Or(unsuited, err); err == nil {
				tickets = append(tickets, t)
			}
		}
	}
	if tickets == nil {
		return nil, cmp.Or[error](unsuited, fault.New(fault.Conflict, "no such ticket is left to name").Because(fault.NoTicketToName))
	}
	return tickets, nil
}
