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

// Load returns how full a class is on a ride's fullest leg, in whole percent of its places that are in use.
func (r *Run) Load(class int, ride Ride) int {
	if r.Touched(class) == 0 {
		return 0
	}
	words, legs, most := r.Taken[class], r.Legs(), 0
	for leg := ride.From; leg < ride.To; leg++ {
		taken := 0
		for at := leg; at < len(words); at += legs {
			taken += bits.OnesCount64(words[at])
		}
		most = max(most, taken)
	}
	places := len(r.Class(class).Places)
	if r.off != nil {
		for _, word := range r.off[class] {
			places -= bits.OnesCount64(word)
		}
	}
	return min(100, most*100/max(places, 1))
}
