package dispatch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/rail/inventory"
)

// Change is something that an operator does to a run. Desk.Replan makes it.
type Change struct {
	what string // for the log. It says all that was asked, as it also tells a repeat from another request
	// edit returns a copy of the run with its new plan, or changes the run's state and returns nil.
	edit            func(*office.Batch, *inventory.Run) (*inventory.Run, error)
	cancels, undoes bool
}

func ofState(what string, change func(*office.Batch, *inventory.Run) error) Change {
	return Change{what: what, edit: func(b *office.Batch, run *inventory.Run) (*inventory.Run, error) { return nil, change(b, run) }}
}

func ofPlan(what string, change func(b *office.Batch, next *inventory.Run) error) Change {
	return Change{what: what, edit: func(b *office.Batch, run *inventory.Run) (*inventory.Run, error) {
		next := *run
		return &next, change(b, &next)
	}}
}

// ofJourney is ofPlan for a change that means nothing once the run has arrived.
func ofJourney(what string, change func(b *office.Batch, next *inventory.Run) error) Change {
	return ofPlan(what, func(b *office.Batch, next *inventory.Run) error {
		if next.Passed(next.Legs(), b.Now) {
			return fault.New(fault.Conflict, "the run has already arrived, so its plan cannot change").Because(fault.RunArrived)
		}
		return change(b, next)
	})
}

// Stop stops selling a run. Its tickets and holds stand.
func Stop() Change {
	return ofState("stopped sales", func(b *office.Batch, run *inventory.Run) error {
		b.Seats.Stop(run)
		return nil
	})
}

// Resume undoes Stop.
func Resume() Change {
	return ofState("resumed sales", func(b *office.Batch, run *inventory.Run) error { return b.Seats.Resume(run) })
}

// Undo takes back the latest change to a run's plan that has not been undone.
func Undo() Change {
	c := ofJourney("undid the last change", func(b *office.Batch, next *inventory.Run) error { return b.Seats.Undo(next, b.Now) })
	c.undoes = true
	return c
}

func seatID(typed dictionary.SeatID) dictionary.SeatID {
	return dictionary.SeatID(strings.ToUpper(strings.TrimSpace(string(typed))))
}

// Block takes a place off sale, or puts it back. Tickets already sold for it stand.
func Block(seat dictionary.SeatID, blocked bool) Change {
	what := map[bool]string{true: "blocked ", false: "unblocked "}[blocked] + string(seatID(seat))
	return ofPlan(what, func(_ *office.Batch, next *inventory.Run) error { return next.Block(seatID(seat), blocked) })
}

// Withdraw takes a car or a place out of use and seats its passengers elsewhere, or puts it back.
func Withdraw(car *int, seat dictionary.SeatID, withdrawn bool) Change {
	what := map[bool]string{true: "withdrew ", false: "reinstated "}[withdrawn] + string(seatID(seat))
	if car != nil {
		what += fmt.Sprint("car ", *car)
	}
	return ofJourney(what, func(_ *office.Batch, next *inventory.Run) error {
		switch {
		case (car == nil) == (seat == ""):
			return fault.Field("car", "name either a car or a seat")
		case car != nil:
			return next.WithdrawCar(*car, withdrawn)
		}
		return next.WithdrawSeat(seatID(seat), withdrawn)
	})
}

// AddCar adds a car to a run.
func AddCar(car dictionary.Car) Change {
	what := fmt.Sprintf("added car %d with %d places in class %s", car.Car, car.Places, car.Class)
	if car.Layout != "" {
		what += ", laid out " + car.Layout
	}
	return ofPlan(what, func(_ *office.Batch, next *inventory.Run) error { return next.AddCar(car) })
}

// Swap gives a run another trainset: some cars, or else a consist of the newest timetable.
func Swap(cars []dictionary.Car, consist string) Change {
	var parts []string
	for _, car := range cars {
		parts = append(parts, strings.TrimSpace(fmt.Sprintf("car %d: %d %s %s", car.Car, car.Places, car.Class, car.Layout)))
	}
	return ofJourney("swapped the trainset for "+consist+strings.Join(parts, "; "), func(b *office.Batch, next *inventory.Run) error {
		if consist == "" {
			return next.Swap(cars)
		} else if len(cars) > 0 {
			return fault.Field("consist", "give either cars or a consist")
		}
		for _, known := range b.Dictionary().Consists {
			if strings.EqualFold(known.Name, consist) {
				return fault.Rename(next.Swap(known.Cars), "consist")
			}
		}
		return fault.Field("consist", "the timetable has no consist %.40q", consist)
	})
}

// Calls says which of a run's calls are not served. The zero Calls has all served.
type Calls struct {
	Closed     []string
	Start, End string // if set, all the calls before or after this station are closed too
}

// Close sets which of a run's calls that are still to come are not served.
func (d *Desk) Close(c Calls) Change {
	var parts []string
	if c.Start != "" {
		parts = append(parts, "starts at "+d.stationName(c.Start))
	}
	if c.End != "" {
		parts = append(parts, "ends at "+d.stationName(c.End))
	}
	for _, station := range c.Closed {
		parts = append(parts, "skips "+d.stationName(station))
	}
	return ofJourney(cmp.Or(strings.Join(parts, ", "), "serves all its calls"), func(b *office.Batch, next *inventory.Run) error {
		closed, err := d.closing(next, c, b.Now)
		if err != nil {
			return err
		}
		return next.Close(closed, b.Now)
	})
}

func (d *Desk) closing(run *inventory.Run, c Calls, now time.Time) (closed []int, err error) {
	for i, station := range c.Closed {
		field := fmt.Sprintf("closed[%d]", i)
		calls, err := d.callsAt(run, field, station)
		if err != nil {
			return nil, err
		}
		if closed = append(closed, calls...); run.Passed(slices.Max(calls), now) && !slices.Contains(run.Closed, slices.Max(calls)) {
			return nil, passed(field, d.stationName(station))
		}
	}
	first, last := []int{0}, []int{run.Legs()}
	if c.Start != "" {
		if first, err = d.callsAt(run, "start", c.Start); err != nil {
			return nil, err
		}
	}
	if c.End != "" {
		if last, err = d.callsAt(run, "end", c.End); err != nil {
			return nil, err
		}
	}
	for i, call := range run.Train.Calls {
		if i >= slices.Min(first) && i <= slices.Max(last) {
			continue
		}
		if closed = append(closed, i); run.Passed(i, now) && !slices.Contains(run.Closed, i) {
			return nil, passed(map[bool]string{true: "start", false: "end"}[i < slices.Min(first)], call.Station)
		}
	}
	return closed, nil
}

func passed(field, station string) error {
	return fault.Field(field, "the run has already left %s", station).Because(fault.CallPassed, "station", station)
}

func (d *Desk) callsAt(run *inventory.Run, field, station string) ([]int, error) {
	calls := run.CallsAt(d.stationName(station))
	if calls == nil {
		return nil, fault.Field(field, "the run does not call at %.40q", station).Because(fault.NoSuchCall, "station", station)
	}
	return calls, nil
}

// The bounds of a retiming, in minutes.
const (
	maxEarly = 24 * 60
	maxDelay = 48 * 60
)

// Retime moves a run's times, from a station on or all of them. The minutes count from the timetable, so repeating it changes nothing more.
func (d *Desk) Retime(from string, minutes int) Change {
	what := fmt.Sprintf("retimed by %+d min", minutes)
	if from != "" {
		what += " from " + d.stationName(from)
	}
	return ofJourney(what, func(b *office.Batch, next *inventory.Run) (err error) {
		if minutes < -maxEarly || minutes > maxDelay {
			return fault.Field("minutes", "must be from %d to %d", -maxEarly, maxDelay)
		}
		calls := []int{0}
		if from != "" {
			if calls, err = d.callsAt(next, "from", from); err != nil {
				return err
			}
		}
		return next.Delay(calls[0], time.Duration(minutes)*time.Minute, b.Now)
	})
}
