package office

import (
	"time"

	"railpool/internal/outside/notice"
	"railpool/internal/outside/payment"
	"railpool/internal/rail/money"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/journal"
	"railpool/internal/store/outbox"
	"railpool/orderpool"
)

// Refund releases an issued ticket and returns its price less a fee. When the railway
// is at fault, it also returns the fee that was paid to change to it, and the other trains of its journey get their rights.
func (b *Batch) Refund(order *orderpool.Order, t *orderpool.Ticket, fee money.Amount, reason orderpool.Reason, till string) {
	event := notice.Refunded
	if reason == orderpool.ForCancelledTrain {
		event = notice.TrainCancelled
	}
	b.Notify(order, event, b.TakeBack(order, t, fee, reason, till), []orderpool.Ticket{*t})
	if reason.Railways() {
		b.assess(order)
	}
}

// TakeBack is Refund without the notice. It returns the amount that goes back.
func (b *Batch) TakeBack(order *orderpool.Order, t *orderpool.Ticket, fee money.Amount, reason orderpool.Reason, till string) money.Amount {
	t.Fee, t.Reason = fee, reason
	b.release(order, t, orderpool.Refunded)
	b.Orders.Keep(order, fee, reason, b.Now, till)
	amount := t.Price - fee
	if reason.Railways() {
		amount += t.ChangeFee
		b.Orders.Waive(order, t.ChangeFee, reason, b.Now)
	} else if t.Lap == "" && (order.Channel == rules.Web || order.Kind == orderpool.Change) {
		b.Orders.CountBought(order.Owner, -1)
	}
	b.giveBackFor(order, 1, amount, reason, till)
	if outward, out := b.Clawed(t); out != nil {
		b.returnFees(outward, out, out.Clawed, till)
	}
	b.RecordTicket(t.ID, journal.Entry{Action: journal.Refunded, Amount: amount, Currency: order.Currency, Detail: string(reason)})
	return amount
}

// Waive gives back the fees that were kept on a ticket, and returns how much that is.
func (b *Batch) Waive(order *orderpool.Order, t *orderpool.Ticket, till string) money.Amount {
	fees := t.KeptFees()
	b.returnFees(order, t, fees, till)
	return fees
}

// returnFees gives back part of what was kept on a ticket: first of the fee for its refund, and then of that for its change.
func (b *Batch) returnFees(order *orderpool.Order, t *orderpool.Ticket, amount money.Amount, till string) {
	was, ofRefund := *t, min(amount, t.Fee)
	t.Fee, t.ChangeFee, t.Clawed = t.Fee-ofRefund, t.ChangeFee-(amount-ofRefund), 0
	b.book(order, &was, t)
	b.Orders.Waive(order, amount, orderpool.ForWaiver, b.Now)
	b.giveBack(order, amount, orderpool.ForWaiver, till)
	b.Notify(order, notice.Refunded, amount, nil)
}

// RefundKind and a method name the outbox tasks that carry refunds to a gateway.
const RefundKind = "refund."

// RefundTask is the payload of those tasks.
type RefundTask struct {
	Order  ticket.OrderID
	Method string
	Refund payment.Refund
	Since  time.Time
}

// giveBack returns an amount the way it came.
func (b *Batch) giveBack(order *orderpool.Order, amount money.Amount, reason orderpool.Reason, till string) {
	b.giveBackFor(order, 0, amount, reason, till)
}

// giveBackFor is giveBack for a number of tickets, which the first refund counts for the ledger.
func (b *Batch) giveBackFor(order *orderpool.Order, tickets int, amount money.Amount, reason orderpool.Reason, till string) {
	order.Draw(amount, func(p *orderpool.Payment, share money.Amount) {
		r := order.Return(p, share, reason, b.Now)
		r.Tickets, tickets = tickets, 0
		b.Send(order, r, till)
	})
}

// Send starts a new refund on its way. An agency's account has it at once. A window's money is paid out at once at a till, and is otherwise owed.
func (b *Batch) Send(order *orderpool.Order, r *orderpool.Refund, till string) {
	switch b.Orders.Save(order); {
	case r.Method == orderpool.OnAccount:
		b.Orders.PayOut(order, r, b.Now, "")
	case r.State == orderpool.Pending:
		b.Route(order, r)
	case till != "":
		b.Orders.PayOut(order, r, b.Now, till)
	}
}

// Route decides the way of a new or withheld refund of a gateway's payment, and returns how much of it is to be paid now.
// While a dispute is open it waits. Once one is lost, the bank has paid it, up to the amount that the bank took.
func (b *Batch) Route(order *orderpool.Order, r *orderpool.Refund) money.Amount {
	if claim := b.Orders.Claim(r.Payment); claim.Bars() {
		if r.State != orderpool.Withheld {
			b.Orders.Withhold(order, r)
		}
		if claim.Open {
			return 0
		}
		if r = b.Orders.ChargeBack(order, r, claim.Unmet()); r == nil {
			return 0
		}
	}
	if r.State == orderpool.Withheld {
		b.Orders.Resume(order, r)
	}
	if r.State == orderpool.Pending {
		b.AddTask(b.refundTask(order, r))
	}
	return r.Amount
}

// FailRefund books a refund that its gateway could not deliver. The one that takes its place
// waits for the operator, because the same card would most likely fail again.
func (b *Batch) FailRefund(order *orderpool.Order, r *orderpool.Refund, why error) {
	b.RemoveTask(r.ID)
	next := b.Orders.FailRefund(order, r, b.Now)
	if b.Orders.Claim(next.Payment).Bars() {
		b.Route(order, next)
		return
	}
	task := b.refundTask(order, next)
	task.Trouble = why
	b.AddTask(task)
	b.Tell(order, notice.Notice{Event: notice.RefundFailed, Amount: next.Amount, Currency: order.Payment(next.Payment).Currency}, nil)
}

func (b *Batch) refundTask(order *orderpool.Order, r *orderpool.Refund) outbox.Task {
	p := order.Payment(r.Payment)
	return outbox.Task{ID: r.ID, Kind: RefundKind + r.Method, Payload: RefundTask{
		Order: order.ID, Method: r.Method, Since: b.Now,
		Refund: payment.Refund{ID: r.ID, Payment: p.ID, Reference: p.Reference, Amount: r.Amount, Currency: p.Currency},
	}}
}

// WatchKind and a method name the tasks that ask after a gateway's payments until they end.
const WatchKind = "payment."

// WatchTask is the payload of those tasks.
type WatchTask struct{ Payment string }

// closePayments has the gateways close what can no longer be paid, as an order stops being unpaid or asks for another sum.
func (b *Batch) closePayments(order *orderpool.Order, occasion string) {
	for _, p := range order.Payments {
		if p.State == orderpool.Started {
			// It is dated back, so that it goes before the routine checks that are waiting.
			b.AddTask(outbox.Task{ID: "close-" + p.ID + occasion, Kind: WatchKind + p.Method, Payload: WatchTask{Payment: p.ID}, Due: p.At})
		}
	}
}
