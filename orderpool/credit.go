package orderpool

import (
	"cmp"
	"context"
	"slices"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/kit/fault"
	"railpool/internal/rail/money"
	"railpool/internal/store/database"
)

// credit is a part of an agency's funds that is kept outside its document, so that lanes need not all write that one.
// Most are what one batch paid in. A purse is one that a lane has drawn to spend from. No credit's balance is negative,
// and whoever spends money writes the document that holds it, so no two transactions can spend the same.
type credit struct {
	ID     string `bson:"_id"`
	Agency string `bson:"agency"`
	Funds  `bson:",inline"`
	Spare  int       `bson:"spare,omitempty"` // a purse's share of what the agency's Buyer counts as held, which no order holds now
	Until  time.Time `bson:"until,omitempty"` // by the wall clock: when a purse counts as abandoned
}

const (
	creditPage = 5000 // the most that one transaction gathers
	purseShare = 4    // a lane draws this fraction of what is available
	purseLife  = time.Minute
)

// holdings is an agency's credits, as one batch has them.
type holdings struct {
	stored, purse credit // the lane's own, before the batch and now
	others        []credit
	spending      bool // the batch pays from the purse
	drawn         bool // it writes the agency
	refill        bool
}

func (b *Batch) holdingsOf(id string) *holdings {
	if h := b.holdings[id]; h != nil {
		return h
	}
	credits, err := database.All[credit](b.tx.Context(), b.pool.credits, bson.M{"agency": id}, options.Find().SetLimit(creditPage).SetBatchSize(creditPage))
	b.tx.Must(err)
	h := &holdings{stored: credit{ID: id + "/" + b.tx.Lane()}, others: credits}
	if at := slices.IndexFunc(credits, func(c credit) bool { return c.ID == h.stored.ID }); at >= 0 {
		h.stored = credits[at]
		h.others = slices.Delete(credits, at, at+1)
	}
	h.purse, b.holdings[id] = h.stored, h
	return h
}

// Account returns an agency's account as it stands, to change. If it has none, one is opened in a currency.
func (b *Batch) Account(id, currency string) *Agency { return b.gather(id, currency, true) }

// GatherCredits moves an agency's credits into its document, but for the purses that other lanes are using.
func (b *Batch) GatherCredits(id string) *Agency { return b.gather(id, "", false) }

func (b *Batch) gather(id, currency string, all bool) *Agency {
	a, h := cmp.Or(b.agencies.Get(id), &Agency{ID: id, Currency: currency}), b.holdingsOf(id)
	a.Funds = a.Plus(h.purse.Funds).Plus(b.moved[id])
	spare, now := h.purse.Spare, time.Now()
	h.purse, h.drawn = credit{}, true
	delete(b.moved, id)
	h.others = slices.DeleteFunc(h.others, func(c credit) bool {
		if !all && c.Until.After(now) {
			return false
		}
		a.Funds, spare = a.Plus(c.Funds), spare+c.Spare
		b.tx.Delete(b.pool.credits, c.ID)
		return true
	})
	if spare > 0 {
		buyer := b.buyer(id)
		buyer.Held -= spare
		b.buyers.Put(id, buyer)
	}
	b.agencies.Put(id, a)
	return a
}

// Afford says why an agency cannot spend an amount.
func (b *Batch) Afford(id string, amount money.Amount, currency string) error {
	if terms := b.Terms(id); terms == nil || terms.Currency != currency {
		return fault.New(fault.NoCredit, "the agency has no deposit or credit in %s", currency)
	}
	h := b.holdingsOf(id)
	if !h.drawn && amount <= h.purse.Balance+b.moved[id].Balance {
		h.spending = true
		return nil
	}
	if amount > b.GatherCredits(id).Available() {
		if left := b.Account(id, currency).Available(); amount > left {
			return fault.New(fault.NoCredit, "%s %s is needed, and the agency's deposit and credit leave %s", amount.Format(currency), currency, left.Format(currency))
		}
	}
	h.refill = true
	return nil
}

// spare returns how many tickets an agency can hold in this lane without its Buyer counting any more.
func (b *Batch) spare(id string) int {
	if b.Terms(id) == nil {
		return 0
	}
	return b.holdingsOf(id).purse.Spare
}

// countInPurse is count for an agency's sale, without writing the Buyer. It reports whether the lane's purse allows that.
func (b *Batch) countInPurse(o *Order, sign int) bool {
	h := b.holdings[o.Buyer]
	if h == nil || h.drawn || o.Kind == Waitlist || !h.spending && h.stored.Agency == "" || sign*len(o.Tickets) > h.purse.Spare {
		return false
	}
	h.purse.Spare -= sign * len(o.Tickets)
	return true
}

// settleHeld makes a buyer's count of held tickets exact.
func (b *Batch) settleHeld(id string) {
	if b.Terms(id) == nil {
		return
	}
	if h := b.holdingsOf(id); h.purse.Spare > 0 || slices.ContainsFunc(h.others, func(c credit) bool { return c.Spare > 0 }) {
		b.Account(id, "")
	}
}

func (b *Batch) writeFunds() {
	for id, h := range b.holdings {
		switch {
		case h.drawn:
			if a := b.GatherCredits(id); h.refill {
				h.purse.Balance = max(0, a.Available()/purseShare)
				a.Balance -= h.purse.Balance
			}
		case h.spending:
			h.purse.Funds = h.purse.Plus(b.moved[id])
			delete(b.moved, id)
		}
		switch was, is := h.stored, h.purse; {
		case was.Agency != "" && is == credit{}:
			b.tx.Delete(b.pool.credits, was.ID)
		case was.Funds != is.Funds || was.Spare != is.Spare: // as a difference, since a purse beyond creditPage has not been read
			b.tx.Upsert(b.pool.credits, was.ID, bson.M{
				"$set": bson.M{"agency": id, "until": time.Now().Add(purseLife)},
				"$inc": bson.M{"balance": is.Balance - was.Balance, "commission": is.Commission - was.Commission, "spare": is.Spare - was.Spare},
			})
		}
	}
	for id, funds := range b.moved {
		if funds != (Funds{}) {
			b.tx.Insert(b.pool.credits, credit{ID: bson.NewObjectID().Hex(), Agency: id, Funds: funds})
		}
	}
}

// Credited returns the agencies that have credits for GatherCredits.
func (p *Pool) Credited(ctx context.Context) (ids []string, err error) {
	err = p.credits.Distinct(ctx, "agency", bson.M{"agency": bson.M{"$gt": ""}, "until": bson.M{"$not": bson.M{"$gt": time.Now()}}}).Decode(&ids)
	return ids, err
}
