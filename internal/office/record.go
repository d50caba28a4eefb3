package office

import (
	"cmp"

	"railpool/internal/people/account"
	"railpool/internal/rail/money"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/journal"
	"railpool/orderpool"
)

// Record adds to the journal, as the doing of whoever asked for the job.
func (b *Batch) Record(e journal.Entry) {
	e.By = b.actor
	b.deeds = append(b.deeds, e)
}

// RecordOrder is Record for something that happens to a whole order.
func (b *Batch) RecordOrder(action journal.Action, order *orderpool.Order, amount money.Amount, detail string) {
	b.Record(journal.Entry{Action: action, Orders: []ticket.OrderID{order.ID}, Amount: amount, Currency: order.Currency, Detail: detail})
}

// RecordTicket is Record for something that happens to one ticket.
func (b *Batch) RecordTicket(id ticket.ID, e journal.Entry) {
	e.Ticket, e.Orders = id, append(e.Orders, id.Order())
	b.Record(e)
}

// unasked runs what a job sets off in other people's orders, which is railpool's doing and not the caller's.
func (b *Batch) unasked(work func()) {
	actor := b.actor
	b.actor = journal.Actor{}
	work()
	b.actor = actor
}

// Clerk names whoever asked for the job, if they work for the railway.
func (b *Batch) Clerk() string {
	if b.actor.Role == string(account.Agency) {
		return ""
	}
	return cmp.Or(b.actor.Staff, b.actor.Name)
}

// book counts what has become of a ticket in the sales book.
func (b *Batch) book(order *orderpool.Order, was, t *orderpool.Ticket) {
	b.Orders.Book(order, was, t, b.Clerk(), b.Now)
}

// moveTicket issues or ends a ticket.
func (b *Batch) moveTicket(order *orderpool.Order, t *orderpool.Ticket, to orderpool.TicketState) {
	was := *t
	if b.Orders.MoveTicket(order, t, to); to != orderpool.Released {
		b.book(order, &was, t)
	}
}
