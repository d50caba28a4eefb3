package orderpool

import (
	"context"
	"time"

	"railpool/internal/rail/money"
)

// Agency is the account of one agency. Its funds are those in this document and those in its credits.
type Agency struct {
	ID       string       `bson:"_id"` // the holder's
	Currency string       `bson:"currency"`
	Credit   money.Amount `bson:"credit"` // how far below zero the balance may go
	Rate     int          `bson:"rate"`   // of commission on new orders, in hundredths of a percent
	Webhook  Webhook      `bson:"webhook"`
	Funds    `bson:",inline"`
}

// Webhook is where an agency hears of its own orders.
type Webhook struct {
	URL    string `bson:"url,omitempty"`
	Secret string `bson:"secret,omitempty"`
}

// Funds is what the railway owes an agency. Commission is kept apart until it is paid, because a refund takes it back.
type Funds struct {
	Balance    money.Amount `bson:"balance"`
	Commission money.Amount `bson:"commission"`
}

// Plus returns the sum of two.
func (f Funds) Plus(g Funds) Funds { return Funds{f.Balance + g.Balance, f.Commission + g.Commission} }

// Available returns how much the agency can spend.
func (a *Agency) Available() money.Amount { return a.Balance + a.Credit }

// Moves returns what an entry of this kind does to the funds of the agency that it names.
func (k EntryKind) Moves(amount money.Amount) Funds {
	switch k {
	case MoneyIn, Withdrawal:
		return Funds{Balance: -amount}
	case MoneyOut, Deposit:
		return Funds{Balance: amount}
	case Commission:
		return Funds{Commission: amount}
	case CommissionBack:
		return Funds{Commission: -amount}
	case CommissionPaid:
		return Funds{amount, -amount}
	}
	return Funds{}
}

// WantAgency asks for an agency's account, if id names one, to be loaded with the batch.
func (b *Batch) WantAgency(id string) {
	if id != "" {
		b.agencies.Want(id)
	}
}

// Terms returns an agency's account without its latest credits, or nil if it has none.
func (b *Batch) Terms(id string) *Agency {
	if id == "" {
		return nil
	}
	return b.agencies.Get(id)
}

// Transfer books money that an agency and the railway have settled outside railpool, or pays it commission.
func (b *Batch) Transfer(a *Agency, kind EntryKind, amount money.Amount, reference string, now time.Time) {
	b.post(&Entry{At: now, Kind: kind, Amount: amount, Currency: a.Currency, Agency: a.ID, Reference: reference})
}

// earn brings an agency's commission on a ticket in line with a new price.
func (b *Batch) earn(o *Order, was, is money.Amount, now time.Time) {
	share := func(price money.Amount) money.Amount { return price * money.Amount(o.Commission) / 10_000 }
	switch more := share(is) - share(was); {
	case more > 0:
		b.enter(o, Entry{At: now, Kind: Commission, Amount: more, Currency: o.Currency})
	case more < 0:
		b.enter(o, Entry{At: now, Kind: CommissionBack, Amount: -more, Currency: o.Currency})
	}
}

// RecountAgency rebuilds an agency's funds from the ledger.
func (b *Batch) RecountAgency(id string) {
	a := b.Account(id, "")
	b.tx.Send()
	sums, err := b.pool.sumsOf(b.tx.Context(), id, time.Time{}, time.Time{})
	b.tx.Must(err)
	a.Funds = sums.Funds()
}

// Webhook returns where an agency hears of its orders.
func (p *Pool) Webhook(ctx context.Context, id string) (url, secret string, err error) {
	a, err := p.agencies.One(ctx, id)
	if a == nil {
		return "", "", err
	}
	return a.Webhook.URL, a.Webhook.Secret, nil
}
