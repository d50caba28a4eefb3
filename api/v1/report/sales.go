package report

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/money"
	"railpool/orderpool"
)

// maxDays is the most days that one sales report covers, for each unit of its periods.
var maxDays = map[string]dictionary.Date{"hour": 31, "day": 366}

// SalesQuery chooses the days of a sales report.
type SalesQuery struct {
	Days
	By string `query:"by" enum:"hour,day" doc:"By default hour for one day, and day for more"`
}

// Sales is the money that moved on some days of the railway's clock. Currencies are never added together.
type Sales struct {
	Period
	By      string      `json:"by" enum:"hour,day"`
	Totals  []SalesLine `json:"totals" doc:"One for each currency"`
	Methods []SalesLine `json:"methods" doc:"One for each payment method and currency"`
	Periods []SalesLine `json:"periods" doc:"One for each period and currency in which anything happened"`

	rows []SalesLine // one for each period, method and currency
}

// SalesLine is one line of a sales report.
type SalesLine struct {
	Heading
	Tickets  int          `json:"tickets" doc:"Sold, also from the waitlist; lap children and changes add none"`
	Payments int          `json:"payments"`
	Received money.Amount `json:"received"`
	Refunds  int          `json:"refunds"`
	Refunded money.Amount `json:"refunded" doc:"Paid out, less what has failed and come back; what is still owed is not counted"`
	Disputed money.Amount `json:"disputed" doc:"Taken back by payers' banks, less what they have given back"`
	Net      money.Amount `json:"net" doc:"Received less refunded and disputed"`
	Fees     money.Amount `json:"fees" doc:"Kept from refunds and changes, less those given back; part of net"`
}

// Heading says what a line sums. The fields that it does not divide by are empty.
type Heading struct {
	Start    time.Time `json:"start,omitzero"`
	Method   string    `json:"method,omitempty"`
	Currency string    `json:"currency"`
}

// Sales sums the ledger.
func (r Reader) Sales(ctx context.Context, q SalesQuery) (*Sales, error) {
	now := r.Clock()
	sales, err := q.resolve(now)
	if err != nil {
		return nil, err
	}
	from, until := sales.bounds(now)
	sums, err := r.Orders.Turnover(ctx, from, until, sales.By)
	if err != nil {
		return nil, err
	}
	totals, methods, periods, rows := tally{}, tally{}, tally{}, tally{}
	for _, sum := range sums {
		if sum.Kind.OfAgency() {
			continue
		}
		totals.add(Heading{Currency: sum.Currency}, sum)
		periods.add(Heading{Start: sum.Period, Currency: sum.Currency}, sum)
		rows.add(Heading{sum.Period, sum.Method, sum.Currency}, sum)
		if sum.Method != "" {
			methods.add(Heading{Method: sum.Method, Currency: sum.Currency}, sum)
		}
	}
	sales.Totals, sales.Methods, sales.Periods, sales.rows = totals.lines(), methods.lines(), periods.lines(), rows.lines()
	return sales, nil
}

func (q SalesQuery) resolve(now time.Time) (_ *Sales, err error) {
	s := &Sales{By: cmp.Or(q.By, "day")}
	if s.Period, err = q.Days.resolve(now); err != nil {
		return nil, err
	}
	if q.By == "" && s.To == s.Date {
		s.By = "hour"
	}
	switch most := maxDays[s.By]; {
	case most == 0:
		return nil, fault.Field("by", "must be hour or day")
	case s.To-s.Date >= most:
		return nil, fault.Field("to", "must be from %s to %s: a report by the %s covers at most %d days", s.Date, s.Date+most-1, s.By, most)
	}
	return s, nil
}

type tally map[Heading]SalesLine

func (t tally) add(h Heading, sum orderpool.Turnover) {
	line := t[h]
	switch sum.Kind {
	case orderpool.MoneyIn:
		line.Tickets, line.Payments, line.Received = line.Tickets+sum.Tickets, line.Payments+sum.Entries, line.Received+sum.Amount
	case orderpool.MoneyOut:
		line.Refunds, line.Refunded = line.Refunds+sum.Entries, line.Refunded+sum.Amount
	case orderpool.MoneyBack:
		line.Refunds, line.Refunded = line.Refunds-sum.Entries, line.Refunded-sum.Amount
	case orderpool.MoneyTaken:
		line.Disputed += sum.Amount
	case orderpool.MoneyWon:
		line.Disputed -= sum.Amount
	case orderpool.FeeKept:
		line.Fees += sum.Amount
	case orderpool.FeeWaived:
		line.Fees -= sum.Amount
	case orderpool.Served:
		line.Tickets += sum.Tickets
	}
	line.Heading, line.Net = h, line.Received-line.Refunded-line.Disputed
	t[h] = line
}

func (t tally) lines() []SalesLine {
	lines := slices.AppendSeq([]SalesLine{}, maps.Values(t))
	slices.SortFunc(lines, func(a, b SalesLine) int {
		return cmp.Or(a.Start.Compare(b.Start), cmp.Compare(a.Method, b.Method), cmp.Compare(a.Currency, b.Currency))
	})
	return lines
}

// Title implements Table.
func (s *Sales) Title() string { return s.title("sales") }

// Rows implements Table. It gives no totals, so that a column adds up to the total.
func (s *Sales) Rows(row func(...any)) {
	row("start", "currency", "tickets", "payments", "received", "refunds", "refunded", "net", "fees", "method", "disputed")
	for _, p := range s.rows {
		c := p.Currency
		row(p.Start, c, p.Tickets, p.Payments, major(p.Received, c), p.Refunds, major(p.Refunded, c),
			major(p.Net, c), major(p.Fees, c), p.Method, major(p.Disputed, c))
	}
}
