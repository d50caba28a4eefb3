package report

import (
	"context"
	"slices"
	"time"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/rules"
)

// RunDetail is all that an operator can see or has done on one run.
type RunDetail struct {
	RunSummary
	Calls          []RunCall           `json:"calls"`
	Legs           []LegLoad           `json:"legs"`
	Cars           []dictionary.Car    `json:"cars" doc:"Added cars come last"`
	Quotas         []RunQuota          `json:"quotas"`
	Blocked        []dictionary.SeatID `json:"blocked"`
	WithdrawnCars  []int               `json:"withdrawn_cars,omitempty"`
	WithdrawnSeats []dictionary.SeatID `json:"withdrawn_seats,omitempty"`
	Barred         int                 `json:"barred_rides,omitempty" doc:"How many of a kept run's rides it has stopped selling, as the newest timetable lacks them"`
	Undo           string              `json:"undo,omitempty" doc:"The entry of its log that an undo would take back"`
	Actions        []Action            `json:"actions" doc:"Newest first"`
}

// Action is one entry of a run's log.
type Action struct {
	Version int64     `json:"version" doc:"The run's version afterwards"`
	At      time.Time `json:"at"`
	By      string    `json:"by"`
	What    string    `json:"what"`
}

// RunCall is one call of a run, at its present times.
type RunCall struct {
	Station string    `json:"station"`
	Arrives time.Time `json:"arrives,omitzero"`
	Departs time.Time `json:"departs,omitzero"`
	Delay   int       `json:"delay_minutes" doc:"Later than the timetable, or earlier if negative"`
	Closed  bool      `json:"closed,omitempty" doc:"It is not served"`
	Taken   int       `json:"taken" doc:"Places held or sold on leaving"`
}

// RunQuota is what one of its train's quotas keeps on a run.
type RunQuota struct {
	Class   string        `json:"class"`
	Places  int           `json:"places" doc:"Fewer than the train's quota if no more were free when it was set"`
	Channel rules.Channel `json:"channel,omitempty"`
	From    string        `json:"from,omitempty"`
	To      string        `json:"to,omitempty"`
	Until   time.Time     `json:"until"`
}

// Run describes a run as it is stored.
func (r Reader) Run(ctx context.Context, id inventory.RunID) (*RunDetail, error) {
	run, err := r.open(ctx, id)
	if err != nil {
		return nil, err
	}
	return r.describe(ctx, run)
}

func (r Reader) describe(ctx context.Context, run *inventory.Run) (*RunDetail, error) {
	d := &RunDetail{
		Legs: Legs(run), Cars: run.Train.Consist.Cars, Quotas: []RunQuota{}, Blocked: append([]dictionary.SeatID{}, run.Blocked...),
		WithdrawnCars: run.WithdrawnCars, WithdrawnSeats: run.WithdrawnSeats, Barred: run.Barred.Count(), Actions: []Action{},
	}
	d.RunSummary = summarize(run, d.Legs)
	for i, call := range run.Train.Calls {
		row := RunCall{Station: call.Station, Delay: int(call.Depart-run.Planned.Calls[i].Depart) / 60, Closed: slices.Contains(run.Closed, i)}
		if i > 0 {
			row.Arrives = run.Arrives(i)
		}
		if i < run.Legs() {
			row.Departs, row.Taken = run.Departs(i), taken(d.Legs[i])
		}
		d.Calls = append(d.Calls, row)
	}
	zone := r.Clock().Location()
	for _, q := range run.Quotas {
		row := RunQuota{Class: run.Class(q.Class).Name, Places: int(q.Places.Count()), Channel: q.Channel, Until: q.Until.In(zone)}
		if q.Cover != (inventory.Ride{}) {
			row.From, row.To = d.Calls[q.Cover.From].Station, d.Calls[q.Cover.To].Station
		}
		d.Quotas = append(d.Quotas, row)
	}
	actions, err := r.Seats.Actions(ctx, run.ID)
	for _, a := range actions {
		if a.Version == run.Undo {
			d.Undo = a.What
		}
		d.Actions = append(d.Actions, Action{a.Version, a.At.In(zone).Truncate(time.Second), a.By, a.What})
	}
	return d, err
}
