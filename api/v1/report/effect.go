package report

import (
	"cmp"
	"context"
	"time"

	"railpool/dictionary"
	"railpool/internal/office"
	"railpool/internal/office/dispatch"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
	"railpool/internal/rail/rights"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
)

// maxAffected is the most tickets that one answer lists. Its counts are of all.
const maxAffected = 10_000

// ChangedRun is a run after a change, and what that did to passengers. After a range of dates it is the first run.
type ChangedRun struct {
	RunDetail
	Effects
}

// Effects is what a change does to the passengers of one run or several.
type Effects struct {
	DryRun   bool       `json:"dry_run,omitempty" doc:"Nothing has been changed, and this is what would be"`
	Effect   Tally      `json:"effect" doc:"On all the runs. A repeat under an idempotency key counts nothing again"`
	Runs     []RunTally `json:"runs"`
	Affected []Affected `json:"affected" doc:"The first 10,000 holds and tickets"`
}

// Tally counts the holds and tickets that a change affects.
type Tally struct {
	Tickets  int                     `json:"tickets" doc:"In all"`
	Outcomes map[ticket.Outcome]int  `json:"outcomes"`
	Entitled int                     `json:"entitled" doc:"Those that can now be refunded in full or changed for nothing"`
	Refunds  map[string]money.Amount `json:"refunds" doc:"What goes back at once, by currency"`
}

// RunTally is one run's part of a change.
type RunTally struct {
	Date      dictionary.Date `json:"date"`
	Train     string          `json:"train"`
	Cancelled bool            `json:"cancelled,omitempty"`
	Tally
}

// Affected is what a change does to one hold or ticket.
type Affected struct {
	Ticket   ticket.ID      `json:"ticket"`
	Name     string         `json:"name"`
	Held     bool           `json:"held,omitempty" doc:"Not yet paid for"`
	From     string         `json:"from"`
	Outcome  ticket.Outcome `json:"outcome" enum:"connection,retimed,moved,downgraded,cut_short,rebooked,displaced,released,refunded"`
	Was      Promise        `json:"was"`
	Now      *Promise       `json:"now,omitempty" doc:"Absent if it has ended or has no place"`
	Refund   money.Amount   `json:"refund,omitempty"`
	Currency string         `json:"currency"`
	Right    *Right         `json:"right,omitempty"`
}

// Promise is what a ticket says of its ride and place.
type Promise struct {
	Run     inventory.RunID   `json:"run"`
	Train   string            `json:"train"`
	To      string            `json:"to"`
	Departs time.Time         `json:"departs"`
	Arrives time.Time         `json:"arrives"`
	Class   string            `json:"class"`
	Seat    dictionary.SeatID `json:"seat"`
	Level   string            `json:"level,omitempty"`
}

// ViewPromise shows a promise, which may be nil.
func ViewPromise(p *ticket.Promise) *Promise {
	if p == nil {
		return nil
	}
	return &Promise{p.Run, p.Train, p.To, p.Departs.Time, p.Arrives.Time, p.Class, p.Seat, p.Level}
}

// Right is why, and until when, a ticket can be refunded in full or changed for nothing.
type Right struct {
	Cause rights.Cause `json:"cause" enum:"displaced,downgraded,rebooked,brought_forward,delayed,connection,restored"`
	Until time.Time    `json:"until"`
}

// ViewRight shows the right that a ticket has at a time, or is nil.
func ViewRight(t *orderpool.Ticket, now time.Time) *Right {
	if !t.Live() || !t.Right.Holds(now) {
		return nil
	}
	return &Right{t.Right.Cause, t.Right.Until.In(t.Arrives.Location())}
}

// Changed describes the first of the runs that a change was made to, or would be, and its effects on all.
func (r Reader) Changed(ctx context.Context, results []dispatch.Result, dryRun bool) (_ *ChangedRun, err error) {
	run := results[0].Preview
	if run == nil {
		if run, err = r.open(ctx, results[0].ID); err != nil {
			return nil, err
		}
	}
	detail, err := r.describe(ctx, run)
	return &ChangedRun{*detail, r.Effects(results, dryRun)}, err
}

// Effects sums up what a change did to some runs, or would.
func (r Reader) Effects(results []dispatch.Result, dryRun bool) Effects {
	all, now := Effects{DryRun: dryRun, Effect: newTally(), Runs: []RunTally{}, Affected: []Affected{}}, r.Clock()
	for _, result := range results {
		start, _ := result.ID.Start() // it is the ID of a stored run
		run := RunTally{Date: start, Train: result.ID.Train(), Tally: newTally()}
		if after := cmp.Or(result.Preview, r.Remaining.Run(result.ID)); after != nil {
			run.Cancelled = after.State == inventory.Cancelled
		}
		for i := range result.Effects {
			a := affected(&result.Effects[i], now)
			all.Effect.count(&a)
			if run.count(&a); len(all.Affected) < maxAffected {
				all.Affected = append(all.Affected, a)
			}
		}
		all.Runs = append(all.Runs, run)
	}
	return all
}

func affected(e *office.Effect, now time.Time) Affected {
	t := &e.Ticket
	a := Affected{
		Ticket: t.ID, Name: t.Passenger.Name, Held: e.Held, From: t.From, Outcome: e.Outcome, Was: *ViewPromise(&e.Before),
		Refund: e.Refund, Currency: e.Currency, Right: ViewRight(t, now),
	}
	if t.Live() && !t.Displaced {
		a.Now = ViewPromise(new(t.Promise()))
	}
	return a
}

func newTally() Tally {
	return Tally{Outcomes: map[ticket.Outcome]int{}, Refunds: map[string]money.Amount{}}
}

func (t *Tally) count(a *Affected) {
	t.Tickets++
	t.Outcomes[a.Outcome]++
	if a.Right != nil {
		t.Entitled++
	}
	if a.Refund > 0 {
		t.Refunds[a.Currency] += a.Refund
	}
}
