package rollover

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/inventory"
	"railpool/seatpool"
)

// lightSteps is how many steps that write no seats are in one lane at once.
const lightSteps = 32

// step is a run that does not follow a dictionary, and what it would take.
type step struct {
	train   string
	outcome seatpool.Outcome
	light   bool // it writes no seat documents

	was, next *dictionary.Train // what the run follows and would follow; nil for nothing
	frozen    bool              // it is not to be taken; see freezeHandovers
}

// steps compares one start date's runs with a dictionary.
func (j *Job) steps(ctx context.Context, date dictionary.Date, d *dictionary.Dictionary) (steps []step, err error) {
	runs, err := j.parts.Seats.Runs(ctx, date)
	if err != nil {
		return nil, err
	}
	open := map[string]bool{}
	for _, run := range runs {
		open[run.Train.Name] = true
		train := d.Train(run.Train.Name, date)
		if outcome := seatpool.Compare(run, train, d); outcome != seatpool.Unchanged {
			light := outcome == seatpool.Kept || outcome == seatpool.Updated && seatpool.SameSeats(run.Train, train)
			s := step{train: run.Train.Name, outcome: outcome, light: light, next: train}
			if run.State != inventory.Withdrawn {
				s.was = run.Planned
			}
			steps = append(steps, s)
		}
	}
	now := j.parts.Clock()
	for _, train := range d.Trains {
		over := date < dictionary.DateOf(now) && train.Arrives(date, len(train.Calls)-1).Before(now)
		if !open[train.Name] && train.RunsOn(date) && !over {
			steps = append(steps, step{train: train.Name, outcome: seatpool.Opened, next: train})
		}
	}
	return freezeHandovers(steps), nil
}

// openDay has one start date's runs follow a dictionary. If a newer one has come
// meanwhile it follows that too, as this pass may have undone the newer one's.
func (j *Job) openDay(ctx context.Context, date dictionary.Date, d *dictionary.Dictionary, extra bool, changes *Changes, report func(Progress)) error {
	for {
		if err := j.alignDay(ctx, date, d, extra, changes, report); err != nil {
			return err
		}
		newest, err := j.Newest(ctx)
		if err != nil || newest.Version == d.Version {
			return err
		}
		d = newest
	}
}

func (j *Job) alignDay(ctx context.Context, date dictionary.Date, d *dictionary.Dictionary, extra bool, changes *Changes, report func(Progress)) error {
	steps, err := j.steps(ctx, date, d)
	if err == nil && len(steps) > 0 {
		err = j.parts.Seats.PrepareDay(ctx, date)
	}
	if err != nil {
		return err
	}
	steps = slices.DeleteFunc(steps, func(s step) bool {
		if s.frozen {
			changes.add(inventory.ID(date, s.train), seatpool.Kept)
		}
		return s.frozen
	})
	var mu sync.Mutex
	progress := Progress{Step: "opening " + date.String(), Total: len(steps)}
	err = j.inLanes(ctx, steps, func(ctx context.Context, train string) error {
		outcome, err := j.align(ctx, date, train, d, extra)
		if err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		changes.add(inventory.ID(date, train), outcome)
		progress.Done++
		runsLeft.Set(float64(progress.Total - progress.Done))
		report(progress)
		return nil
	})
	if err != nil {
		return err
	}
	return j.parts.Seats.MarkDay(ctx, date, seatpool.Day{Dictionary: d.Version})
}

// inLanes takes each step. It keeps only one run's seats in each lane, so
// buyers share every batch with it and never wait behind it.
func (j *Job) inLanes(ctx context.Context, steps []step, take func(ctx context.Context, train string) error) error {
	lanes, running := errgroup.WithContext(ctx)
	for lane := range j.parts.Lanes {
		lanes.Go(func() error {
			light, running := errgroup.WithContext(running)
			light.SetLimit(lightSteps)
			var err error
			for _, s := range steps {
				switch {
				case err != nil || running.Err() != nil || inventory.Slot(s.train)%j.parts.Lanes != lane:
				case s.light:
					light.Go(func() error { return take(running, s.train) })
				default:
					err = take(running, s.train)
				}
			}
			return cmp.Or(light.Wait(), err)
		})
	}
	return cmp.Or(lanes.Wait(), ctx.Err())
}

// align waits out a full queue or a failover, for a while.
func (j *Job) align(ctx context.Context, date dictionary.Date, train string, d *dictionary.Dictionary, extra bool) (seatpool.Outcome, error) {
	for tries := 1; ; tries++ {
		outcome, err := j.parts.Dispatch.Align(ctx, date, train, d, extra)
		if !fault.Is(err, fault.Unavailable) || ctx.Err() != nil || tries == 10 {
			return outcome, err
		}
		time.Sleep(time.Duration(tries) * 50 * time.Millisecond)
	}
}
