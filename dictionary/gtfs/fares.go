package gtfs

import (
	"cmp"
	"slices"
	"time"

	"railpool/dictionary"
	"railpool/dictionary/table"
	"railpool/internal/rail/money"
)

// leg is the stretch of one trip that a ride takes.
type leg struct {
	route *route
	times []stopTime
	shift int32 // what its times need added, to count from the train's start date
}

// ride is one leg, or several if the passenger stays aboard.
type ride []leg

func (r ride) from() *stopTime { return &r[0].times[0] }
func (r ride) to() *stopTime   { return &r[len(r)-1].times[len(r[len(r)-1].times)-1] }
func (r ride) departs() int32  { return r.from().depart + r[0].shift }
func (r ride) arrives() int32  { return r.to().arrive + r[len(r)-1].shift }

// pricer returns the one fare that covers a ride on a train that starts on a date, or 0.
type pricer func(r ride, start dictionary.Date) money.Amount

// fares prices a feed's trains.
type fares struct {
	*feed
	cheapest   pricer                     // nil if the feed has no fares
	timeframes timeframes                 // those that some fare depends on
	clocks     map[*time.Location][]*days // see daysByClock
	gapNoted   bool
}

// readFares reads the newer of the two ways to write fares, if the feed has it, as the specification advises.
func (f *feed) readFares() *fares {
	if rules := f.readLegRules(); rules != nil && len(rules.rules) > 0 {
		if f.files.Has("fare_attributes.txt") {
			f.noteOnce("the fares are those of fare_leg_rules.txt; the older fare_attributes.txt and fare_rules.txt are ignored")
		}
		return &fares{feed: f, cheapest: rules.cheapest, timeframes: rules.timeframes, clocks: map[*time.Location][]*days{}}
	}
	if f.files.Has("fare_products.txt") {
		f.noteOnce("fare_products.txt is ignored, as no rule in fare_leg_rules.txt gives a ride a full fare")
	}
	return &fares{feed: f, cheapest: f.readZoneFares()}
}

// priced is a working's fares on some of its days.
type priced struct {
	days  *days
	rules []dictionary.FareRule
}

// of returns a working's fares when its times are moved by some seconds: once for each set of days on which they are the same.
func (f *fares) of(w *working, shift int32) (all []priced) {
	if f.cheapest == nil || len(w.times) > dictionary.MaxCalls {
		return []priced{{days: w.days}}
	}
	if len(f.timeframes) == 0 {
		return []priced{{w.days, f.rules(w, shift, 0)}}
	}
	var tables [][]money.Amount
	for _, on := range f.daysByTimeframe(w, shift) {
		start := f.days.firstOf(on)
		var prices []money.Amount
		for b := range w.times {
			for a := range b {
				prices = append(prices, f.fare(w.legs(a, b, shift), start))
			}
		}
		if i := slices.IndexFunc(tables, func(t []money.Amount) bool { return slices.Equal(t, prices) }); i >= 0 {
			all[i].days = f.days.either(all[i].days, on)
		} else {
			tables, all = append(tables, prices), append(all, priced{on, f.rules(w, shift, start)})
		}
	}
	return all
}

// rules returns nothing for a working on which no ride has a fare.
func (f *fares) rules(w *working, shift int32, start dictionary.Date) []dictionary.FareRule {
	price := func(a, b int) money.Amount { return f.fare(w.legs(a, b, shift), start) }
	var anyPriced bool
	for b := 1; b < len(w.times) && (!anyPriced || !f.gapNoted); b++ {
		for a := range b {
			from, to := &w.times[a], &w.times[b]
			if price(a, b) > 0 {
				anyPriced = true
			} else if !f.gapNoted && !from.noBoard && !to.noAlight && from.station() != to.station() {
				f.gapNoted = true
				f.draft.Note("no fare fits some rides, such as %s to %s on %s; they are sold only if a tariff prices them",
					from.station().Name, to.station().Name, w.head().number)
			}
		}
	}
	if !anyPriced {
		return nil
	}
	return []dictionary.FareRule{{Class: dictionary.AnyClass, Price: price}}
}

// fare is that of the whole ride or, if no one fare covers it, the sum of those of its legs.
func (f *fares) fare(r ride, start dictionary.Date) (sum money.Amount) {
	if len(r) == 0 {
		return 0
	}
	if whole := f.cheapest(r, start); whole > 0 || len(r) == 1 {
		return whole
	}
	for i := range r {
		fare := f.cheapest(r[i:i+1], start)
		if fare == 0 {
			return 0
		}
		sum += fare
	}
	return sum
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
		f.noteOnce(row.At.File + " has a fare of 0, which is left out: no ride is sold free")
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
