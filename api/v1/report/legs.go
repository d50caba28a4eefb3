package report

import (
	"math/bits"

	"railpool/internal/rail/inventory"
)

// LegLoad is how full a run is between two neighbouring calls.
type LegLoad struct {
	From    string      `json:"from"`
	To      string      `json:"to"`
	Classes []ClassLoad `json:"classes"`
}

// ClassLoad is how full one class is on a leg. Places neither taken nor free are blocked or withdrawn.
type ClassLoad struct {
	Class  string `json:"class"`
	Places int    `json:"places"`
	Taken  int    `json:"taken" doc:"Held or sold."`
	Free   int    `json:"free"`
}

// Legs returns how full a run is on each leg.
func Legs(run *inventory.Run) []LegLoad {
	legs := make([]LegLoad, run.Legs())
	for leg := range legs {
		ride := inventory.Ride{From: leg, To: leg + 1}
		legs[leg] = LegLoad{From: run.Train.Calls[leg].Station, To: run.Train.Calls[leg+1].Station}
		for class := range run.Train.Consist.Classes {
			free := run.Free(class, ride)
			load := ClassLoad{Class: run.Class(class).Name, Places: len(run.Class(class).Places), Free: int(free.Count())}
			for word := range free.Words() {
				load.Taken += bits.OnesCount64(run.TakenOn(class, word, ride))
			}
			legs[leg].Classes = append(legs[leg].Classes, load)
		}
	}
	return legs
}
