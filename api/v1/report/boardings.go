package report

import (
	"context"
	"slices"
	"time"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/office/boarding"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/ticket"
	"railpool/pickuppool"
)

// Boarding is what is known of whether a ticket's passenger has travelled.
type Boarding string

// noShow is the Boarding of a ticket whose train has left, without it, a station that checked who boarded.
const noShow Boarding = "no_show"

// BoardingOf returns a ticket's Boarding, given the calls of its run at which boarding has been checked.
func BoardingOf(t *pickuppool.Ticket, checked []int, now time.Time) Boarding {
	if t.Missed(checked, now) {
		return noShow
	}
	return Boarding(t.Stage)
}

// Boardings is who has travelled on a run, of those with a valid ticket and a place of their own.
type Boardings struct {
	Date  dictionary.Date `json:"date"`
	Train string          `json:"train"`
	BoardingCounts
	Calls     []CallBoardings `json:"calls" doc:"Those at which a ticket starts"`
	Conflicts []ScanConflict  `json:"conflicts" doc:"Checks made with no signal that would have been refused"`
}

// BoardingCounts counts tickets.
type BoardingCounts struct {
	Tickets  int `json:"tickets"`
	Boarded  int `json:"boarded" doc:"Scanned at a gate, on board or at an exit"`
	Alighted int `json:"alighted" doc:"Those of them that have passed an exit"`
	NoShows  int `json:"no_shows"`
}

// CallBoardings is the tickets that start at one call.
type CallBoardings struct {
	Station string `json:"station"`
	Checked bool   `json:"checked" doc:"A gate has let somebody in. Only such a call has no-shows"`
	BoardingCounts
}

// ScanConflict is one late scan that would have been refused.
type ScanConflict struct {
	Ticket   ticket.ID           `json:"ticket"`
	Conflict pickuppool.Conflict `json:"conflict" enum:"used_twice,not_valid"`
	At       time.Time           `json:"at"`
	In       string              `json:"in" doc:"The conductor's name"`
	OtherAt  time.Time           `json:"other_at,omitzero"`
	OtherIn  string              `json:"other_in,omitempty"`
}

// ticketsOf returns a run's valid tickets that are not displaced, and the calls at which boarding was checked.
// Once the run has been retired, the tickets' own scans show those.
func (r Reader) ticketsOf(ctx context.Context, id inventory.RunID) (tickets []*pickuppool.Ticket, checked []int, err error) {
	if tickets, err = r.Pickup.OnRun(ctx, id); err != nil {
		return nil, nil, err
	}
	run, err := r.open(ctx, id)
	if run != nil {
		checked = run.Checked
	} else if len(tickets) == 0 || !fault.Is(err, fault.NotFound) {
		return nil, nil, err // a mistyped train must not pass for an empty one
	}
	for _, t := range tickets {
		if run == nil && t.LastScan(pickuppool.Entry) != nil && !slices.Contains(checked, t.FromCall) {
			checked = append(checked, t.FromCall)
		}
	}
	return slices.DeleteFunc(tickets, func(t *pickuppool.Ticket) bool { return t.Displaced }), checked, nil
}

// Boardings counts who has boarded a run, for as long as the archive keeps its tickets.
func (r Reader) Boardings(ctx context.Context, id inventory.RunID) (*Boardings, error) {
	tickets, checked, err := r.ticketsOf(ctx, id)
	if err != nil {
		return nil, err
	}
	start, _ := id.Start() // a run or a ticket has this ID
	report, now := &Boardings{Date: start, Train: id.Train(), Calls: []CallBoardings{}, Conflicts: []ScanConflict{}}, r.Clock()
	tickets = slices.DeleteFunc(tickets, func(t *pickuppool.Ticket) bool { return t.Seat == "" })
	slices.SortStableFunc(tickets, func(a, b *pickuppool.Ticket) int { return a.FromCall - b.FromCall })
	for i, t := range tickets {
		if i == 0 || t.FromCall != tickets[i-1].FromCall {
			report.Calls = append(report.Calls, CallBoardings{Station: t.From, Checked: slices.Contains(checked, t.FromCall)})
		}
		report.count(BoardingOf(t, checked, now))
		report.Calls[len(report.Calls)-1].count(BoardingOf(t, checked, now))
	}
	conflicting, err := r.Pickup.Conflicts(ctx, id)
	for _, t := range conflicting {
		for _, s := range t.Scans {
			if s.Conflict == "" {
				continue
			}
			c := ScanConflict{Ticket: t.ID, Conflict: s.Conflict, At: s.At.In(now.Location()), In: s.Place}
			if other := boarding.OtherUse(t, s); other != nil {
				c.OtherAt, c.OtherIn = other.At.In(now.Location()), other.Place
			}
			report.Conflicts = append(report.Conflicts, c)
		}
	}
	return report, err
}

func (c *BoardingCounts) count(b Boarding) {
	switch c.Tickets++; b {
	case noShow:
		c.NoShows++
	case Boarding(pickuppool.Alighted):
		c.Boarded, c.Alighted = c.Boarded+1, c.Alighted+1
	case Boarding(pickuppool.Boarded):
		c.Boarded++
	}
}

// Title implements Table.
func (b *Boardings) Title() string { return "boardings-" + string(inventory.ID(b.Date, b.Train)) }

// Rows implements Table.
func (b *Boardings) Rows(row func(...any)) {
	row("date", "train", "station", "checked", "tickets", "boarded", "alighted", "no_shows")
	for _, c := range b.Calls {
		row(b.Date, b.Train, c.Station, c.Checked, c.Tickets, c.Boarded, c.Alighted, c.NoShows)
	}
}
