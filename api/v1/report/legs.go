package report

import (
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
func Legs(run *inventory.Run) []LegLoad { return viewLegs(run.Loads()) }

func viewLegs(loads []inventory.LegLoad) []LegLoad {
	legs := make([]LegLoad, len(loads))
	for i, leg := range loads {
		legs[i] = LegLoad{From: leg.From, To: leg.To}
		for _, class := range leg.Classes {
			legs[i].Classes = append(legs[i].Classes, ClassLoad(class))
		}
	}
	return legs
}
