package office

import (
	"time"

	"railpool/internal/outside/notice"
	"railpool/internal/outside/payment"
	"railpool/internal/rail/money"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/outbox"
	"railpool/orderpool"
)

// Refund releases an issued ticket and returns its price less a fee. When the railway
// has cancelled the train, it also returns the fee that was paid to change to it.
func (b *Batch) Refund(order *orderpool.Order, t *orderpool.Ticket, fee money.Amount, reason orderpool.Reason, till string) {
	b.release(order, t, orderpool.Refunded)
	t.Fee, t.Reason = fee, reason
	b.Orders.Keep(order, fee, reason, b.Now, till)
	event, amount := notice.Refunded, t.Price-fee
	if reason == orderpool.ForCancelledTrain {
		event, amount = notice.TrainCancelled, amount+t.ChangeFee
		b.Orders.Waive(order, t.ChangeFee, reason, b.Now)
	} else if t.Lap == "" && (order.Channel == rules.Web || order.Kind == orderpool.Change) {
		b.Orders.CountBought(order.Owner, -1)
	}
	b.giveBackFor(order, 1, amount, reason, till)
	b.Notify(order, event, amount, []orderpool.Ticket{*t})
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

// Send starts a new refund on its way. A window's money is paid out at once at a till, and is otherwise owed.
func (b *Batch) Send(order *orderpool.Order, r *orderpool.Refund, till string) {
	b.Orders.Save(order)
	if r.State == orderpool.Pending {
		p := order.Payment(r.Payment)
		b.AddTask(outbox.Task{ID: r.ID, Kind: RefundKind + r.Method, Payload: RefundTask{
			Order: order.ID, Method: r.Method, Since: b.Now,
			Refund: payment.Refund{ID: r.ID, Payment: p.ID, Reference: p.Reference, Amount: r.Amount, Currency: p.Currency},
		}})
	} else if till != "" {
		b.Orders.PayOut(order, r, b.Now, till)
	}
}

// WatchKind and a method name the tasks that ask after a gateway's payments until they end.
const WatchKind = "payment."

// WatchTask is the payload of those tasks.
type WatchTask struct{ Payment string }

// closePayments has the gateways close what can no longer be paid, as an order stops being unpaid.
func (b *Batch) closePayments(order *orderpool.Order) {
	for _, p := range order.Payments {
		if p.State == orderpool.Started {
			b.AddTask(outbox.Task{ID: "close-" + p.ID, Kind: WatchKind + p.Method, Payload: WatchTask{Payment: p.ID}})
		}
	}
}
