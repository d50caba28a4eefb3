package office

import (
	"time"

	"railpool/internal/outside/notice"
	"railpool/orderpool"
)

// lines returns what a notice says of each ticket. One that issues tickets carries their codes.
func (b *Batch) lines(event notice.Event, tickets []orderpool.Ticket, effects []Effect) (lines []notice.Ticket) {
	issuing := event == notice.Paid || event == notice.Changed || event == notice.WaitlistServed || event == notice.Copy
	for i := range tickets {
		t := &tickets[i]
		line := notice.Ticket{
			ID: string(t.ID), Name: t.Passenger.Name, Train: t.Train, From: t.From, To: t.To,
			Seat: string(t.Seat), Class: t.Class, Departs: t.Departs.Format(time.RFC3339), Arrives: t.Arrives.Format(time.RFC3339),
		}
		if effects != nil {
			effects[i].describe(&line)
		}
		if issuing && !t.Unnamed() {
			line.Code = code(b.parts.Travellers.Key(), t.ID, b.Tickets.Ticket(t.ID).Edition())
		}
		lines = append(lines, line)
	}
	return lines
}

// describe adds to a ticket's line what it said before, where that differs, and what its passenger can do.
func (e *Effect) describe(line *notice.Ticket) {
	t, was := &e.Ticket, e.Before
	line.Change = string(e.Outcome)
	if !t.Promise().SameTimes(was) {
		line.WasDeparts, line.WasArrives = was.Departs.Format(time.RFC3339), was.Arrives.Format(time.RFC3339)
	}
	if t.Seat != was.Seat || t.Class != was.Class || t.Run != was.Run {
		line.WasSeat, line.WasClass = string(was.Seat), was.Class
	}
	if t.Run != was.Run {
		line.WasTrain = was.Train
	}
	if t.To != was.To {
		line.WasTo = was.To
	}
	if t.Live() && !t.Right.IsZero() {
		line.Right, line.RightUntil = string(t.Right.Cause), t.Right.Until.In(t.Arrives.Location()).Format(time.RFC3339)
	}
}
