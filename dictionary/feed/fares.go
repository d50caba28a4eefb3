package feed

import (
	"maps"
	"slices"

	"railpool/dictionary"
	"railpool/internal/rail/money"
)

// maxFareRides bounds the rides of all trains together, which grow with the square of their calls.
const maxFareRides = 1_000_000

// fare is what a ride costs on every train of a route that offers it, or 0 if they differ or it is not sold.
type fare struct {
	from, to *stop
	price    money.Amount
}

// writeFares uses the older fare files, which more planners read. They know no classes, so a ride has its lowest full fare.
func (e *export) writeFares() {
	rides := 0
	for _, t := range e.trains {
		rides += len(t.Calls) * (len(t.Calls) - 1) / 2
	}
	if rides > maxFareRides {
		e.note("planners get no fares: the trains have %d rides, and the limit is %d", rides, maxFareRides)
		return
	}
	ids := map[money.Amount]string{}
	e.file("fare_rules.txt", "fare_id route_id origin_id destination_id", func(write writeRow) {
		for _, r := range e.routes {
			for _, f := range e.faresOf(r) {
				if ids[f.price] == "" {
					ids[f.price] = f.price.Format(e.Currency)
				}
				write(ids[f.price], r.id, f.from.id, f.to.id)
			}
		}
	})
	const paidBeforeBoarding, noTransfers = "1", "0"
	e.file("fare_attributes.txt", "fare_id price currency_type payment_method transfers agency_id", func(write writeRow) {
		for _, price := range slices.Sorted(maps.Keys(ids)) {
			write(ids[price], price.Format(e.Currency), e.Currency, paidBeforeBoarding, noTransfers, agencyID)
		}
	})
}

// faresOf leaves out a ride whose price differs among the route's trains, since a rule cannot name a trip.
func (e *export) faresOf(r *route) (fares []fare) {
	at := map[[2]*stop]int{}
	for _, t := range r.trains {
		for b, to := range t.Calls {
			for a, from := range t.Calls[:b] {
				if x, y, sold := t.Ride(from.Station, to.Station); !sold || x != a || y != b {
					continue
				}
				f := fare{e.stopOf[from.Station], e.stopOf[to.Station], lowestPrice(t, a, b)}
				if i, seen := at[[2]*stop{f.from, f.to}]; !seen {
					at[[2]*stop{f.from, f.to}], fares = len(fares), append(fares, f)
				} else if fares[i].price != f.price {
					fares[i].price = 0
				}
			}
		}
	}
	return slices.DeleteFunc(fares, func(f fare) bool { return f.price == 0 })
}

func lowestPrice(t *dictionary.Train, a, b int) (lowest money.Amount) {
	for class := 0; t.Consist != nil && class < len(t.Consist.Classes); class++ {
		for level := range t.Consist.Classes[class].Levels {
			if price, sold := t.Price(a, b, class, level); sold && (lowest == 0 || price < lowest) {
				lowest = price
			}
		}
	}
	return lowest
}
