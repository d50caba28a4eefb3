package dictionary

import (
	"slices"
	"strings"

	"railpool/internal/rail/money"
)

// anyLevel stands for the levels of a class whose car is faulty, so that its
// prices are not blamed as well.
const anyLevel = "*"

func (b *builder) addLevels(class string, levels ...string) {
	for _, name := range []string{class, AnyClass} {
		for _, level := range levels {
			if !slices.Contains(b.levels[name], level) {
				b.levels[name] = append(b.levels[name], level)
			}
		}
	}
}

// checkLevel refuses a level that no berth of the class has. Left alone, a
// misspelt one would sell those berths at another price.
func (b *builder) checkLevel(at Position, class, level string) {
	levels, known := b.levels[class]
	if known && level != "" && !slices.Contains(levels, level) && !slices.Contains(levels, anyLevel) {
		b.Problems.Add(at, "no consist has a level %q in class %s", level, class)
	}
}

func (b *builder) buildTariffs() {
	for _, row := range b.Rates {
		rate := row.Rate
		rate.Class, rate.Level = ClassName(rate.Class), LevelName(rate.Level)
		tariff := b.tariffs[fold(row.Tariff)]
		if tariff == nil {
			tariff = &Tariff{Name: row.Tariff}
			b.tariffs[fold(row.Tariff)] = tariff
			b.dictionary.Tariffs = append(b.dictionary.Tariffs, tariff)
		}
		b.checkNames(row.At, "tariff", row.Tariff, "class", rate.Class, "level", rate.Level)
		b.checkLevel(row.At, rate.Class, rate.Level)
		switch {
		case rate.Class == "": // the reader has already reported the missing class
		case rate.Base > maxPrice || rate.PerKm > maxPerKm:
			b.Problems.Add(row.At, "the base is at most %s and per_km at most %s",
				money.Amount(maxPrice).Format(b.Money()), money.Rate(maxPerKm).Format(b.Money()))
		case len(tariff.Rates) == maxRates:
			b.Problems.Add(row.At, "tariff %s has more than %d rates", row.Tariff, maxRates)
		case slices.ContainsFunc(tariff.Rates, func(r Rate) bool { return r.Class == rate.Class && r.Level == rate.Level }):
			b.Problems.Add(row.At, "tariff %s already has a rate for %s", row.Tariff, label(rate.Class, rate.Level))
		default:
			tariff.Rates = append(tariff.Rates, rate)
		}
	}
	// A class that only a tariff names may have fares too, for a car added later.
	for _, row := range b.Rates {
		if class := ClassName(row.Class); b.levels[class] == nil {
			b.levels[class] = []string{anyLevel}
		}
	}
}

// buildFares fills the fare tables. A later source wins over an earlier one:
// the reader's rules, then rows for a whole train, then rows for one variant.
func (b *builder) buildFares() {
	for _, draft := range b.Trains {
		for _, rule := range draft.Fares {
			b.applyRule(draft, rule)
		}
	}
	rows := map[*TrainDraft][]*FareDraft{}
	for i := range b.Fares {
		row := &b.Fares[i]
		if variants := b.Named(row.Train); len(variants) == 0 {
			b.Problems.Add(row.At, "there is no train %s", row.Train)
		} else if b.checkFare(row) {
			rows[variants[0]] = append(rows[variants[0]], row)
		}
	}
	for _, draft := range b.Trains {
		b.applyRows(b.Named(draft.Name), rows[draft])
	}
	for _, t := range b.dictionary.Trains {
		slices.SortFunc(t.Fares, func(x, y FareTable) int {
			return strings.Compare(label(x.Class, x.Level), label(y.Class, y.Level))
		})
	}
}

func (b *builder) checkPrice(at Position, price money.Amount) bool {
	ok := price > 0 && price <= maxPrice
	if !ok {
		b.Problems.Add(at, "price %s is not above 0 and at most %s; a ride that is not sold has no price",
			price.Format(b.Money()), money.Amount(maxPrice).Format(b.Money()))
	}
	return ok
}

func (b *builder) checkFare(row *FareDraft) bool {
	row.Class, row.Level = ClassName(row.Class), LevelName(row.Level)
	if _, known := b.levels[row.Class]; !known && row.Class != AnyClass && len(b.consists) > 0 {
		b.Problems.Add(row.At, "no consist or tariff has a class %q", row.Class)
		return false
	}
	b.checkLevel(row.At, row.Class, row.Level)
	return b.checkPrice(row.At, row.Price)
}

// applyRule gives every ride between two stations the price of the one that is
// sold, so that a fare depends on names alone, as in fares.csv.
func (b *builder) applyRule(draft *TrainDraft, rule FareRule) {
	t := b.built[draft]
	if _, known := b.levels[rule.Class]; !known && rule.Class != AnyClass && len(b.consists) > 0 {
		b.Note("no consist has a class %s, so its fares are left out", rule.Class)
		return
	}
	ring := slices.ContainsFunc(t.Calls, func(c Call) bool { return c.Key != c.Station })
	for to := range t.Calls {
		for from := range to {
			x, y := from, to
			if ring {
				var sold bool
				if x, y, sold = t.Ride(t.Calls[from].Station, t.Calls[to].Station); !sold {
					continue
				}
			}
			if price := rule.Price(x, y); price != 0 && b.checkPrice(draft.Stops[y].At, price) {
				b.setFare(draft.At, t, rule.Class, rule.Level, pair(from, to), price)
			}
		}
	}
}

func (b *builder) applyRows(variants []*TrainDraft, rows []*FareDraft) {
	if len(rows) == 0 {
		return
	}
	slices.SortStableFunc(rows, func(x, y *FareDraft) int { return min(1, len(x.Variant)) - min(1, len(y.Variant)) })
	seen := make(map[[5]string]*FareDraft, len(rows))
	for _, row := range rows {
		key := [...]string{fold(row.Variant), fold(row.From), fold(row.To), row.Class, row.Level}
		if twin := seen[key]; twin != nil && twin.Price != row.Price {
			b.Problems.Add(row.At, "this ride already has the price %s at %s", twin.Price.Format(b.Money()), twin.At)
		}
		seen[key] = row
		offered := false
		for _, draft := range variants {
			if row.Variant == "" || strings.EqualFold(row.Variant, draft.Variant) {
				offered = b.applyRow(b.built[draft], row) || offered
			}
		}
		if !offered {
			b.Problems.Add(row.At, "train %s does not run from %s to %s", label(row.Train, row.Variant), row.From, row.To)
		}
	}
}

// applyRow reports whether the train has the row's ride, or is too faulty to tell.
func (b *builder) applyRow(t *Train, row *FareDraft) bool {
	from, to := lookUp(b.stations, row.From), lookUp(b.stations, row.To)
	offered := t.Calls == nil
	for y := 0; from != nil && to != nil && y < len(t.Calls); y++ {
		for x := 0; t.Calls[y].Station == to.Name && x < y; x++ {
			if t.Calls[x].Station == from.Name {
				b.setFare(row.At, t, row.Class, row.Level, pair(x, y), row.Price)
				offered = true
			}
		}
	}
	return offered
}

func (b *builder) setFare(at Position, t *Train, class, level string, pairIndex int, price money.Amount) {
	i := slices.IndexFunc(t.Fares, func(f FareTable) bool { return f.Class == class && f.Level == level })
	if i < 0 {
		if len(t.Fares) == maxFareTables || b.fareCells > maxFareCells {
			b.Problems.Add(Position{File: at.File}, "there are too many fares: a train may price %d classes and levels, "+
				"and all trains together %d rides", maxFareTables, maxFareCells)
			return
		}
		i = len(t.Fares)
		t.Fares = append(t.Fares, FareTable{class, level, make([]money.Amount, pair(0, len(t.Calls)))})
		b.fareCells += len(t.Fares[i].Prices)
	}
	t.Fares[i].Prices[pairIndex] = price
}
