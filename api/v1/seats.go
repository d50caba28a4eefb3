package v1

import (
	"slices"

	"github.com/bits-and-blooms/bitset"

	"railpool/api"
	"railpool/dictionary"
	"railpool/internal/rail/inventory"
)

type seatsInput struct {
	TrainNumber
	RideQuery
	RunQuery
}

type seatsView struct {
	OfferView
	Cars []mapCar `json:"cars"`
	Staleness
}

type mapCar struct {
	Car    int      `json:"car"`
	Class  string   `json:"class"`
	Layout string   `json:"layout,omitempty" doc:"Letters with - for the aisle, or levels of berths. None for numbered places."`
	Rows   []mapRow `json:"rows"`
}

type mapRow struct {
	Row    int        `json:"row"`
	Places []mapPlace `json:"places"`
}

type mapPlace struct {
	Seat      dictionary.SeatID `json:"seat"`
	Letter    string            `json:"letter,omitempty"`
	Level     string            `json:"level,omitempty"`
	Window    bool              `json:"window,omitempty"`
	Aisle     bool              `json:"aisle,omitempty"`
	Free      bool              `json:"free" doc:"Whether anyone can buy it now."`
	Access    dictionary.Access `json:"access,omitempty" enum:"wheelchair,companion"`
	OnRequest bool              `json:"on_request,omitempty" doc:"Whether somebody who asks for its access can."`
}

func (m *seatsView) draw(run *inventory.Run, index int, open *bitset.BitSet, accessible []int) {
	class, cars := run.Class(index), run.Train.Consist.Cars
	for n, place := range class.Places {
		newCar := n == 0 || place.Car != class.Places[n-1].Car
		if newCar {
			plan := cars[slices.IndexFunc(cars, func(c dictionary.Car) bool { return c.Car == place.Car && c.Class == class.Name })]
			m.Cars = append(m.Cars, mapCar{Car: place.Car, Class: class.Name, Layout: plan.Layout})
		}
		car := &m.Cars[len(m.Cars)-1]
		if newCar || place.Row != class.Places[n-1].Row {
			car.Rows = append(car.Rows, mapRow{Row: place.Row})
		}
		row := &car.Rows[len(car.Rows)-1]
		row.Places = append(row.Places, mapPlace{Seat: place.ID, Letter: place.Letter, Level: class.Levels[place.Level],
			Window: place.Window, Aisle: place.Aisle, Free: m.Status == inventory.OnSale && open.Test(uint(n)),
			Access: place.Access, OnRequest: m.Status == inventory.OnSale && slices.Contains(accessible, n)})
	}
}

func (s *Search) registerSeats() {
	api.Route(s.Server, api.Endpoint{ID: "seats", Route: "GET /v1/trains/{train}/seats", Tag: "search", Summary: "Get the seat map of a ride", InMemory: true},
		func(c *api.Call, in *seatsInput) (*seatsView, error) {
			q, err := s.rideQuery(c, &in.RideQuery)
			if err != nil {
				return nil, err
			}
			ride, err := s.Remaining.Ride(in.Train, in.Run, &q)
			if err != nil {
				return nil, err
			}
			m := &seatsView{OfferView: viewOffer(ride.Offer), Staleness: s.staleness(c)}
			for _, offer := range m.Classes {
				// Standing places are counted but not drawn.
				if class, _ := ride.On.Train.Consist.Class(offer.Class); !ride.On.Class(class).Standing {
					m.draw(ride.On, class, ride.On.Open(class, ride.Legs, q.Buyer), ride.On.Accessible(class, ride.Legs))
				}
			}
			slices.SortStableFunc(m.Cars, func(a, b mapCar) int { return a.Car - b.Car })
			return m, nil
		})
}
