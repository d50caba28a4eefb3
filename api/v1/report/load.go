package report

import (
	"cmp"
	"context"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/inventory"
)

// RunLoad is how full a run is on each leg.
type RunLoad struct {
	Date     dictionary.Date `json:"date"`
	Train    string          `json:"train"`
	Legs     []LegLoad       `json:"legs"`
	Retired  bool            `json:"retired,omitempty" doc:"The run has been retired, and this was its final load"`
	Refusals []Refusal       `json:"refusals" doc:"The most frequent first"`
}

// Refusal is how many orders for a ride were refused as sold out.
type Refusal struct {
	Class  string `json:"class"`
	From   string `json:"from"`
	To     string `json:"to"`
	Orders int    `json:"orders"`
}

// Load reports on a run that is open, or has been retired.
func (r Reader) Load(ctx context.Context, id inventory.RunID) (*RunLoad, error) {
	start, _ := id.Start() // no run has an ID without one
	load := &RunLoad{Date: start, Train: id.Train(), Refusals: []Refusal{}}
	switch run, err := r.open(ctx, id); {
	case err == nil:
		load.Legs = Legs(run)
	case !fault.Is(err, fault.NotFound):
		return nil, err
	default:
		final, unread := r.Seats.FinalLoad(ctx, id)
		if final == nil {
			return nil, cmp.Or(unread, err)
		}
		load.Legs, load.Retired = viewLegs(final), true
	}
	refusals, err := r.Seats.Refusals.Of(ctx, id)
	for _, refusal := range refusals {
		load.Refusals = append(load.Refusals, Refusal{refusal.Class, refusal.From, refusal.To, refusal.Orders})
	}
	return load, err
}

// Refusals is a RunLoad that is laid out by its refusals.
type Refusals RunLoad

// Refusals reports on the orders that a run had no room for.
func (r Reader) Refusals(ctx context.Context, id inventory.RunID) (*Refusals, error) {
	load, err := r.Load(ctx, id)
	return (*Refusals)(load), err
}

// Title implements Table.
func (l *Refusals) Title() string { return "refusals-" + string(inventory.ID(l.Date, l.Train)) }

// Rows implements Table.
func (l *Refusals) Rows(row func(...any)) {
	row("date", "train", "from", "to", "class", "orders")
	for _, r := range l.Refusals {
		row(l.Date, l.Train, r.From, r.To, r.Class, r.Orders)
	}
}

// Title implements Table.
func (l *RunLoad) Title() string { return "load-" + string(inventory.ID(l.Date, l.Train)) }

// Rows implements Table.
func (l *RunLoad) Rows(row func(...any)) {
	row("date", "train", "from", "to", "class", "places", "taken", "free", "blocked")
	for _, leg := range l.Legs {
		for _, c := range leg.Classes {
			row(l.Date, l.Train, leg.From, leg.To, c.Class, c.Places, c.Taken, c.Free, c.Places-c.Taken-c.Free)
		}
	}
}
