package orderpool

import (
	"cmp"
	"context"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/rail/money"
	"railpool/internal/rail/pricing"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/database"
	"railpool/internal/store/folio"
)

// Issuer is who gives receipts, and the tax that their sums include. These are the settings under receipt.
type Issuer struct {
	Seller  string          `mapstructure:"seller" bson:"seller,omitempty"`
	Address string          `mapstructure:"address" bson:"address,omitempty"`
	TaxID   string          `mapstructure:"tax_id" bson:"tax_id,omitempty"`
	TaxName string          `mapstructure:"tax_name" bson:"tax_name,omitempty"`
	TaxRate pricing.TaxRate `mapstructure:"tax_percent" bson:"tax_rate"`
}

// Receipt is the record of one payment or refund. It holds no personal data, and is kept for good.
// It is written with its ledger entry and numbered just afterwards, so that lanes share no counter.
type Receipt struct {
	Kind     EntryKind      `bson:"kind"` // MoneyIn, MoneyOut, or MoneyBack to reverse a refund's
	Order    ticket.OrderID `bson:"order"`
	For      string         `bson:"for"` // the ID of the payment or refund
	Method   string         `bson:"method"`
	Amount   money.Amount   `bson:"amount"`
	Tax      money.Amount   `bson:"tax"` // the part of Amount
	Currency string         `bson:"currency"`
	Issuer   `bson:",inline"`
}

func (i Issuer) receipt(o *Order, e *Entry) Receipt {
	i.TaxRate = i.TaxRate.In(e.Currency)
	return Receipt{e.Kind, o.ID, cmp.Or(e.Refund, e.Payment), e.Method, e.Amount, i.TaxRate.Within(e.Amount), e.Currency, i}
}

func receiptKeys(keys []string, r *Receipt) []string { return append(keys, string(r.Order)) }

// counter is the last number that a series has given out.
type counter struct {
	ID   string `bson:"_id"`
	Last int64  `bson:"last"`
}

const (
	receiptSeries = "receipts"
	numberingPage = 1000 // the most pages that one transaction numbers
)

var unnumbered = bson.M{"first": 0}

// Unnumbered reports whether any receipt of a time or earlier still lacks its number.
func (p *Pool) Unnumbered(ctx context.Context, by time.Time) (bool, error) {
	filter := bson.M{"first": 0, "_id": folio.During(time.Time{}, by.Add(time.Millisecond))}
	n, err := p.receipts.Pages.CountDocuments(ctx, filter, options.Count().SetLimit(1).SetHint(database.Index("first", "_id").Keys))
	return n > 0, err
}

// WantToNumber asks for what NumberReceipts needs to be loaded with the batch.
func (b *Batch) WantToNumber() { b.counters.Want(receiptSeries) }

// NumberReceipts gives the next numbers to the oldest receipts that have none. The counter moves in the same transaction, so there is no gap.
func (b *Batch) NumberReceipts() {
	if b.numbered {
		return
	}
	b.numbered = true
	type page struct {
		ID    string `bson:"_id"`
		Lines int64  `bson:"count"`
	}
	oldest := options.Find().SetSort(bson.M{"_id": 1}).SetLimit(numberingPage).SetProjection(bson.M{"count": bson.M{"$size": "$lines"}})
	pages, err := database.All[page](b.tx.Context(), b.pool.receipts.Pages, unnumbered, oldest)
	b.tx.Must(err)
	series := cmp.Or(b.counters.Get(receiptSeries), &counter{ID: receiptSeries})
	for _, p := range pages {
		b.tx.Update(b.pool.receipts.Pages, p.ID, bson.M{"$set": bson.M{"first": series.Last + 1}})
		series.Last += p.Lines
		b.counters.Put(receiptSeries, series)
	}
}

// Receipts yields the receipts that match, oldest first. A query's key is an order's ID.
func (p *Pool) Receipts(ctx context.Context, q folio.Query, yield func(folio.Found[Receipt]) bool) error {
	return p.receipts.Read(ctx, q, yield)
}
