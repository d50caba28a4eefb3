// Package sales is the desk that holds places for an order or a change, and lets them go again.
package sales

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/outside/notice"
	"railpool/internal/people/account"
	"railpool/internal/people/traveller"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
	"railpool/remainpool"
	"railpool/seatpool"
)

// Desk sells.
type Desk struct {
	office     *office.Office
	orders     *orderpool.Pool
	remaining  *remainpool.Pool
	refusals   *seatpool.Refusals
	travellers *traveller.Registry
}

// New returns the desk.
func New(o *office.Office, orders *orderpool.Pool, remaining *remainpool.Pool, refusals *seatpool.Refusals, travellers *traveller.Registry) *Desk {
	return &Desk{o, orders, remaining, refusals, travellers}
}

// OrderRequest asks for tickets, all or nothing.
type OrderRequest struct {
	Tickets   []office.TicketRequest
	Backup    []office.TicketRequest // tried only if tickets are sold out
	Expected  office.Expected
	Reference string // the caller's own name for the order
	Promotion string // a code
	ForGroup  bool
	Group     string // its name
}

// sale is an OrderRequest on its way through the pipeline.
type sale struct {
	main, backup     []office.Item
	promotion, group string
	// A retry must succeed even if its train has since left the timetable, so a fault in the request waits its turn.
	invalid error
}

func (d *Desk) newSale(c account.Caller, request *OrderRequest) *sale {
	s, group := &sale{promotion: office.PromotionCode(request.Promotion)}, request.ForGroup
	if group {
		s.group = strings.TrimSpace(request.Group)
		if s.invalid = checkGroup(c, s.group); s.invalid != nil {
			return s
		}
	}
	if s.main, s.invalid = d.office.Items("tickets", request.Tickets, group); s.invalid == nil && len(request.Backup) > 0 {
		s.backup, s.invalid = d.office.Items("backup", request.Backup, group)
	}
	s.invalid = cmp.Or(s.invalid, office.CheckReference(request.Reference))
	return s
}

func (s *sale) slot() int {
	if len(s.main) == 0 {
		return 0
	}
	return inventory.Slot(s.main[0].Run.Train())
}

func (s *sale) load(b *office.Batch) {
	b.WantItems(s.main)
	b.WantItems(s.backup)
	b.Orders.WantPromotion(s.promotion)
}

// plan plans the main tickets, or the backup ones if those are sold out.
func (s *sale) plan(b *office.Batch, v *office.Visitor, order *orderpool.Order) (*office.Plan, error) {
	if s.invalid != nil {
		return nil, s.invalid
	}
	try := func(items []office.Item) (*office.Plan, error) {
		if err := b.Admit(v, order, len(items)); err != nil {
			return nil, err
		}
		p, err := b.PlanSale(order, items)
		if err != nil {
			return nil, err
		}
		return p, b.Discount(order, p, s.promotion)
	}
	p, err := try(s.main)
	if order.Backup = fault.Is(err, fault.SoldOut) && len(s.backup) > 0; order.Backup {
		return try(s.backup)
	}
	return p, err
}

// Order holds places for a request until they are paid for.
func (d *Desk) Order(ctx context.Context, r office.Request, request *OrderRequest) (*orderpool.Order, error) {
	s := d.newSale(r.Caller, request)
	order, err := d.office.Place(ctx, r, s.slot(), office.PeopleOf(s.main, s.backup), s.load, func(b *office.Batch, v *office.Visitor, order *orderpool.Order) error {
		order.Kind, order.Reference, order.Group = orderpool.Sale, request.Reference, s.group
		p, err := s.plan(b, v, order)
		if err != nil {
			return err
		}
		order.Total = p.Price()
		if err := b.Accept(v, order, p, request.Expected.Check(order.Total, 0, p.Currency())); err != nil {
			return err
		}
		untaken := s.backup
		if order.Backup {
			untaken = s.main
		}
		for _, it := range untaken {
			if it.Missing == nil {
				order.Untaken = append(order.Untaken, it.Choice)
			}
		}
		b.HoldUnpaid(order, p)
		b.Notify(order, notice.Held, order.Total, order.Tickets)
		return nil
	})
	if fault.Is(err, fault.SoldOut) {
		s.countRefusal(d.refusals, err)
	}
	return order, err
}

// countRefusal counts the ride that was sold out or, if it was a backup that failed, the first that was wanted.
func (s *sale) countRefusal(refusals *seatpool.Refusals, err error) {
	refusal, _ := errors.AsType[*fault.Error](err)
	it := &s.main[max(0, slices.IndexFunc(s.main, func(it office.Item) bool {
		return it.Train == refusal.Params["train"] && it.Class == refusal.Params["class"]
	}))]
	refusals.Count(seatpool.Refused{Run: it.Run, Class: it.Class, From: it.From, To: it.To})
}

// QuoteOrder returns what Order would cost now, and holds nothing. It says nothing of the passengers' other journeys.
func (d *Desk) QuoteOrder(ctx context.Context, c account.Caller, request *OrderRequest) (office.Quote, error) {
	s := d.newSale(c, request)
	return office.Do(ctx, d.office, s.slot(), s.load, func(b *office.Batch) (office.Quote, error) {
		order := office.Imagined(c)
		p, err := s.plan(b, &office.Visitor{}, order)
		if err != nil {
			return office.Quote{}, err
		}
		return office.Quote{Total: p.Price(), Currency: p.Currency(), Backup: order.Backup, Tickets: p.Tickets}, nil
	})
}

// Cancel ends an unpaid order, or withdraws a waitlist request. Repeating it changes nothing.
func (d *Desk) Cancel(ctx context.Context, c account.Caller, id ticket.OrderID) (*orderpool.Order, error) {
	seen, err := d.office.Find(ctx, c, id)
	if err != nil {
		return nil, err
	}
	return office.Do(ctx, d.office, office.RunSlot(seen), func(b *office.Batch) { b.WantWhole(id) }, func(b *office.Batch) (*orderpool.Order, error) {
		order := b.Orders.Order(id)
		switch err := office.Visible(c, order); {
		case err != nil || order.Status == orderpool.Cancelled:
			return order, err
		case !order.Open():
			return nil, office.Closed(order)
		case order.Status == orderpool.Unpaid && c.ID == order.Buyer:
			b.Orders.Lapse(order, dictionary.DateOf(b.Now))
		}
		b.End(order, orderpool.Cancelled, orderpool.ByBuyer, office.Till(c))
		return order, nil
	})
}
