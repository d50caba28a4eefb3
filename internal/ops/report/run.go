package report

import (
	"context"
	"time"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/rules"
	"railpool/remainpool"
	"railpool/seatpool"
)

// RunDetail is all that an operator can see or has done on one run.
type RunDetail struct {
	RunSummary
	Calls   []RunCall            `json:"calls"`
	Legs    []remainpool.LegLoad `json:"legs"`
	Cars    []dictionary.Car     `json:"cars" doc:"Added cars come last"`
	Quotas  []RunQuota           `json:"quotas"`
	Blocked []dictionary.SeatID  `json:"blocked"`
	Actions []seatpool.Action    `json:"actions" doc:"Newest first"`
}

// RunCall is one call of a run, at its present times.
type RunCall struct {
	Station string    `json:"station"`
	Arrives time.Time `json:"arrives,omitzero" required:"false"`
	Departs time.Time `json:"departs,omitzero" required:"false"`
	Delay   int       `json:"delay_minutes" doc:"Later than the timetable, or earlier if negative"`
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
	d := &RunDetail{Legs: remainpool.Load(run), Cars: run.Train.Consist.Cars, Quotas: []RunQuota{}, Blocked: []dictionary.SeatID{}}
	d.RunSummary = summarize(run, d.Legs)
	for i, call := range run.Train.Calls {
		row := RunCall{Station: call.Station, Delay: int(call.Depart-run.Planned.Calls[i].Depart) / 60}
		if i > 0 {
			row.Arrives = run.Arrives(i)
		}
		if i < run.Legs() {
			row.Departs, row.Taken = run.Departs(i), taken(d.Legs[i])
		}
		d.Calls = append(d.Calls, row)
	}
	zone := r.office.Clock().Location()
	for _, q := range run.Quotas {
		row := RunQuota{Class: run.Class(q.Class).Name, Places: int(q.Places.Count()), Channel: q.Channel, Until: q.Until.In(zone)}
		if q.Cover != (inventory.Ride{}) {
			row.From, row.To = d.Calls[q.Cover.From].Station, d.Calls[q.Cover.To].Station
		}
		d.Quotas = append(d.Quotas, row)
	}
	for _, block := range run.Blocked {
		d.Blocked = append(d.Blocked, run.Class(block.Class).Places[block.Place].ID)
	}
	d.Actions, err = r.office.Seats.Actions(ctx, id)
	for i := range d.Actions {
		d.Actions[i].At = d.Actions[i].At.In(zone).Truncate(time.Second)
	}
	return d, err
}
