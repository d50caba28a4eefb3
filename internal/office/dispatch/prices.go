package dispatch

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/pricing"
	"railpool/internal/store/journal"
	"railpool/orderpool"
)

// EditPrices has edit change a copy of the price list, which this node then uses at once and others within a second. what tells one edit from another.
func (d *Desk) EditPrices(ctx context.Context, e Edit, what any, edit func(*pricing.List) error) error {
	load := func(b *office.Batch) { b.Seats.WantPrices() }
	_, err := office.Once(ctx, d.office, e.Request, []any{"prices", what}, 0, load, func(b *office.Batch) (none struct{}, _ error) {
		list := b.Seats.Prices()
		list.Rules = slices.Clone(list.Rules)
		if err := cmp.Or(e.Check("the prices", list.Revision), edit(&list)); err != nil {
			return none, err
		}
		stored := b.Seats.SetPrices(list)
		b.Record(journal.Entry{Action: journal.PricesSet, Detail: describe(stored)})
		b.Tx.AfterCommit(func() { d.remaining.SetPrices(stored) })
		return none, nil
	})
	return err
}

func describe(list *pricing.List) string {
	parts := []string{fmt.Sprintf("revision %d: %d%% off the way back", list.Revision, list.Return)}
	for _, rule := range list.Rules {
		parts = append(parts, fmt.Sprintf("%s %d%%", rule.Name, rule.Percent))
	}
	return strings.Join(parts, ", ")
}

// Prices returns the price list as it is stored.
func (d *Desk) Prices(ctx context.Context) (*pricing.List, error) {
	list, err := d.seats.PricesAfter(ctx, 0)
	return cmp.Or(list, &pricing.List{}), err
}

var promotionCode = regexp.MustCompile(`^[A-Z0-9][A-Z0-9_-]{2,31}$`)

func checkOffering(o *orderpool.Offering) error {
	switch {
	case (o.Percent == 0) == (o.Amount == 0) || o.Percent < 0 || o.Percent > 100 || o.Amount < 0:
		return fault.Field("percent", "give either a percent from 1 to 100, or an amount above zero")
	case o.Until != 0 && o.Until < o.From:
		return fault.Field("until", "is before from").Because(fault.BadRange)
	case o.Limit < 0:
		return fault.Field("limit", "must not be negative")
	}
	return o.Check()
}

// SetPromotion makes a promotion, or gives it other terms. It keeps its uses.
func (d *Desk) SetPromotion(ctx context.Context, code string, terms orderpool.Offering) (orderpool.Promotion, error) {
	if err := checkOffering(&terms); err != nil {
		return orderpool.Promotion{}, err
	}
	return d.editPromotion(ctx, code, func(p *orderpool.Promotion) error {
		if terms.Limit > 0 && terms.Limit < p.Uses {
			return fault.Field("limit", "is below the %d uses that there have been; end the promotion instead", p.Uses).Because(fault.LimitBelowUses, "uses", p.Uses)
		}
		p.Offering = terms
		return nil
	})
}

// EndPromotion has a code refused from now on. Orders that have used it keep their prices.
func (d *Desk) EndPromotion(ctx context.Context, code string) (orderpool.Promotion, error) {
	return d.editPromotion(ctx, code, func(p *orderpool.Promotion) error {
		if p.Percent == 0 && p.Amount == 0 {
			return fault.New(fault.NotFound, "there is no such promotion code").Because(fault.NoSuchPromotion)
		}
		p.Ended = true
		return nil
	})
}

func (d *Desk) editPromotion(ctx context.Context, code string, edit func(*orderpool.Promotion) error) (none orderpool.Promotion, _ error) {
	if code = office.PromotionCode(code); !promotionCode.MatchString(code) {
		return none, fault.Field("code", "must be 3 to 32 letters, digits, _ and -")
	}
	load := func(b *office.Batch) { b.Orders.WantPromotion(code) }
	return office.Do(ctx, d.office, inventory.Slot(code), load, func(b *office.Batch) (orderpool.Promotion, error) {
		if b.Dictionary() == nil {
			return none, fault.New(fault.Conflict, "import a timetable first, as a promotion is in its currency")
		}
		p := *cmp.Or(b.Orders.Promotion(code), &orderpool.Promotion{Code: code})
		if err := edit(&p); err != nil {
			return none, err
		}
		p.Currency = b.Dictionary().Currency
		b.Orders.SavePromotion(new(p))
		detail := fmt.Sprintf("%d%% off, limit %d, ended %t", p.Percent, p.Limit, p.Ended)
		b.Record(journal.Entry{Action: journal.PromotionSet, Subject: code, Amount: p.Amount, Currency: p.Currency, Detail: detail})
		return p, nil
	})
}
