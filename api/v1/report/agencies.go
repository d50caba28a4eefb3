package report

import (
	"cmp"
	"context"
	"net/url"
	"time"

	"railpool/internal/people/account"
	"railpool/internal/rail/money"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
)

// Agency is an agency's terms and funds.
type Agency struct {
	ID       string       `json:"id"`
	Name     string       `json:"name"`
	Revoked  bool         `json:"revoked,omitempty" doc:"Its key has been ended"`
	Currency string       `json:"currency"`
	Credit   money.Amount `json:"credit" doc:"How far below zero its balance may go"`
	Funds
	Available         money.Amount `json:"available" doc:"Its balance and its credit"`
	CommissionPercent float64      `json:"commission_percent"`
	WebhookHost       string       `json:"webhook_host,omitempty" doc:"Of its webhook, whose whole address may hold a token"`
}

// Funds is what the railway owes an agency.
type Funds struct {
	Balance    money.Amount `json:"balance" doc:"Below zero while it uses its credit"`
	Commission money.Amount `json:"commission" doc:"Earned, and not yet paid into its balance"`
}

// Agencies lists them all, oldest first.
func (r Reader) Agencies(ctx context.Context) ([]Agency, error) {
	keys, err := r.Accounts.ListKeys(ctx, account.Agency)
	if err != nil {
		return nil, err
	}
	return r.agencies(ctx, keys...)
}

// Agency returns the one with an ID or a name.
func (r Reader) Agency(ctx context.Context, idOrName string) (Agency, error) {
	key, err := r.Accounts.Holder(ctx, idOrName, account.Agency)
	if err != nil {
		return Agency{}, err
	}
	one, err := r.agencies(ctx, key)
	return one[0], err
}

func (r Reader) agencies(ctx context.Context, keys ...account.Key) ([]Agency, error) {
	ids, blank := make([]string, len(keys)), &orderpool.Agency{}
	for i, key := range keys {
		ids[i] = key.ID
	}
	if d := r.Remaining.Dictionary(); d != nil {
		blank.Currency = d.Currency
	}
	accounts, err := r.Orders.Accounts(ctx, ids...)
	views := make([]Agency, len(keys))
	for i, key := range keys {
		a := cmp.Or(accounts[key.ID], blank)
		views[i] = Agency{
			ID: key.ID, Name: key.Name, Revoked: !key.RevokedAt.IsZero(), Currency: a.Currency, Credit: a.Credit, Funds: Funds(a.Funds),
			Available: a.Available(), CommissionPercent: float64(a.Rate) / 100,
		}
		if hook, err := url.Parse(a.Webhook.URL); err == nil {
			views[i].WebhookHost = hook.Host
		}
	}
	return views, err
}

// Statement is an agency's account over some days. Its closing balance is its opening balance, plus deposits,
// refunds and commission paid, less payments and withdrawals.
type Statement struct {
	Period
	Agency           string       `json:"agency"`
	Currency         string       `json:"currency"`
	Opening          Funds        `json:"opening"`
	Deposits         money.Amount `json:"deposits"`
	Withdrawals      money.Amount `json:"withdrawals"`
	Payments         money.Amount `json:"payments" doc:"Made on account"`
	Refunds          money.Amount `json:"refunds" doc:"Of those payments"`
	CommissionEarned money.Amount `json:"commission_earned" doc:"Less what refunds have taken back"`
	CommissionPaid   money.Amount `json:"commission_paid"`
	Closing          Funds        `json:"closing"`
}

// Statement sums an agency's account.
func (r Reader) Statement(ctx context.Context, a Agency, days Days) (Statement, error) {
	period, err := days.resolve(r.Clock())
	if err != nil {
		return Statement{}, err
	}
	from, until := period.bounds(r.Clock())
	s, err := r.Orders.Statement(ctx, a.ID, from, until)
	return Statement{
		Period: period, Agency: a.Name, Currency: a.Currency, Opening: Funds(s.Opening), Closing: Funds(s.Closing),
		Deposits: s.Sums[orderpool.Deposit], Withdrawals: s.Sums[orderpool.Withdrawal], Payments: s.Sums[orderpool.MoneyIn], Refunds: s.Sums[orderpool.MoneyOut],
		CommissionEarned: s.Sums[orderpool.Commission] - s.Sums[orderpool.CommissionBack], CommissionPaid: s.Sums[orderpool.CommissionPaid],
	}, err
}

// Movement is one line of a statement: what it added to the balance and to the commission, or took off them.
type Movement struct {
	At         time.Time           `json:"at"`
	Kind       orderpool.EntryKind `json:"kind" enum:"payment,refund,deposit,withdrawal,commission,commission_back,commission_paid"`
	Order      ticket.OrderID      `json:"order,omitempty"`
	Reference  string              `json:"reference,omitempty" doc:"The agency's own for an order, or the one given with a transfer"`
	Balance    money.Amount        `json:"balance"`
	Commission money.Amount        `json:"commission"`
}

// Movements lists the lines of a statement, oldest first.
func (r Reader) Movements(a Agency, days Days) (*List[Movement], error) {
	period, err := days.resolve(r.Clock())
	from, until := period.bounds(r.Clock())
	return &List[Movement]{
		Name:     period.title("statement"),
		headings: []any{"at", "kind", "order", "reference", "currency", "balance", "commission"},
		cells: func(m Movement) []any {
			return []any{m.At, m.Kind, m.Order, m.Reference, a.Currency, major(m.Balance, a.Currency), major(m.Commission, a.Currency)}
		},
		read: func(ctx context.Context, after string, yield func(Movement, string) bool) error {
			return r.Orders.AgencyEntries(ctx, a.ID, from, until, after, func(e *orderpool.Entry, cursor string) bool {
				moves := e.Kind.Moves(e.Amount)
				return yield(Movement{e.At.In(from.Location()), e.Kind, e.Order, e.Reference, moves.Balance, moves.Commission}, cursor)
			})
		},
	}, err
}
