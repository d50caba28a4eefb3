package orderpool

import (
	"cmp"
	"context"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/kit/fault"
	"railpool/internal/rail/money"
	"railpool/internal/store/database"
)

// Agency is the account of one agency. Whatever lowers its balance writes this document, so no two
// transactions can spend the same money. Whatever else moves its funds leaves a credit, which has no rival.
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

// credit is what one batch did to an agency's funds without writing the agency.
type credit struct {
	ID     string `bson:"_id"`
	Agency string `bson:"agency"`
	Funds  `bson:",inline"`
}

// creditPage bounds the credits that one transaction gathers.
const creditPage = 5000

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

// Account returns an agency's account as it stands, to spend from or to change. If it has none, one is opened in a currency.
func (b *Batch) Account(id, currency string) *Agency {
	a := cmp.Or(b.agencies.Get(id), &Agency{ID: id, Currency: currency})
	if !b.drawn[id] {
		credits, err := database.All[credit](b.tx.Context(), b.pool.credits, bson.M{"agency": id}, options.Find().SetLimit(creditPage).SetBatchSize(creditPage))
		b.tx.Must(err)
		for _, c := range credits {
			a.Funds = a.Plus(c.Funds)
			b.tx.Delete(b.pool.credits, c.ID)
		}
	}
	a.Funds, b.drawn[id] = a.Plus(b.moved[id]), true
	delete(b.moved, id)
	b.agencies.Put(id, a)
	return a
}

func (b *Batch) writeFunds() {
	for id, funds := range b.moved {
		if b.drawn[id] {
			b.Account(id, "")
		} else if funds != (Funds{}) {
			b.tx.Insert(b.pool.credits, credit{bson.NewObjectID().Hex(), id, funds})
		}
	}
}

// Afford says why an agency cannot spend an amount.
func (b *Batch) Afford(id string, amount money.Amount, currency string) error {
	if terms := b.Terms(id); terms == nil || terms.Currency != currency {
		return fault.New(fault.NoCredit, "the agency has no deposit or credit in %s", currency)
	}
	if left := b.Account(id, currency).Available(); amount > left {
		return fault.New(fault.NoCredit, "%s %s is needed, and the agency's deposit and credit leave %s", amount.Format(currency), currency, left.Format(currency))
	}
	return nil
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

// Credited returns the agencies that have credits to gather.
func (p *Pool) Credited(ctx context.Context) (ids []string, err error) {
	err = p.credits.Distinct(ctx, "agency", bson.M{}).Decode(&ids)
	return ids, err
}

// Webhook returns where an agency hears of its orders.
func (p *Pool) Webhook(ctx context.Context, id string) (url, secret string, err error) {
	a, err := p.agencies.One(ctx, id)
	if a == nil {
		return "", "", err
	}
	return a.Webhook.URL, a.Webhook.Secret, nil
}
