package report

import (
	"context"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
)

// RunLoad is how full a run is on each leg.
type RunLoad struct {
	Date  dictionary.Date `json:"date"`
	Train string          `json:"train"`
	Legs  []LegLoad       `json:"legs"`
}

// Load reports on a run that is open.
func (r Reader) Load(ctx context.Context, id inventory.RunID) (*RunLoad, error) {
	run, err := r.open(ctx, id)
	if err != nil {
		return nil, err
	}
	return &RunLoad{run.Start, run.Train.Name, Legs(run)}, nil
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
