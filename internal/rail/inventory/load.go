package inventory

import "math/bits"

// LegLoad is how full a run is between two neighbouring calls.
type LegLoad struct {
	From    string      `bson:"from"`
	To      string      `bson:"to"`
	Classes []ClassLoad `bson:"classes"`
}

// ClassLoad is how full one class is on a leg. Places neither taken nor free are blocked or withdrawn.
type ClassLoad struct {
	Class  string `bson:"class"`
	Places int    `bson:"places"`
	Taken  int    `bson:"taken"`
	Free   int    `bson:"free"`
}

// Loads returns how full the run is on each leg.
func (r *Run) Loads() []LegLoad {
	legs := make([]LegLoad, r.Legs())
	for leg := range legs {
		ride := Ride{From: leg, To: leg + 1}
		legs[leg] = LegLoad{From: r.Train.Calls[leg].Station, To: r.Train.Calls[leg+1].Station}
		for class := range r.Train.Consist.Classes {
			free := r.Free(class, ride)
			load := ClassLoad{Class: r.Class(class).Name, Places: len(r.Class(class).Places), Free: int(free.Count())}
			for word := range free.Words() {
				load.Taken += bits.OnesCount64(r.TakenOn(class, word, ride))
			}
			legs[leg].Classes = append(legs[leg].Classes, load)
		}
	}
	return legs
}
