package gtfs

import (
	"slices"

	"railpool/internal/rail/money"
)

// legKey is what a rule of fare_leg_rules.txt asks of a ride.
type legKey struct{ network, from, to string }

type legRule struct {
	price    money.Amount
	priority int
}

// legRules are the fares of the newer GTFS fare files.
type legRules struct {
	rules map[legKey][]legRule
	// Without priorities, a blank field matches only what no rule names in it.
	ranked                       bool
	networks, fromAreas, toAreas map[string]bool
}

func (f *feed) readLegFares() pricer {
	t := f.open("fare_leg_rules.txt", "fare_product_id",
		"network_id from_area_id to_area_id rule_priority from_timeframe_group_id to_timeframe_group_id")
	if t == nil {
		return nil
	}
	products := f.readProducts()
	l := &legRules{
		rules: map[legKey][]legRule{}, ranked: t.Has("rule_priority"),
		networks: map[string]bool{}, fromAreas: map[string]bool{}, toAreas: map[string]bool{},
	}
	for row := range t.Rows(f.draft) {
		price, _ := find(row, "fare_product_id", products, "fare_products.txt")
		if row.Raw("from_timeframe_group_id")+row.Raw("to_timeframe_group_id") != "" {
			f.draft.Note("fares that depend on the time of travel are left out")
			price = 0
		}
		key := legKey{row.Raw("network_id"), row.Raw("from_area_id"), row.Raw("to_area_id")}
		l.rules[key] = append(l.rules[key], legRule{price, row.Int("rule_priority", 0)})
		l.networks[key.network], l.fromAreas[key.from], l.toAreas[key.to] = true, true, true
	}
	for row := range f.rows("route_networks.txt", "network_id route_id", "") {
		if r, ok := find(row, "route_id", f.routes, "routes.txt"); ok {
			r.network = row.Raw("network_id")
		}
	}
	for row := range f.rows("stop_areas.txt", "area_id stop_id", "") {
		if s, ok := find(row, "stop_id", f.stops, "stops.txt"); ok {
			s.areas = append(s.areas, row.Raw("area_id"))
		}
	}
	return l.cheapest
}

// readProducts returns each product's full fare. Concessions are railpool's own rules.
func (f *feed) readProducts() map[string]money.Amount {
	full := map[string]bool{"": true}
	for row := range f.rows("rider_categories.txt", "rider_category_id", "is_default_fare_category") {
		full[row.Raw("rider_category_id")] = row.Bool("is_default_fare_category", false)
	}
	products := map[string]money.Amount{}
	for row := range f.rows("fare_products.txt", "fare_product_id amount currency", "rider_category_id") {
		var price money.Amount
		// A negative amount is a transfer discount.
		if full[row.Raw("rider_category_id")] && number(row, "amount") > 0 {
			price = f.price(row, "amount", "currency")
		}
		products[row.Raw("fare_product_id")] = cheaper(products[row.Raw("fare_product_id")], price)
	}
	return products
}

func (l *legRules) cheapest(r *route, ride []stopTime) money.Amount {
	var best legRule
	for _, network := range l.choices(l.networks, []string{r.network}) {
		for _, from := range l.choices(l.fromAreas, ride[0].areas()) {
			for _, to := range l.choices(l.toAreas, ride[len(ride)-1].areas()) {
				for _, rule := range l.rules[legKey{network, from, to}] {
					if rule.priority > best.priority {
						best = rule
					} else if rule.priority == best.priority {
						best.price = cheaper(best.price, rule.price)
					}
				}
			}
		}
	}
	return best.price
}

// choices returns the values of one field that a ride with these values matches.
func (l *legRules) choices(named map[string]bool, values []string) []string {
	if l.ranked || !slices.ContainsFunc(values, func(value string) bool { return named[value] }) {
		return append(slices.Clip(values), "")
	}
	return values
}

// areas returns a platform's own areas, or else its station's.
func (s *stopTime) areas() []string {
	if s.stop.areas != nil {
		return s.stop.areas
	}
	return s.stop.root.areas
}
