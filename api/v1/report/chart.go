package report

import (
	"context"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/ticket"
)

// Chart is a run drawn as places against legs.
type Chart struct {
	Stations []string     `json:"stations" doc:"Of each call; leg n lies between calls n and n+1"`
	Classes  []ChartClass `json:"classes"`
}

// ChartClass is all the places of one class, by car and row.
type ChartClass struct {
	Class  string       `json:"class"`
	Places []ChartPlace `json:"places"`
}

// ChartPlace is one row of a chart.
type ChartPlace struct {
	Seat    dictionary.SeatID `json:"seat"`
	Blocked bool              `json:"blocked,omitempty"`
	Quota   bool              `json:"quota,omitempty" doc:"A quota keeps it now"`
	Spans   []ChartSpan       `json:"spans,omitempty" doc:"In running order"`
}

// ChartSpan is one hold or ticket on a place.
type ChartSpan struct {
	From   int       `json:"from" doc:"Indexes stations"`
	To     int       `json:"to" doc:"Indexes stations"`
	Ticket ticket.ID `json:"ticket"`
	Held   bool      `json:"held,omitempty" doc:"Not yet paid for"`
}

// Chart draws a run from its seat documents.
func (r Reader) Chart(ctx context.Context, id inventory.RunID) (*Chart, error) {
	run, err := r.open(ctx, id)
	if err != nil {
		return nil, err
	}
	spans, err := r.Seats.Spans(ctx, run)
	if err != nil {
		return nil, err
	}
	sold, err := r.Pickup.SoldOn(ctx, id)
	if err != nil {
		return nil, err
	}
	chart := r.emptyChart(run)
	for _, span := range spans {
		place, id := &chart.Classes[span.Class].Places[span.Place], ticket.ID(span.Ticket)
		place.Spans = append(place.Spans, ChartSpan{span.Ride.From, span.Ride.To, id, !sold[id]})
	}
	return chart, nil
}

func (r Reader) emptyChart(run *inventory.Run) *Chart {
	chart := &Chart{}
	for _, call := range run.Train.Calls {
		chart.Stations = append(chart.Stations, call.Station)
	}
	for _, class := range run.Train.Consist.Classes {
		places := make([]ChartPlace, len(class.Places))
		for i, place := range class.Places {
			places[i].Seat = place.ID
		}
		chart.Classes = append(chart.Classes, ChartClass{class.Name, places})
	}
	for _, block := range run.Blocked {
		chart.Classes[block.Class].Places[block.Place].Blocked = true
	}
	for _, q := range run.Quotas {
		if r.Clock().Before(q.Until) {
			for place := range q.Places.EachSet() {
				chart.Classes[q.Class].Places[place].Quota = true
			}
		}
	}
	return chart
}
