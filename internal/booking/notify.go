package booking

import (
	"fmt"
	"slices"
	"time"

	"railpool/internal/money"
	"railpool/internal/notice"
	"railpool/internal/traveller"
	"railpool/orderpool"
)

// notify tells an order's buyer of an event, and each passenger who gave an address of their own tickets.
func (b *batch) notify(order *orderpool.Order, event notice.Event, amount money.Amount, tickets []orderpool.Ticket) {
	if !b.Notices.Enabled() {
		return
	}
	blank := notice.Notice{
		Event: event, At: b.now, Language: order.Contact.Language, Order: string(order.ID), Amount: amount, Currency: order.Currency,
	}
	if event == notice.Held {
		blank.Expires = order.Expires
	}
	buyer := blank
	buyer.Email = order.Contact.Email
	var others []notice.Notice
	tell := func(p traveller.Passenger, lines ...notice.Ticket) {
		buyer.Tickets = append(buyer.Tickets, lines...)
		if p.Email == "" && p.Phone == "" {
			return
		}
		if p.Email != "" && p.Email == buyer.Email {
			buyer.Phone = p.Phone
			return
		}
		at := slices.IndexFunc(others, func(n notice.Notice) bool { return n.Email == p.Email && n.Phone == p.Phone })
		if at < 0 {
			at, others = len(others), append(others, blank)
		}
		others[at].Email, others[at].Phone, others[at].Tickets = p.Email, p.Phone, append(others[at].Tickets, lines...)
	}
	for i := range tickets {
		t := &tickets[i]
		tell(t.Passenger, notice.Ticket{
			ID: string(t.ID), Name: t.Passenger.Name, Train: t.Train, From: t.From, To: t.To,
			Seat: string(t.Seat), Class: t.Class, Departs: t.Departs.Format(time.RFC3339),
		})
	}
	if len(tickets) == 0 {
		for _, p := range order.Passengers() {
			tell(p)
		}
	}
	// With no address at all, a webhook still hears of the event.
	if buyer.Email != "" || len(others) == 0 {
		others = append(others, buyer)
	}
	for _, n := range others {
		order.Notices++
		n.ID = fmt.Sprintf("%s-N%d", order.ID, order.Notices)
		b.Notices.Add(b.tx, n)
	}
	b.orders.Save(order)
}
