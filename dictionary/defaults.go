package dictionary

import (
	"slices"

	"railpool/internal/rail/money"
)

// The names of what ApplyDefaults adds.
const (
	defaultConsist    = "built-in"
	defaultTariff     = "built-in"
	defaultFlatTariff = "built-in-flat"
)

// ApplyDefaults gives the built-in consist to each train that has none, and a
// built-in tariff to each that has neither fares nor a tariff.
func (d *Draft) ApplyDefaults() {
	hasFares := map[*TrainDraft]bool{}
	for i := range d.Fares {
		for _, t := range d.Named(d.Fares[i].Train) {
			hasFares[t] = true
		}
	}
	var noConsist, byDistance, flat []string
	for _, t := range d.Trains {
		if t.Consist == "" {
			t.Consist, noConsist = defaultConsist, append(noConsist, t.Name)
		}
		switch {
		case t.Tariff != "" || len(t.Fares) > 0 || hasFares[t]:
		case len(t.Stops) > 0 && slices.ContainsFunc(t.Stops[1:], func(s StopDraft) bool { return s.Km == NoKm }):
			t.Tariff, flat = defaultFlatTariff, append(flat, t.Name)
		default:
			t.Tariff, byDistance = defaultTariff, append(byDistance, t.Name)
		}
	}
	// An exported folder already holds what was added when it was first read.
	if noConsist != nil && !slices.ContainsFunc(d.Cars, func(c CarDraft) bool { return c.Consist == defaultConsist }) {
		for car := 1; car <= 3; car++ {
			d.Cars = append(d.Cars, CarDraft{Consist: defaultConsist, Car: Car{Car: car, Class: "second", Places: 80, Layout: "ABC-DF"}})
		}
		d.Note("the built-in consist, 240 second-class seats, is used for %s", Examples(noConsist))
	}
	d.addDefaultTariff(defaultTariff, 500, 30*money.RateUnit, byDistance)
	d.addDefaultTariff(defaultFlatTariff, 5000, 0, flat)
}

func (d *Draft) addDefaultTariff(name string, base money.Amount, perKm money.Rate, trains []string) {
	if trains == nil || slices.ContainsFunc(d.Rates, func(r RateDraft) bool { return r.Tariff == name }) {
		return
	}
	d.Rates = append(d.Rates, RateDraft{Tariff: name, Rate: Rate{Class: AnyClass, Base: base, PerKm: perKm}})
	d.Note("the built-in tariff, %s %s + %s a km, is used for %s",
		d.Money(), base.Format(d.Money()), perKm.Format(d.Money()), Examples(trains))
}
