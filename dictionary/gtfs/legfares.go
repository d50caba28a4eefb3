package gtfs

import (
	"cmp"
	"slices"

	"railpool/dictionary"
	"railpool/internal/rail/money"
)

// legKey is what a rule of fare_leg_rules.txt asks of a ride.
type legKey struct{ network, from, to string }

type legRule struct {
	product
	priority          int
	leaving, arriving []timeframe // nil for any time
}

// legRules are the fares of the newer GTFS fare files.
type legRules struct {
	*feed
	rules       map[legKey][]legRule
	timeframes  timeframes
	deviceNoted bool
	// Without priorities, a blank field matches only what no rule names in it.
	ranked                       bool
	networks, fromAreas, toAreas map[string]bool
}

// readLegRules returns nil if the feed has none.
func (f *feed) readLegRules() *legRules {
	t := f.open("fare_leg_rules.txt", "fare_product_id",
		"network_id from_area_id to_area_id rule_priority from_timeframe_group_id to_timeframe_group_id")
	var l *legRules
	var products map[string]product
	var timeframes timeframes
	for row := range t.Rows(f.draft) {
		if l == nil {
			l, products, timeframes = f.newLegRules(t.Has("rule_priority")), f.readProducts(), f.readTimeframes()
		}
		during := func(column string) (frames []timeframe) {
			if id := row.Raw(column); id != "" {
				frames, _ = find(row, column, timeframes, "timeframes.txt")
				l.timeframes[id] = frames
			}
			return frames
		}
		rule := legRule{priority: row.Int("rule_priority", 0), leaving: during("from_timeframe_group_id"), arriving: during("to_timeframe_group_id")}
		if !l.ranked { // a rule that fits the time exactly then wins over one for any time
			rule.priority = min(1, len(rule.leaving)) + min(1, len(rule.arriving))
		}
		rule.product, _ = find(row, "fare_product_id", products, "fare_products.txt")
		key := legKey{row.Raw("network_id"), row.Raw("from_area_id"), row.Raw("to_area_id")}
		if rule.fit != unfit {
			l.rules[key] = append(l.rules[key], rule)
		}
		l.networks[key.network], l.fromAreas[key.from], l.toAreas[key.to] = true, true, true
	}
	return l
}

func (f *feed) newLegRules(ranked bool) *legRules {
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
	return &legRules{
		feed: f, rules: map[legKey][]legRule{}, timeframes: timeframes{}, ranked: ranked,
		networks: map[string]bool{}, fromAreas: map[string]bool{}, toAreas: map[string]bool{},
	}
}

func (l *legRules) cheapest(r ride, start dictionary.Date) money.Amount {
	if slices.ContainsFunc(r, func(other leg) bool { return other.route.network != r[0].route.network }) {
		return 0
	}
	var best legRule
	for _, network := range l.choices(l.networks, []string{r[0].route.network}) {
		for _, from := range l.choices(l.fromAreas, r.from().areas()) {
			for _, to := range l.choices(l.toAreas, r.to().areas()) {
				for _, rule := range l.rules[legKey{network, from, to}] {
					if !l.during(rule.leaving, r.from(), start, r.departs()) || !l.during(rule.arriving, r.to(), start, r.arrives()) {
						continue
					}
					if order := cmp.Or(cmp.Compare(rule.fit, best.fit), cmp.Compare(rule.priority, best.priority)); order > 0 {
						best = rule
					} else if order == 0 {
						best.price = cheaper(best.price, rule.price)
					}
				}
			}
		}
	}
	if best.fit == needsDevice && !l.deviceNoted {
		l.deviceNoted = true
		l.draft.Note("some rides have a fare only for a card or an app, and are sold at that")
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
