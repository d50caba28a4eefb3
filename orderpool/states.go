package orderpool

import (
	"time"

	"railpool/internal/kit/moves"
)

// queued is a paid waitlist request that has no tickets yet. It is stored as Paid.
const queued Status = "queued"

// The legal moves. Each method below abandons its transaction rather than make another.
var (
	orderMoves = moves.Table[Status]{
		Unpaid: {Paid, queued, Cancelled, Expired},
		queued: {Paid, Cancelled, Expired},
		Paid:   {Cancelled}, // a window voids it
	}
	ticketMoves  = moves.Table[TicketState]{Held: {Issued, Released}, Issued: {Refunded, Changed}}
	paymentMoves = moves.Table[PaymentState]{Started: {Closed, Received}, Closed: {Closed, Received}}
	refundMoves  = moves.Table[RefundState]{
		Pending:     {Owed, PaidOut, Failed, Withheld},
		Owed:        {PaidOut, Withheld},
		PaidOut:     {Failed},
		Withheld:    {Pending, Owed, ChargedBack},
		ChargedBack: {Withheld}, // the bank changes its mind
	}
	disputeMoves = moves.Table[DisputeState]{Undecided: {Won, Lost}, Lost: {Won}}
)

// move checks an order's move and takes it off its buyer's counts.
func (b *Batch) move(o *Order, to Status) {
	from := o.Status
	if o.Waiting() {
		from = queued
	}
	b.tx.Must(orderMoves.Move(&from, to))
	b.count(o, -1)
	o.Status, o.Address, o.Prepaid = to, "", 0
	b.Save(o)
}

// Pay marks an unpaid order as paid. A waitlist request keeps the money as its prepayment.
func (b *Batch) Pay(o *Order) {
	if o.Kind != Waitlist {
		b.move(o, Paid)
		return
	}
	b.move(o, queued)
	o.Status, o.Prepaid = Paid, o.Total
	b.count(o, +1)
}

// Serve gives a waiting order its tickets, and records their sale. The money came in earlier.
func (b *Batch) Serve(o *Order, tickets []Ticket, now time.Time) {
	b.move(o, Paid)
	o.Tickets = tickets
	b.enter(o, Entry{At: now, Kind: Served, Currency: o.Currency, Method: o.Method(), Tickets: o.Places()})
}

// End cancels or expires an order. One that was never paid gives back its use of a promotion.
func (b *Batch) End(o *Order, status Status, why Ending, now time.Time) {
	if o.Status == Unpaid {
		b.use(o, -1, 0)
		o.Promotion = ""
	}
	b.move(o, status)
	o.Ended, o.Ending = now, why
}

// MoveTicket issues or ends one of an order's tickets.
func (b *Batch) MoveTicket(o *Order, t *Ticket, to TicketState) {
	b.tx.Must(ticketMoves.Move(&t.State, to))
	b.Save(o)
}

// ClosePayment records that a payment's page can no longer be paid.
func (b *Batch) ClosePayment(o *Order, p *Payment) {
	b.tx.Must(paymentMoves.Move(&p.State, Closed))
	p.Offer = Offer{}
	b.Save(o)
}

// OweInCash has a window pay a refund that its gateway will not.
func (b *Batch) OweInCash(o *Order, r *Refund) {
	b.tx.Must(refundMoves.Move(&r.State, Owed))
	r.Method = Cash
	b.Save(o)
}
