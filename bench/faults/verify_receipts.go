package main

import "context"

// receipt is the part of one that is checked.
type receipt struct {
	Number int
	receiptFor
}

// receiptFor is a payment or a refund.
type receiptFor struct {
	Kind, Order, For, Method string
	Amount                   int
}

func (s *site) listReceipts(ctx context.Context) (receipts []receipt, err error) {
	err = s.eachPage(ctx, s.keys["operator"], "/v1/receipts", func(page reply) {
		receipts = append(receipts, decode[struct{ Receipts []receipt }](page).Receipts...)
	})
	return receipts, err
}

// checkReceipts fails unless the receipts are numbered from 1 with no gap, one for each payment and each refund that was paid.
// They are listed by time, which nodes read from different clocks, so their numbers need not rise.
func checkReceipts(receipts []receipt, orders map[string]order) error {
	var numbers, series []int
	var given, due []receiptFor
	for i, r := range receipts {
		numbers, series, given = append(numbers, r.Number), append(series, i+1), append(given, r.receiptFor)
	}
	if err := sameEntries("the series of receipts", numbers, series); err != nil {
		return err
	}
	for _, o := range orders {
		for _, p := range o.taken() {
			due = append(due, receiptFor{"payment", o.ID, p.ID, p.Method, p.Amount})
		}
		for _, r := range o.Refunds {
			if r.Status == "paid" {
				due = append(due, receiptFor{"refund", o.ID, r.ID, r.Method, r.Amount})
			}
		}
	}
	return sameEntries("the book of receipts", given, due)
}
