package report

import (
	"fmt"
	"time"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
	"railpool/internal/rail/pricing"
	"railpool/internal/rail/rules"
	"railpool/remainpool"
)

// PreviewQuery is a search, to be priced under other rules or at another moment.
type PreviewQuery struct {
	Date      dictionary.Date `json:"date" doc:"Of boarding"`
	From      string          `json:"from" maxLength:"200"`
	To        string          `json:"to" maxLength:"200"`
	Prices    *Prices         `json:"prices,omitempty" doc:"The rules to try; by default the present ones"`
	DaysAhead *int            `json:"days_ahead,omitempty" minimum:"0" maximum:"366" doc:"As if it were bought this many days before"`
	Load      *int            `json:"load,omitempty" minimum:"0" maximum:"100" doc:"As if each class were this full"`
}

// Preview is what an adult would pay on each train.
type Preview struct {
	Currency string        `json:"currency"`
	Lines    []PreviewLine `json:"lines"`
}

// PreviewLine is one class of one train. For berths it is the cheapest level.
type PreviewLine struct {
	Train   string       `json:"train"`
	Departs time.Time    `json:"departs"`
	Class   string       `json:"class"`
	Fare    money.Amount `json:"fare" doc:"The timetable's"`
	Now     money.Amount `json:"now" doc:"What a search shows now"`
	Price   money.Amount `json:"price" doc:"What it would show"`
}

// Preview changes nothing.
func (r Reader) Preview(q PreviewQuery) (_ *Preview, err error) {
	now := remainpool.Query{From: q.From, To: q.To, Date: q.Date, Buyer: inventory.Buyer{Channel: rules.Web, Now: r.Clock()}}
	plain, tried := now, now
	plain.Prices, tried.Load = &pricing.List{}, q.Load
	if q.DaysAhead != nil {
		tried.Buyer.Now = (q.Date - dictionary.Date(*q.DaysAhead)).At(12*time.Hour, r.Clock().Location())
	}
	if q.Prices != nil {
		if tried.Prices, err = q.Prices.Read(); err != nil {
			return nil, fault.Within("prices", err)
		}
	}
	preview, lines := &Preview{Lines: []PreviewLine{}}, map[string]int{}
	for i, query := range []*remainpool.Query{&plain, &now, &tried} {
		var found remainpool.Availability
		if err := r.Remaining.Search(query, &found); err != nil {
			return nil, err
		}
		preview.Currency = found.Currency
		for _, offer := range found.Trains {
			for _, class := range offer.Classes {
				key := fmt.Sprint(offer.Run, offer.Departs.Unix(), class.Class)
				if _, listed := lines[key]; !listed {
					lines[key], preview.Lines = len(lines), append(preview.Lines, PreviewLine{Train: offer.Train, Departs: offer.Departs, Class: class.Class})
				}
				line := &preview.Lines[lines[key]]
				*[]*money.Amount{&line.Fare, &line.Now, &line.Price}[i] = class.Price
			}
		}
	}
	return preview, nil
}

// Title implements Table.
func (*Preview) Title() string { return "prices" }

// Rows implements Table.
func (p *Preview) Rows(row func(...any)) {
	row("train", "departs", "class", "currency", "fare", "now", "price")
	for _, l := range p.Lines {
		row(l.Train, l.Departs, l.Class, p.Currency, major(l.Fare, p.Currency), major(l.Now, p.Currency), major(l.Price, p.Currency))
	}
}
