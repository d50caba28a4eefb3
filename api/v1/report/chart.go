package report

import (
	"context"
	"slices"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/ticket"
)

// Chart is a run drawn as places against legs.
type Chart struct {
	Stations  []string     `json:"stations" doc:"Of each call; leg n lies between calls n and n+1"`
	Classes   []ChartClass `json:"classes"`
	Displaced []ticket.ID  `json:"displaced,omitempty" doc:"The tickets that have no place"`
}

// ChartClass is all the places of one class, by car and row.
type ChartClass struct {
	Class  string       `json:"class"`
	Places []ChartPlace `json:"places"`
}

// ChartPlace is one row of a chart.
type ChartPlace struct {
	Seat      dictionary.SeatID `json:"seat"`
	Access    dictionary.Access `json:"access,omitempty" enum:"wheelchair,companion"`
	Blocked   bool              `json:"blocked,omitempty"`
	Withdrawn bool              `json:"withdrawn,omitempty"`
	Quota     bool              `json:"quota,omitempty" doc:"A quota keeps it now"`
	Spans     []ChartSpan       `json:"spans,omitempty" doc:"In running order"`
}

// ChartSpan is one hold or ticket on a place.
type ChartSpan struct {
	From      int       `json:"from" doc:"Indexes stations"`
	To        int       `json:"to" doc:"Indexes stations"`
	Ticket    ticket.ID `json:"ticket"`
	Held      bool      `json:"held,omitempty" doc:"Not yet paid for"`
	Boarding  Boarding  `json:"boarding,omitempty" enum:"boarded,alighted,no_show"`
	MovedFrom string    `json:"moved_from,omitempty" doc:"The place that a ticket was sold for, after its train's number if that was another"`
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
		drawn := ChartSpan{From: span.Ride.From, To: span.Ride.To, Ticket: id, Held: sold[id] == nil}
		if !drawn.Held {
			drawn.Boarding = BoardingOf(sold[id], run.Checked, r.Clock())
		}
		switch t := sold[id]; {
		case t == nil || t.Was == nil:
		case t.Was.Run != run.ID:
			drawn.MovedFrom = t.Was.Train + " " + string(t.Was.Seat)
		case t.Was.Seat != place.Seat:
			drawn.MovedFrom = string(t.Was.Seat)
		}
		place.Spans = append(place.Spans, drawn)
	}
	for _, d := range run.Displaced {
		chart.Displaced = append(chart.Displaced, ticket.ID(d.Ticket))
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
			places[i] = ChartPlace{
				Seat: place.ID, Access: place.Access, Blocked: slices.Contains(run.Blocked, place.ID), Withdrawn: run.Withdraws(&place),
			}
		}
		chart.Classes = append(chart.Classes, ChartClass{class.Name, places})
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
