package report

import (
	"math"
	"slices"
	"strings"
	"time"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
)

// RunSummary is one line of a list of runs.
type RunSummary struct {
	Date       dictionary.Date `json:"date" doc:"The day on which the run starts"`
	Train      string          `json:"train"`
	From       string          `json:"from"`
	To         string          `json:"to"`
	Departs    time.Time       `json:"departs"`
	Arrives    time.Time       `json:"arrives"`
	State      inventory.State `json:"state" enum:"selling,stopped,cancelled,withdrawn"`
	Dictionary int             `json:"dictionary" doc:"The version that the run was built from"`
	Revision   int             `json:"revision" doc:"Grows with each change by an operator or an import, and not with sales"`
	Kept       bool            `json:"kept" doc:"The newest timetable differs, but the run has tickets, a waitlist or an operator's changes"`
	Dropped    bool            `json:"dropped" doc:"The newest timetable lacks it, so it sells nothing more"`
	Extra      bool            `json:"extra" doc:"Opened ahead of the sale window"`
	Retimed    bool            `json:"retimed"`
	Replanned  bool            `json:"replanned" doc:"It has closed calls, another trainset or withdrawn places"`
	Displaced  int             `json:"displaced" doc:"Tickets for which it has no place"`
	Places     int             `json:"places"`
	Peak       int             `json:"peak" doc:"Places held or sold on the fullest leg"`
	Load       float64         `json:"load" doc:"The share of all places on all legs that is held or sold, from 0 to 1"`
	Waiting    int             `json:"waiting" doc:"Requests on its waitlist"`
}

// RunList is a page of one start date's runs, by train.
type RunList struct {
	Runs  []RunSummary `json:"runs"`
	Total int          `json:"total" doc:"On all pages"`
	Next  string       `json:"next,omitempty" doc:"Absent on the last page"`
}

// Runs lists the runs in memory of a start date whose train's name holds some text, after a train.
func (r Reader) Runs(start dictionary.Date, text string, onlyKept bool, after string, limit int) RunList {
	text = strings.ToUpper(strings.TrimSpace(text))
	runs := slices.DeleteFunc(r.Remaining.Runs(start), func(run *inventory.Run) bool {
		return onlyKept && !Kept(run) || !strings.Contains(strings.ToUpper(run.Train.Name), text)
	})
	list := RunList{Runs: []RunSummary{}, Total: len(runs)}
	runs = slices.DeleteFunc(runs, func(run *inventory.Run) bool { return run.Train.Name <= after })
	if len(runs) > limit {
		runs, list.Next = runs[:limit], runs[limit-1].Train.Name
	}
	for _, run := range runs {
		list.Runs = append(list.Runs, summarize(run, Legs(run)))
	}
	return list
}

// Kept reports whether a run keeps a timetable that a newer one has changed or dropped.
func Kept(run *inventory.Run) bool { return run.Newer != 0 && run.State != inventory.Cancelled }

func summarize(run *inventory.Run, legs []LegLoad) RunSummary {
	s := RunSummary{
		Date: run.Start, Train: run.Train.Name, From: legs[0].From, To: legs[len(legs)-1].To, Departs: run.Departs(0), Arrives: run.Arrives(run.Legs()),
		State: run.Shown(), Dictionary: run.Dictionary, Revision: run.Revision, Kept: Kept(run), Dropped: run.Dropped,
		Extra: run.Extra, Retimed: len(run.Times) > 0, Places: run.Train.Consist.Size(), Waiting: run.Waiting,
		Replanned: len(run.Closed)+len(run.Cars)+len(run.WithdrawnCars)+len(run.WithdrawnSeats) > 0, Displaced: len(run.Displaced),
	}
	all := 0
	for _, leg := range legs {
		s.Peak, all = max(s.Peak, taken(leg)), all+taken(leg)
	}
	s.Load = math.Round(1e4*float64(all)/float64(s.Places*len(legs))) / 1e4
	return s
}

func taken(leg LegLoad) (places int) {
	for _, class := range leg.Classes {
		places += class.Taken
	}
	return places
}
