package remainpool

import (
	"cmp"
	"slices"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/inventory"
)

// SeatMap is the places of one train for a ride. Its classes give their prices.
type SeatMap struct {
	Offer
	Cars []MapCar `json:"cars"`
}

// MapCar is the seats or berths of one class in one car.
type MapCar struct {
	Car    int      `json:"car"`
	Class  string   `json:"class"`
	Layout string   `json:"layout,omitempty" doc:"Letters with - for the aisle, or levels of berths. None for numbered places."`
	Rows   []MapRow `json:"rows"`
}

// MapRow is one row of a car.
type MapRow struct {
	Row    int        `json:"row"`
	Places []MapPlace `json:"places"`
}

// MapPlace is one seat or berth.
type MapPlace struct {
	Seat   dictionary.SeatID `json:"seat"`
	Letter string            `json:"letter,omitempty"`
	Level  string            `json:"level,omitempty"`
	Window bool              `json:"window,omitempty"`
	Aisle  bool              `json:"aisle,omitempty"`
	Free   bool              `json:"free" doc:"Whether it can be bought now."`
}

// SeatMap returns the places of the train that goes by a number, for a query's
// ride, buyer and class. Standing places are counted but not drawn. run may be empty.
func (p *Pool) SeatMap(number string, run inventory.RunID, q *Query) (*SeatMap, error) {
	var a Availability
	if err := p.gather(q, &a); err != nil {
		return nil, err
	}
	t, err := only(a.trips, number, run)
	if err != nil {
		return nil, err
	}
	if t == nil {
		return nil, fault.New(fault.NotFound, "there is no train %.40q from %s to %s on %s", number, q.From, q.To, q.Date)
	}
	m := &SeatMap{Cars: []MapCar{}}
	switch sold := a.counter.offer(t, &m.Offer, true); {
	case !sold && q.Class != "":
		return nil, fault.Field("class", "%s does not sell %.40q for this ride", m.Train, q.Class)
	case !sold:
		return nil, fault.New(fault.NotFound, "%s does not sell this ride", m.Train)
	}
	m.Currency = cmp.Or(m.Currency, a.Currency)
	for _, offer := range m.Classes {
		if class, _ := t.Train.Consist.Class(offer.Class); !t.Class(class).Standing {
			m.draw(t, class, q.Buyer)
		}
	}
	slices.SortStableFunc(m.Cars, func(a, b MapCar) int { return a.Car - b.Car })
	return m, nil
}

func (m *SeatMap) draw(t *trip, index int, buyer inventory.Buyer) {
	class, open, cars := t.Class(index), t.Open(index, t.ride, buyer), t.Train.Consist.Cars
	for n, place := range class.Places {
		newCar := n == 0 || place.Car != class.Places[n-1].Car
		if newCar {
			plan := cars[slices.IndexFunc(cars, func(c dictionary.Car) bool { return c.Car == place.Car && c.Class == class.Name })]
			m.Cars = append(m.Cars, MapCar{Car: place.Car, Class: class.Name, Layout: plan.Layout})
		}
		car := &m.Cars[len(m.Cars)-1]
		if newCar || place.Row != class.Places[n-1].Row {
			car.Rows = append(car.Rows, MapRow{Row: place.Row})
		}
		row := &car.Rows[len(car.Rows)-1]
		row.Places = append(row.Places, MapPlace{Seat: place.ID, Letter: place.Letter, Level: class.Levels[place.Level],
			Window: place.Window, Aisle: place.Aisle, Free: m.Status == inventory.OnSale && open.Test(uint(n))})
	}
}
