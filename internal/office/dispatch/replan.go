// Package dispatch is the desk that changes runs and quotas, and has their orders follow.
package dispatch

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/people/account"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/journal"
	"railpool/internal/store/outbox"
	"railpool/orderpool"
	"railpool/remainpool"
	"railpool/seatpool"
)

// Desk changes runs.
type Desk struct {
	office    *office.Office
	seats     *seatpool.Pool
	remaining *remainpool.Pool
	orders    *orderpool.Pool
	accounts  *account.Store
	stepping  *semaphore.Weighted
}

// New returns the desk, and registers its task with the outbox.
func New(o *office.Office, seats *seatpool.Pool, remaining *remainpool.Pool, orders *orderpool.Pool, accounts *account.Store, box *outbox.Outbox) *Desk {
	d := &Desk{o, seats, remaining, orders, accounts, semaphore.NewWeighted(stepsAtOnce)}
	outbox.HandleUpTo(box, followKind, 1, func(ctx context.Context, _ int, task followTask) error {
		_, err := d.follow(ctx, task)
		return err
	})
	return d
}

// Edit is an operator's request to change something.
type Edit struct {
	office.Request
	By       string // who, for the log
	Revision *int   // if set, the revision that they looked at; any other is refused
}

// Check refuses an edit that was made without seeing a colleague's.
func (e Edit) Check(what string, revision int) error {
	if e.Revision != nil && *e.Revision != revision {
		return fault.New(fault.VersionChanged, "someone has changed %s since revision %d; look at revision %d first", what, *e.Revision, revision)
	}
	return nil
}

const (
	// maxDates is the most start dates that one change covers.
	maxDates = 366
	// runsAtOnce is how many runs one request works on side by side.
	runsAtOnce = 2
)

// Scope is the runs that a change is for, and whether it is to be made.
type Scope struct {
	Run     inventory.RunID
	Through dictionary.Date // if set, the change is also for the train's runs on each later start date up to this one
	DryRun  bool
}

// Result is what a change does to one run.
type Result struct {
	ID      inventory.RunID
	Preview *inventory.Run  // in a dry run, the run as it would stand
	Effects []office.Effect // none if the request is a repeat
}

// Replan makes a change to some runs, or shows what it would do. It changes none if one of them would refuse it.
func (d *Desk) Replan(ctx context.Context, e Edit, s Scope, c Change) ([]Result, error) {
	if s.Through == 0 {
		return d.each(ctx, e, []inventory.RunID{s.Run}, c, s.DryRun)
	}
	runs, err := d.dates(ctx, e, s, c)
	if err != nil {
		return nil, err
	}
	return d.each(ctx, e, runs, c, s.DryRun)
}

// dates returns the runs of a range, once each has been seen to take the change. It leaves out later ones that do not run.
func (d *Desk) dates(ctx context.Context, e Edit, s Scope, c Change) ([]inventory.RunID, error) {
	first, _ := s.Run.Start() // if the ID is malformed, its run is not open
	days, err := d.seats.Days(ctx)
	if err != nil {
		return nil, err
	}
	if s.Through < first || s.Through-first >= maxDates {
		return nil, fault.Field("through", "must be from %s to %s", first, first+maxDates-1).Because(fault.BadRange)
	}
	for date := first + 1; date <= s.Through; date++ {
		if _, open := days[date]; !open {
			return nil, fault.Field("through", "%s has not been opened, so its runs cannot be changed yet", date).Because(fault.DayNotOpen, "date", date)
		}
	}
	return office.Rehearse(ctx, d.office, func(b *office.Batch) (runs []inventory.RunID, _ error) {
		for date := first; date <= s.Through; date++ {
			id := inventory.ID(date, s.Run.Train())
			run, err := open(b, id)
			if date > first && err != nil {
				continue
			}
			runs = append(runs, id)
			if b.Repeats(e.on(id, date > first).Request, operation) || errors.Is(err, errCancelled) && c.cancels {
				continue
			}
			if err == nil {
				_, err = e.on(id, date > first).edit(b, run, c)
			}
			if refusal, ok := errors.AsType[*fault.Error](err); ok {
				return nil, refusal.On(date.String())
			}
		}
		return runs, nil
	})
}

// on returns the edit for one of its runs. The revision and the key itself are the first run's.
func (e Edit) on(id inventory.RunID, later bool) Edit {
	if later {
		if e.Revision = nil; e.Key != "" {
			e.Key += " " + string(id)
		}
	}
	return e
}

// each changes the first run before the others, so that a stale revision stops them all.
func (d *Desk) each(ctx context.Context, e Edit, runs []inventory.RunID, c Change, dryRun bool) ([]Result, error) {
	change, results := d.apply, make([]Result, len(runs))
	if dryRun {
		change = d.preview
	}
	var jobs errgroup.Group
	jobs.SetLimit(runsAtOnce)
	for i, id := range runs {
		job := func() (err error) {
			results[i], err = change(ctx, e.on(id, i > 0), id, c)
			return err
		}
		if i > 0 {
			jobs.Go(job)
		} else if err := job(); err != nil {
			return nil, err
		}
	}
	return results, jobs.Wait()
}

var errCancelled = fault.New(fault.Conflict, "the run is cancelled").Because(fault.TrainCancelled)

// open returns a run that can be changed.
func open(b *office.Batch, id inventory.RunID) (*inventory.Run, error) {
	switch run := b.Seats.Run(id); {
	case run == nil || run.State == inventory.Withdrawn:
		return nil, fault.New(fault.NotFound, "run %.120s is not open", id).Because(fault.RunNotOpen)
	case run.State == inventory.Cancelled:
		return nil, errCancelled
	default:
		return run, nil
	}
}

// edit returns a copy of a run with a change's plan, or nil if the change is only to its state.
func (e Edit) edit(b *office.Batch, run *inventory.Run, c Change) (*inventory.Run, error) {
	if err := e.Check("the run", run.Revision); err != nil {
		return nil, err
	}
	return c.edit(b, run)
}

// begin changes a run and its places, and says which of its orders have still to follow.
func (e Edit) begin(b *office.Batch, id inventory.RunID, c Change) (effects []office.Effect, rest following, err error) {
	run, err := open(b, id)
	if err != nil {
		return nil, rest, err
	}
	before := *run
	next, err := e.edit(b, run, c)
	if next != nil && err == nil {
		effects, err = b.Replan(run, next)
	}
	if err != nil {
		return nil, rest, err
	}
	undoable := &before
	if next == nil || c.undoes {
		undoable = nil
	}
	b.Seats.Log(run, undoable, b.Now, e.By, c.what)
	b.Record(journal.Entry{Action: journal.RunChanged, Subject: string(id), Detail: c.what})
	switch rest = nobody; {
	case run.Unsold():
	case run.State == inventory.Cancelled || run.Dictionary == before.Dictionary && !inventory.SameTimes(run.Train, before.Train):
		rest = everyone
	case run.Waiting > 0 && run.Train.Fingerprint() != before.Train.Fingerprint():
		rest = waitlist
	}
	return effects, rest, nil
}

// operation is the name under which changes to runs keep their idempotency keys.
const operation = "alter"

// apply changes one run. The places that it frees go to the displaced, and then to the waitlist.
func (d *Desk) apply(ctx context.Context, e Edit, id inventory.RunID, c Change) (Result, error) {
	type answer struct {
		effects []office.Effect
		rest    followTask // zero in a repeat's answer
	}
	load := func(b *office.Batch) { b.Seats.Want(id) }
	a, err := office.Once(ctx, d.office, e.Request, []any{operation, id, c.what}, inventory.Slot(id.Train()), load, func(b *office.Batch) (answer, error) {
		effects, rest, err := e.begin(b, id, c)
		if err != nil {
			return answer{}, err
		}
		b.FreeAll(b.Seats.Run(id))
		b.Tx.AfterCommit(func() { slog.InfoContext(ctx, "run changed", "run", id, "what", c.what, "by", e.By) })
		return answer{effects, leaveTask(b, id, rest)}, nil
	})
	if err != nil && (!c.cancels || !errors.Is(err, errCancelled)) {
		return Result{}, err
	}
	// A repeat finishes whatever an interrupted call has left.
	more, err := d.follow(ctx, cmp.Or(a.rest, followTask{Run: id}))
	return Result{ID: id, Effects: append(a.effects, more...)}, err
}

// preview does all that apply would in one transaction, which it throws away.
func (d *Desk) preview(ctx context.Context, e Edit, id inventory.RunID, c Change) (Result, error) {
	return office.Rehearse(ctx, d.office, func(b *office.Batch) (Result, error) {
		effects, rest, err := e.begin(b, id, c)
		if err != nil {
			return Result{}, err
		}
		run := b.Seats.Run(id)
		if run.Revision--; rest == everyone {
			orders := b.WantOnRun(run)
			slices.SortStableFunc(orders, func(x, y ticket.OrderID) int { return b.Orders.Order(x).Created.Compare(b.Orders.Order(y).Created) })
			wantToFollow(b, id, orders)
			effects = append(effects, followAll(b, id, orders)...)
		}
		return Result{id, run, effects}, nil
	})
}
