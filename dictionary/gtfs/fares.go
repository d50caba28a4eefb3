package gtfs

import (
	"cmp"
	"maps"
	"slices"

	"railpool/dictionary"
	"railpool/dictionary/table"
	"railpool/internal/rail/money"
)

// pricer returns the fare for riding a route past some stops, or 0.
type pricer func(r *route, ride []stopTime) money.Amount

// readFares returns nil if the feed has no fares. Of the two ways to write
// them it prefers the older, which has no fares that railpool cannot express.
func (f *feed) readFares() pricer {
	if zones := f.readZoneFares(); zones != nil {
		return zones
	}
	return f.readLegFares()
}

// fareRules returns nothing for a trip on which no ride has a fare.
func fareRules(t *trip, fares pricer) []dictionary.FareRule {
	price := func(a, b int) money.Amount { return fares(t.route, t.times[a:b+1]) }
	for b := 0; fares != nil && b < min(len(t.times), dictionary.MaxCalls); b++ {
		for a := range b {
			if price(a, b) > 0 {
				return []dictionary.FareRule{{Class: dictionary.AnyClass, Price: price}}
			}
		}
	}
	return nil
}

// price reads a sum and its currency, of which a dictionary has one.
func (f *feed) price(row *table.Row, column, currencyColumn string) money.Amount {
	code, err := money.Currency(row.Text(currencyColumn))
	if err != nil {
		row.Fail("%s: %v", currencyColumn, err)
		return 0
	}
	if f.draft.Currency = cmp.Or(f.draft.Currency, code); code != f.draft.Currency {
		row.Fail("this fare is in %s, but the dictionary is in %s and can have only one currency", code, f.draft.Currency)
		return 0
	}
	row.NeedValue(column)
	price := row.Amount(column)
	if price == 0 && !row.Faulty {
		f.draft.Note("%s has a fare of 0, which is left out: no ride is sold free", row.At.File)
	}
	return price
}

type zoneFare struct {
	price  money.Amount
	agency string
}

// zoneKey is what a fare rule asks of a ride. Blank matches anything.
type zoneKey struct{ route, origin, destination string }

// zoneRules holds, for each key and fare, the zones that a ride must pass: all
// of them and no others. The zone "" stands for a rule that names none.
type zoneRules map[zoneKey]map[*zoneFare]map[string]bool

func (z zoneRules) add(key zoneKey, fare *zoneFare, contains string) {
	if z[key] == nil {
		z[key] = map[*zoneFare]map[string]bool{}
	}
	if z[key][fare] == nil {
		z[key][fare] = map[string]bool{}
	}
	z[key][fare][contains] = true
}

func (f *feed) readZoneFares() pricer {
	fares := map[string]*zoneFare{}
	for row := range f.rows("fare_attributes.txt", "fare_id price currency_type", "agency_id") {
		if id, ok := newID(row, "fare_id", fares); ok {
			fares[id] = &zoneFare{f.price(row, "price", "currency_type"), row.Raw("agency_id")}
		}
	}
	if len(fares) == 0 {
		return nil
	}
	rules, everywhere := zoneRules{}, maps.Clone(fares)
	for row := range f.rows("fare_rules.txt", "fare_id", "route_id origin_id destination_id contains_id") {
		if fare, ok := find(row, "fare_id", fares, "fare_attributes.txt"); ok {
			if id := row.Raw("route_id"); id != "" && f.routes[id] == nil {
				f.draft.Note("fare_rules.txt names route %.40q, which is not in routes.txt", id)
			}
			rules.add(zoneKey{row.Raw("route_id"), row.Raw("origin_id"), row.Raw("destination_id")}, fare, row.Raw("contains_id"))
			delete(everywhere, row.Raw("fare_id"))
		}
	}
	for _, fare := range everywhere {
		rules.add(zoneKey{}, fare, "")
	}
	return rules.cheapest
}

func (z zoneRules) cheapest(r *route, ride []stopTime) (price money.Amount) {
	for _, route := range [...]string{r.id, ""} {
		for _, origin := range [...]string{ride[0].fareZone(), ""} {
			for _, destination := range [...]string{ride[len(ride)-1].fareZone(), ""} {
				for fare, zones := range z[zoneKey{route, origin, destination}] {
					if (fare.agency == "" || r.agency == "" || fare.agency == r.agency) && (zones[""] || passesExactly(ride, zones)) {
						price = cheaper(price, fare.price)
					}
				}
			}
		}
	}
	return price
}

// cheaper returns the lower of two prices, of which 0 is none.
func cheaper(a, b money.Amount) money.Amount {
	if a == 0 || b == 0 {
		return a + b
	}
	return min(a, b)
}

func (s *stopTime) fareZone() string { return cmp.Or(s.stop.fareZone, s.stop.root.fareZone) }

func passesExactly(ride []stopTime, zones map[string]bool) bool {
	var passed []string
	for i := range ride {
		if zone := ride[i].fareZone(); zone != "" && !slices.Contains(passed, zone) {
			if !zones[zone] {
				return false
			}
			passed = append(passed, zone)
		}
	}
	return len(passed) == len(zones)
}
