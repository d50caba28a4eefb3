package report

import (
	"slices"
	"time"

	"railpool/dictionary"
	"railpool/internal/rail/money"
	"railpool/internal/rail/pricing"
	"railpool/orderpool"
)

// Scope is the rides to which a rule or a promotion applies. Whatever is left out sets no limit.
type Scope struct {
	Trains    []string        `json:"trains,omitempty" doc:"Numbers, or their beginnings followed by *, such as G*"`
	Classes   []string        `json:"classes,omitempty"`
	FirstDate dictionary.Date `json:"first_date,omitzero" doc:"Of boarding"`
	LastDate  dictionary.Date `json:"last_date,omitzero"`
	Weekdays  []string        `json:"weekdays,omitempty" enum:"mon,tue,wed,thu,fri,sat,sun" doc:"Of boarding"`
	MinDays   int             `json:"min_days,omitempty" doc:"Bought at least this many days before the day of boarding"`
	MaxDays   *int            `json:"max_days,omitempty" doc:"Bought at most this many days before it; 0 is the same day"`
}

var weekdays = []string{"sun", "mon", "tue", "wed", "thu", "fri", "sat"}

// Read returns the scope as prices are worked out with it.
func (s Scope) Read() pricing.Scope {
	read := pricing.Scope{Trains: s.Trains, Classes: s.Classes, FirstDate: s.FirstDate, LastDate: s.LastDate, MinDays: s.MinDays, MaxDays: s.MaxDays}
	for day, name := range weekdays {
		if slices.Contains(s.Weekdays, name) {
			read.Weekdays |= 1 << day
		}
	}
	return read
}

func viewScope(s pricing.Scope) Scope {
	v := Scope{Trains: s.Trains, Classes: s.Classes, FirstDate: s.FirstDate, LastDate: s.LastDate, MinDays: s.MinDays, MaxDays: s.MaxDays}
	for day := time.Monday; day <= 7; day++ {
		if s.Weekdays.Has(day % 7) {
			v.Weekdays = append(v.Weekdays, weekdays[day%7])
		}
	}
	return v
}

// PriceRule moves the prices in its scope.
type PriceRule struct {
	Name    string `json:"name" doc:"Passengers see it. Rules that share one are steps, of which only one applies"`
	Percent int    `json:"percent" example:"120" doc:"Of the price so far: 80 takes a fifth off, and 120 adds one"`
	Scope
	MinLoad int `json:"min_load,omitempty" doc:"Only once this percentage of the class is taken on the ride's fullest leg"`
}

// Prices is all that moves prices by itself.
type Prices struct {
	Rules    []PriceRule `json:"rules" maxItems:"200"`
	Return   int         `json:"return_percent" required:"false" doc:"Off the way back, when both ways are in one order"`
	Revision *int        `json:"revision,omitempty" doc:"Send back the one that you read, and a list that has changed since is not replaced"`
}

// Read returns the list, or says what is wrong with it.
func (p *Prices) Read() (*pricing.List, error) {
	list := &pricing.List{Return: p.Return}
	for _, r := range p.Rules {
		list.Rules = append(list.Rules, pricing.Rule{Name: r.Name, Scope: r.Read(), MinLoad: r.MinLoad, Percent: r.Percent})
	}
	return list, list.Check()
}

// ViewPrices shows a list.
func ViewPrices(list *pricing.List) Prices {
	v := Prices{Rules: []PriceRule{}, Return: list.Return, Revision: &list.Revision}
	for _, r := range list.Rules {
		v.Rules = append(v.Rules, PriceRule{r.Name, r.Percent, viewScope(r.Scope), r.MinLoad})
	}
	return v
}

// Offering is the part of a promotion that an operator sets.
type Offering struct {
	Percent int             `json:"percent,omitempty" doc:"Off each ticket in the scope. Give this or amount"`
	Amount  money.Amount    `json:"amount,omitempty" doc:"Off each ticket in the scope"`
	From    dictionary.Date `json:"from,omitzero" doc:"The first day on which the code can be used"`
	Until   dictionary.Date `json:"until,omitzero" doc:"The last"`
	Limit   int             `json:"limit,omitempty" doc:"The most orders that can use it"`
	Ended   bool            `json:"ended,omitempty"`
	Scope
}

// Read returns the terms as they are stored.
func (o Offering) Read() orderpool.Offering {
	return orderpool.Offering{Scope: o.Scope.Read(), Percent: o.Percent, Amount: o.Amount, From: o.From, Until: o.Until, Limit: o.Limit, Ended: o.Ended}
}

// Promotion is a code, its terms and its uses.
type Promotion struct {
	Code string `json:"code"`
	Offering
	Currency string `json:"currency"`
	Uses     int    `json:"uses" doc:"Orders that are unpaid, or have been paid"`
}

// ViewPromotion shows one.
func ViewPromotion(p *orderpool.Promotion) Promotion {
	return Promotion{p.Code, Offering{p.Percent, p.Amount, p.From, p.Until, p.Limit, p.Ended, viewScope(p.Scope)}, p.Currency, p.Uses}
}
