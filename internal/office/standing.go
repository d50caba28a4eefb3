package office

import (
	"time"

	"railpool/internal/kit/fault"
	"railpool/internal/people/account"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/rules"
	"railpool/orderpool"
	"railpool/pickuppool"
)

// Standing is all that decides what may be done with a ticket now. The desks ask it before they
// act, and a Survey asks it what to offer, so a page is never offered what would be refused.
type Standing struct {
	*orderpool.Ticket
	issued *pickuppool.Ticket // nil if it was never paid for
	run    *inventory.Run     // nil once the run has been retired
	now    time.Time
}

// Standing returns how a ticket stands in the batch.
func (b *Batch) Standing(t *orderpool.Ticket) Standing {
	s := Standing{Ticket: t, run: b.Seats.Run(t.Run), now: b.Now}
	if t.State != orderpool.Held && t.State != orderpool.Released {
		s.issued = b.Tickets.Ticket(t.ID)
	}
	return s
}

// Cancelled reports whether the ticket's run was cancelled before its ride ended.
func (s Standing) Cancelled() bool {
	return s.run != nil && s.run.State == inventory.Cancelled && (s.Displaced || s.run.Cancelled.Before(s.run.Arrives(s.ToCall)))
}

// Entitled reports whether the railway has so changed the ticket that it can be refunded in full or changed for nothing.
func (s Standing) Entitled() bool { return s.Displaced || s.Right.Holds(s.now) }

// Used reports whether the ticket's passenger is known to have set out.
func (s Standing) Used() bool { return s.issued != nil && s.issued.Stage != pickuppool.Issued }

// Missed reports whether the ticket's passenger is known not to have.
func (s Standing) Missed() bool {
	return s.run != nil && s.issued != nil && s.issued.Missed(s.run.Checked, s.now)
}

func (s Standing) departed() bool { return s.now.After(s.Departs.Time) }

// ChangeLapses returns when the present terms for changing the ticket end:
// with any right, or else at its departure, and after that at its deadline.
func (s Standing) ChangeLapses() time.Time {
	if s.Entitled() {
		return s.Right.Until
	}
	if s.run == nil || !s.departed() {
		return s.Departs.Time
	}
	return rules.ChangeDeadline(s.Departs.In(s.run.Train.Calls[s.FromCall].Zone), s.Arrives.Time)
}

// surrender says, with a code, why a caller cannot give the ticket up.
func (s Standing) surrender(c account.Caller, code fault.Code) error {
	if s.issued == nil {
		return fault.New(code, "the ticket has not been paid for").Because(fault.NotPaid)
	}
	switch err := s.issued.Usable(code); {
	case err != nil || s.Entitled():
		return err
	case s.Used() && (code != fault.NotRefundable || !s.Cancelled()):
		return fault.New(code, "the ticket has been used to board").Because(fault.Boarded)
	case s.issued.Collected && c.Role != account.Window:
		return fault.New(code, "the ticket has been collected: take it to a window").Because(fault.Collected)
	}
	return nil
}

// Refundable says why a caller cannot have the ticket refunded.
func (s Standing) Refundable(c account.Caller) error {
	switch err := s.surrender(c, fault.NotRefundable); {
	case err != nil || s.Cancelled() || s.Entitled():
		return err
	case s.departed():
		return fault.New(fault.NotRefundable, "the train has left").Because(fault.TrainLeft)
	case s.NoRefund:
		return fault.New(fault.NotRefundable, "a ticket that was changed after departure cannot be refunded").Because(fault.ChangedLate)
	}
	return nil
}

// Changeable says why a caller cannot change the ticket. Unless its station checked who boarded,
// after departure only a clerk, who sees the passenger, can tell that the train was missed.
func (s Standing) Changeable(c account.Caller) error {
	switch err := s.surrender(c, fault.NotChangeable); {
	case err != nil:
		return err
	case s.Unnamed():
		return fault.New(fault.NotChangeable, "name the ticket's passenger first").Because(fault.Unnamed)
	case s.Lap != "":
		return fault.New(fault.NotChangeable, "a lap child's ticket changes with their adult's").Because(fault.LapTicket)
	case s.Entitled():
	case !s.MayChange():
		return fault.New(fault.NotChangeable, "a ticket can be changed once").Because(fault.ChangedOnce)
	case s.departed() && !s.now.Before(s.ChangeLapses()):
		return fault.New(fault.NotChangeable, "a ticket cannot be changed once its ride, or its day of departure, has ended").Because(fault.TooLateToChange)
	case s.departed() && c.Role != account.Window && !s.Missed():
		return fault.New(fault.NotChangeable, "the train has left: only a window can change the ticket now").Because(fault.OnlyAtWindow)
	}
	return nil
}

// Voidable says why a caller cannot void an order, which is possible for a while after its payment.
func Voidable(c account.Caller, order *orderpool.Order, while time.Duration, standing func(*orderpool.Ticket) Standing) error {
	p := order.TakenAt(c.ID)
	if p == nil || order.Kind != orderpool.Sale {
		return fault.New(fault.NotRefundable, "a window can void only a sale whose money it took").Because(fault.NotOwnSale)
	}
	for i := range order.Tickets {
		s := standing(&order.Tickets[i])
		if s.now.Sub(p.At) > while {
			return fault.New(fault.NotRefundable, "a sale can be voided for %s; refund the tickets instead", while).Because(fault.TooLateToVoid, "minutes", while.Minutes())
		}
		if err := s.Refundable(c); err != nil {
			return err
		}
	}
	return nil
}

// Correctable says why a caller cannot correct the ticket's passenger. A clerk can once, so that a ticket cannot be passed on in steps.
func (s Standing) Correctable(c account.Caller) error {
	switch {
	case !s.Live() || s.Person == "" || !s.now.Before(s.Arrives.Time):
		return fault.New(fault.NotChangeable, "only a ticket that is still to be travelled can be corrected").Because(fault.NothingToCorrect)
	case s.State == orderpool.Held && s.Replaces != "":
		return fault.New(fault.NotChangeable, "pay for or cancel the change first").Because(fault.NotPaid)
	case s.Used():
		return fault.New(fault.NotChangeable, "the ticket has been used to board").Because(fault.Boarded)
	case s.Corrected && !c.May(account.Supervise):
		return fault.New(fault.Forbidden, "the ticket has been corrected before, so this needs a supervisor").Because(fault.NeedsSupervisor)
	case s.issued != nil:
		return s.issued.Usable(fault.NotChangeable)
	}
	return nil
}

// Droppable says why a ticket cannot be taken out of its order now.
func Droppable(order *orderpool.Order, t *orderpool.Ticket, now time.Time) error {
	switch {
	case !order.Payable(now):
		return Closed(order)
	case order.Kind != orderpool.Sale || t.Lap == "" && order.Places() == 1:
		return fault.New(fault.Conflict, "this is the order's last place, or part of a change: cancel the order instead").Because(fault.NotDroppable)
	}
	return nil
}

// Assistable reports whether help can still be asked for on the ticket.
func (s Standing) Assistable() bool { return s.Live() && s.now.Before(s.Arrives.Time) }
