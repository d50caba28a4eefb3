package office

import (
	"cmp"
	"context"
	"slices"
	"time"

	"railpool/internal/people/account"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
	"railpool/pickuppool"
)

// Action is something that a caller can do to an order or a ticket.
type Action string

// The actions.
const (
	Pay     Action = "pay"
	Cancel  Action = "cancel"
	Void    Action = "void"
	PayOut  Action = "payout"
	Refund  Action = "refund"
	Change  Action = "change"
	Print   Action = "print"
	Reprint Action = "reprint" // report the last print as failed, and print again
	Replace Action = "replace" // print it anew, as its paper is lost
	Correct Action = "correct" // its passenger's name or document
	Waive   Action = "waive"
	Drop    Action = "drop" // take it out of its unpaid order
	Assist  Action = "assist"
	Name    Action = "name" // some of a group's tickets
	Resend  Action = "resend"
	Unboard Action = "unboard" // take back its last scan
)

// Survey is how some orders stand for a caller, as read outside any transaction.
type Survey struct {
	parts  *Parts
	caller account.Caller
	now    time.Time
	issued map[ticket.ID]*pickuppool.Ticket
}

// Fresh returns the survey of orders whose tickets were issued this moment, so that there is nothing to read.
func (o *Office) Fresh(c account.Caller) Survey {
	return Survey{parts: &o.parts, caller: c, now: o.parts.Clock().Truncate(time.Second)}
}

// Survey reads what has become of some orders' tickets since they were issued.
func (o *Office) Survey(ctx context.Context, c account.Caller, orders ...*orderpool.Order) (s Survey, err error) {
	var ids []ticket.ID
	for _, order := range orders {
		for i := range order.Tickets {
			if t := &order.Tickets[i]; t.State == orderpool.Issued {
				ids = append(ids, t.ID)
			}
		}
	}
	if s = o.Fresh(c); ids != nil {
		s.issued, err = o.parts.Pickup.Tickets(ctx, ids)
	}
	return s, err
}

var untouched = &pickuppool.Ticket{Status: pickuppool.Valid}

// Issued returns a valid ticket as the pickup pool has it, and nil for any other.
func (s Survey) Issued(t *orderpool.Ticket) *pickuppool.Ticket {
	if t.State != orderpool.Issued {
		return nil
	}
	return cmp.Or(s.issued[t.ID], untouched)
}

func (s Survey) standing(t *orderpool.Ticket) Standing {
	return Standing{Ticket: t, issued: s.Issued(t), run: s.parts.Remaining.Run(t.Run), now: s.now}
}

// Checked returns the calls of a run at which boarding has been checked.
func (s Survey) Checked(id inventory.RunID) []int {
	if run := s.parts.Remaining.Run(id); run != nil {
		return run.Checked
	}
	return nil
}

// A telephone clerk only holds places, and handles no money.
func (s Survey) handlesMoney() bool { return s.caller.Role != account.Phone }

// TicketActions lists what the caller can do to a ticket now.
func (s Survey) TicketActions(order *orderpool.Order, t *orderpool.Ticket) (actions []Action) {
	standing := s.standing(t)
	if t.State == orderpool.Issued && s.handlesMoney() {
		actions = s.issuedActions(standing)
	}
	if s.caller.May(account.Serve) && standing.Correctable(s.caller) == nil {
		actions = append(actions, Correct)
	}
	if s.caller.May(account.Supervise) && t.KeptFees() > 0 {
		actions = append(actions, Waive)
	}
	if t.State == orderpool.Held && Droppable(order, t, s.now) == nil {
		actions = append(actions, Drop)
	}
	if standing.Assistable() {
		actions = append(actions, Assist)
	}
	return actions
}

func (s Survey) issuedActions(t Standing) (actions []Action) {
	window := s.caller.May(account.Serve)
	if t.Changeable(s.caller) == nil {
		actions = append(actions, Change)
	}
	if t.Refundable(s.caller) == nil {
		actions = append(actions, Refund)
	}
	switch {
	case !window || t.Person == "":
	case t.issued.Collectable() == nil:
		actions = append(actions, Print)
	case t.issued.Reprintable("", s.parts.Rules.Pickup.Reprints) == nil:
		actions = append(actions, Reprint, Replace)
	case t.issued.Replaceable() == nil:
		actions = append(actions, Replace)
	}
	if window && t.Used() {
		actions = append(actions, Unboard)
	}
	return actions
}

// OrderActions lists what the caller can do to an order now.
func (s Survey) OrderActions(order *orderpool.Order) (actions []Action) {
	if order.Payable(s.now) && s.handlesMoney() {
		actions = append(actions, Pay)
	}
	if order.Open() {
		actions = append(actions, Cancel)
	}
	if slices.ContainsFunc(order.Tickets, func(t orderpool.Ticket) bool { return t.Live() && t.Unnamed() }) {
		actions = append(actions, Name)
	}
	if s.caller.Role != account.Window {
		return actions
	}
	if order.Status == orderpool.Paid && Voidable(s.caller, order, s.parts.Rules.Refund.Void, s.standing) == nil {
		actions = append(actions, Void)
	}
	if cash, card := order.Owed(); cash+card > 0 {
		actions = append(actions, PayOut)
	}
	if s.parts.Notices.Enabled() && (order.Payable(s.now) || slices.ContainsFunc(order.Tickets, func(t orderpool.Ticket) bool { return s.Code(&t) != "" })) {
		actions = append(actions, Resend)
	}
	return actions
}
