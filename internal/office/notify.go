package office

import (
	"fmt"
	"slices"

	"railpool/internal/kit/fault"
	"railpool/internal/outside/notice"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/money"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
)

// Notify tells of an event that concerns some of an order's tickets, or the whole order if there are none.
func (b *Batch) Notify(order *orderpool.Order, event notice.Event, amount money.Amount, tickets []orderpool.Ticket) {
	b.Tell(order, notice.Notice{Event: event, Amount: amount, Currency: order.Currency}, tickets)
}

// Tell sends the payer a notice in full. Other passengers who gave an address
// hear what becomes of their own tickets, and nothing of the money.
func (b *Batch) Tell(order *orderpool.Order, about notice.Notice, tickets []orderpool.Ticket) {
	b.tell(order, about, tickets, nil)
}

// tellEffects says in one notice all that a change to a run has done to an order.
func (b *Batch) tellEffects(order *orderpool.Order, effects []Effect) {
	if len(effects) == 0 {
		return
	}
	about := notice.Notice{Event: notice.Retimed, Currency: order.Currency}
	var tickets []orderpool.Ticket
	for _, e := range effects {
		tickets, about.Amount = append(tickets, e.Ticket), about.Amount+e.Refund
		switch {
		case e.Outcome == ticket.Retimed || e.Outcome == ticket.Connection:
		case about.Event != notice.Replanned && (e.Outcome == ticket.Refunded || order.Ending == orderpool.TrainCancelled):
			about.Event = notice.TrainCancelled
		default:
			about.Event = notice.Replanned
		}
	}
	b.tell(order, about, tickets, effects)
}

// tell takes the effect on each of the tickets, if the railway has changed their run.
func (b *Batch) tell(order *orderpool.Order, about notice.Notice, tickets []orderpool.Ticket, effects []Effect) {
	terms := b.Orders.Terms(order.Agency)
	hooked := terms != nil && terms.Webhook.URL != ""
	if !hooked && !b.parts.Notices.Enabled() {
		return
	}
	about.Reference = order.Reference
	about.At, about.Language, about.Order = b.Now, order.Contact.Language, string(order.ID)
	if cash, card := order.Owed(); about.Currency == order.Currency && about.Event != notice.RefundAtWindow {
		about.AtWindow = cash + card
	}
	if slices.Contains([]notice.Event{notice.TrainCancelled, notice.Replanned, notice.WaitlistLapsed, notice.Disputed}, about.Event) {
		about.Reason = string(order.Ending)
	}
	about.Contested = about.Amount > 0 && slices.ContainsFunc(order.Refunds, func(r orderpool.Refund) bool {
		return r.Contested() && r.At.Equal(b.Now)
	})
	if about.Event == notice.Held {
		// The deadline is given by the clocks of the first departure, or else the railway's.
		about.Expires = order.Expires.In(b.Now.Location())
		if len(tickets) > 0 {
			about.Expires = order.Expires.In(tickets[0].Departs.Location())
		}
	}
	if about.Event == notice.Paid && order.Waiting() {
		about.Event = notice.WaitlistJoined // a prepayment is no ticket
	}
	audience := audience(order, tickets, b.lines(about.Event, tickets, effects))
	if !concernsPassengers(about.Event, tickets) {
		audience = audience[:1]
	}
	for i, to := range audience {
		order.Notices++
		about.ID, about.Email, about.Phone, about.Tickets = fmt.Sprintf("%s-N%d", order.ID, order.Notices), to.email, to.phone, to.tickets
		if b.parts.Notices.Add(b.Tx, about); hooked && i == 0 {
			b.parts.Notices.AddForAgency(b.Tx, order.Agency, about)
		}
		about.Amount, about.AtWindow, about.Currency, about.Contested = 0, 0, "", false
	}
	b.Orders.Save(order)
}

// Resend tells again how an order stands, with the codes of its valid tickets. Given an address, it tells only that one.
func (b *Batch) Resend(order *orderpool.Order, email string) error {
	tickets := slices.DeleteFunc(slices.Clone(order.Tickets), func(t orderpool.Ticket) bool { return t.State != orderpool.Issued || t.Displaced })
	about := notice.Notice{Event: notice.Copy}
	if order.Payable(b.Now) {
		about, tickets = notice.Notice{Event: notice.Held, Amount: order.Total, Currency: order.Currency}, slices.Clone(order.Tickets)
	} else if len(tickets) == 0 {
		return fault.New(fault.Conflict, "the order has no valid ticket and nothing to pay, so there is nothing to send").Because(fault.NothingToSend)
	}
	contact := order.Contact
	if email != "" {
		order.Contact.Email = email
		for i := range tickets {
			tickets[i].Passenger.Email, tickets[i].Passenger.Phone = "", ""
		}
	}
	defer func() { order.Contact = contact }()
	if payer := audience(order, tickets, make([]notice.Ticket, len(tickets)))[0]; !b.parts.Notices.Reaches(payer.email, payer.phone) {
		return fault.Field("email", "the railway cannot reach anybody on this order; give an address, if it sends mail").Because(fault.NothingToSend)
	}
	b.Tell(order, about, tickets)
	return nil
}

func concernsPassengers(event notice.Event, tickets []orderpool.Ticket) bool {
	switch event {
	case notice.Held, notice.Expired, notice.Outbid, notice.WaitlistJoined, notice.RefundAtWindow, notice.RefundFailed:
		return false
	case notice.Refunded, notice.Disputed:
		return len(tickets) > 0
	default:
		return true
	}
}

type recipient struct {
	email, phone string
	tickets      []notice.Ticket
}

// audience returns who is told, each address once. The first is the payer: the buyer's account, or
// else the first passenger with an address, or else nobody, so that a webhook still hears of the event.
func audience(order *orderpool.Order, tickets []orderpool.Ticket, lines []notice.Ticket) []recipient {
	all := []recipient{{email: order.Contact.Email}}
	add := func(p identity.Passenger, own ...notice.Ticket) {
		all[0].tickets = append(all[0].tickets, own...)
		byMail := slices.IndexFunc(all, func(r recipient) bool { return p.Email != "" && r.email == p.Email })
		byPhone := slices.IndexFunc(all, func(r recipient) bool { return p.Phone != "" && r.phone == p.Phone })
		var fresh recipient
		if byMail < 0 {
			fresh.email = p.Email
		}
		if byPhone < 0 && byMail >= 0 && all[byMail].phone == "" {
			all[byMail].phone = p.Phone
		} else if byPhone < 0 {
			fresh.phone = p.Phone
		}
		if fresh.email != "" || fresh.phone != "" {
			all = append(all, fresh)
		}
		for i := 1; i < len(all); i++ {
			if r := &all[i]; p.Email != "" && r.email == p.Email || p.Phone != "" && r.phone == p.Phone {
				r.tickets = append(r.tickets, own...)
			}
		}
	}
	for i := range tickets {
		add(tickets[i].Passenger, lines[i])
	}
	if len(tickets) == 0 {
		for _, p := range order.Passengers() {
			add(p)
		}
	}
	if order.Contact.Email == "" && len(all) > 1 {
		// The amount is for all the tickets, so the payer sees them all.
		all[1].tickets = all[0].tickets
		return all[1:]
	}
	return all
}
