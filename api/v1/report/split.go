package report

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"railpool/internal/kit/fault"
	"railpool/internal/people/account"
	"railpool/internal/rail/money"
	"railpool/orderpool"
)

// SplitQuery chooses the days of a split, and what it is split by.
type SplitQuery struct {
	Days
	By string `query:"by" required:"true" enum:"train,pair,class,channel,agency,clerk" doc:"pair is the stations of boarding and alighting"`
}

// Split is the tickets that were issued and given back on some days. It counts each when that happens, whenever its money moves.
type Split struct {
	Period
	By     string      `json:"by" enum:"train,pair,class,channel,agency,clerk"`
	Totals []SplitLine `json:"totals" doc:"One for each currency"`
	Lines  []SplitLine `json:"lines" doc:"The highest fares first, and at most 1,000. The CSV has them all"`
	More   int         `json:"more,omitempty" doc:"How many lines are left out"`

	all []SplitLine
}

const shownLines = 1000

// SplitLine is one line of a split.
type SplitLine struct {
	Name     string       `json:"name" doc:"The train, class, channel, agency or clerk, or a pair's first station. Empty for sales with no agency or clerk"`
	To       string       `json:"to,omitempty" doc:"A pair's second station"`
	Currency string       `json:"currency"`
	Sold     int          `json:"sold" doc:"A change moves a ticket from one line to another. Lap children add none"`
	Refunded int          `json:"refunded"`
	Fares    money.Amount `json:"fares" doc:"Of the tickets sold, less those refunded"`
	Fees     money.Amount `json:"fees" doc:"Kept from refunds and changes, less those given back"`
}

// Split sums the sales book.
func (r Reader) Split(ctx context.Context, q SplitQuery) (*Split, error) {
	period, err := q.resolve(r.Clock())
	if err != nil {
		return nil, err
	} else if !orderpool.CanSplit(q.By) {
		return nil, fault.Field("by", "must be train, pair, class, channel, agency or clerk")
	}
	from, until := period.bounds(r.Clock())
	lines, err := r.Orders.Sales(ctx, q.By, from, until)
	if err != nil {
		return nil, err
	}
	agencies, err := r.Accounts.ListKeys(ctx, account.Agency)
	names, totals := map[string]string{}, map[string]orderpool.Figures{}
	for _, agency := range agencies {
		names[agency.ID] = agency.Name
	}
	s := &Split{Period: period, By: q.By}
	for _, l := range lines {
		totals[l.Currency] = totals[l.Currency].Plus(l.Figures)
		if l.Figures != (orderpool.Figures{}) {
			s.all = append(s.all, SplitLine{cmp.Or(l.Train, l.From, l.Class, string(l.Channel), names[l.Agency], l.Clerk), l.To, l.Currency, l.Sold, l.Refunded, l.Fares, l.Fees})
		}
	}
	for _, currency := range slices.Sorted(maps.Keys(totals)) {
		t := totals[currency]
		s.Totals = append(s.Totals, SplitLine{Currency: currency, Sold: t.Sold, Refunded: t.Refunded, Fares: t.Fares, Fees: t.Fees})
	}
	slices.SortStableFunc(s.all, func(a, b SplitLine) int { return cmp.Compare(b.Fares, a.Fares) })
	s.Lines, s.More = s.all[:min(len(s.all), shownLines)], max(0, len(s.all)-shownLines)
	return s, err
}

// Title implements Table.
func (s *Split) Title() string { return s.title("sales-by-" + s.By) }

// Rows implements Table.
func (s *Split) Rows(row func(...any)) {
	names := func(first, second string) []any {
		if s.By == "pair" {
			return []any{first, second}
		}
		return []any{first}
	}
	row(append(names(strings.Replace(s.By, "pair", "from", 1), "to"), "currency", "sold", "refunded", "fares", "fees")...)
	for _, l := range s.all {
		row(append(names(l.Name, l.To), l.Currency, l.Sold, l.Refunded, major(l.Fares, l.Currency), major(l.Fees, l.Currency))...)
	}
}
