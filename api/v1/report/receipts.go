package report

import (
	"context"
	"time"

	"railpool/internal/rail/money"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/folio"
	"railpool/orderpool"
)

// ReceiptQuery chooses receipts by their days, or by their order.
type ReceiptQuery struct {
	Days
	Order string `query:"order" maxLength:"64" doc:"In place of days: the number of an order, or of one of its tickets"`
}

// Receipt is the record of one payment or refund.
type Receipt struct {
	Number     int64               `json:"number" doc:"One series counts them all from 1, with no gap"`
	At         time.Time           `json:"at"`
	Kind       orderpool.EntryKind `json:"kind" enum:"payment,refund,refund_failed" doc:"The last reverses the receipt of a refund that came back"`
	Order      ticket.OrderID      `json:"order"`
	For        string              `json:"for" doc:"The ID of the payment or refund"`
	Method     string              `json:"method"`
	Amount     money.Amount        `json:"amount"`
	Tax        money.Amount        `json:"tax" doc:"The part of the amount that is tax"`
	Currency   string              `json:"currency"`
	TaxPercent float64             `json:"tax_percent"`
	TaxName    string              `json:"tax_name,omitempty"`
	Seller     string              `json:"seller"`
	Address    string              `json:"address,omitempty"`
	TaxID      string              `json:"tax_id,omitempty"`
}

// Receipts lists receipts, oldest first.
func (r Reader) Receipts(ctx context.Context, q ReceiptQuery) (*List[Receipt], error) {
	if q.Order != "" {
		return r.receipts(ctx, "receipts", folio.Query{Keys: []string{string(orderNamed(q.Order))}})
	}
	period, err := q.resolve(r.Clock())
	if err != nil {
		return nil, err
	}
	from, until := period.bounds(r.Clock())
	return r.receipts(ctx, period.title("receipts"), folio.Query{From: from, Until: until})
}

// ReceiptsOf lists an order's receipts, and none of an erased order that had its ID.
func (r Reader) ReceiptsOf(ctx context.Context, order *orderpool.Order) (*List[Receipt], error) {
	return r.receipts(ctx, "receipts", folio.Query{Keys: []string{string(order.ID)}, From: order.Created.Add(-time.Minute)})
}

func (r Reader) receipts(ctx context.Context, name string, q folio.Query) (*List[Receipt], error) {
	zone := r.Clock().Location()
	return &List[Receipt]{
		Name:     name,
		headings: []any{"number", "at", "kind", "order", "for", "method", "currency", "amount", "tax", "tax_percent", "seller", "tax_id"},
		cells: func(v Receipt) []any {
			sign := money.Amount(1) // so that a column adds up
			if v.Kind == orderpool.MoneyOut {
				sign = -1
			}
			c := v.Currency
			return []any{v.Number, v.At, v.Kind, v.Order, v.For, v.Method, c, major(sign*v.Amount, c), major(sign*v.Tax, c), v.TaxPercent, v.Seller, v.TaxID}
		},
		read: func(ctx context.Context, after string, yield func(Receipt, string) bool) error {
			q.After = after
			return r.Orders.Receipts(ctx, q, func(f folio.Found[orderpool.Receipt]) bool {
				l := f.Line
				// One without a number was written since this list was asked for.
				return f.Number == 0 || yield(Receipt{
					Number: f.Number, At: f.At.In(zone), Kind: l.Kind, Order: l.Order, For: l.For, Method: l.Method, Amount: l.Amount, Tax: l.Tax,
					Currency: l.Currency, TaxPercent: float64(l.TaxRate) / 100, TaxName: l.TaxName, Seller: l.Seller, Address: l.Address, TaxID: l.TaxID,
				}, f.Cursor)
			})
		},
	}, r.Books.NumberReceipts(ctx)
}
