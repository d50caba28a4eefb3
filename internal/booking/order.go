package booking

import (
	"context"

	"railpool/internal/kit/fault"
	"railpool/internal/outside/notice"
	"railpool/internal/people/account"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
	"railpool/orderpool"
)

// OrderRequest asks for tickets, all or nothing.
type OrderRequest struct {
	Tickets       []TicketRequest `json:"tickets" minItems:"1" maxItems:"9"`
	Backup        []TicketRequest `json:"backup,omitempty" maxItems:"9" doc:"Tried only if tickets are sold out"`
	ExpectedTotal *Expected       `json:"expected_total,omitempty" doc:"Refuse with price_changed if the order comes to anything else"`
}

// Quote is what an order or a waitlist request would come to now.
type Quote struct {
	Total    money.Amount `json:"total"`
	Currency string       `json:"currency"`
}

// sale is an OrderRequest on its way through the pipeline.
type sale struct {
	main, backup []item
	// A retry must succeed even if its train has since left the timetable, so a fault in the request waits its turn.
	invalid error
}

func (o *Office) newSale(request *OrderRequest) *sale {
	s := &sale{}
	if s.main, s.invalid = o.items("tickets", request.Tickets); s.invalid == nil && len(request.Backup) > 0 {
		s.backup, s.invalid = o.items("backup", request.Backup)
	}
	return s
}

func (s *sale) slot() int {
	if len(s.main) == 0 {
		return 0
	}
	return inventory.Slot(s.main[0].Run.Train())
}

func (s *sale) load(b *batch) {
	b.wantItems(s.main)
	b.wantItems(s.backup)
}

// plan plans the main tickets, or the backup ones if those are sold out.
func (s *sale) plan(b *batch, v *visitor, order *orderpool.Order) (*plan, error) {
	if s.invalid != nil {
		return nil, s.invalid
	}
	try := func(items []item) (*plan, error) {
		if err := b.admit(v, order, len(items)); err != nil {
			return nil, err
		}
		return b.planSale(order, items)
	}
	p, err := try(s.main)
	if order.Backup = fault.Is(err, fault.SoldOut) && len(s.backup) > 0; order.Backup {
		return try(s.backup)
	}
	return p, err
}

// Order holds places for a request until they are paid for.
func (o *Office) Order(ctx context.Context, r Request, request *OrderRequest) (*orderpool.Order, error) {
	s := o.newSale(request)
	return o.place(ctx, r, request, s.slot(), peopleOf(s.main, s.backup), s.load, func(b *batch, v *visitor, order *orderpool.Order) error {
		order.Kind = orderpool.Sale
		p, err := s.plan(b, v, order)
		if err != nil {
			return err
		}
		order.Total = p.price()
		if err := b.accept(v, order, p, agreed(request.ExpectedTotal, nil, order.Total, 0, p.currency())); err != nil {
			return err
		}
		untaken := s.backup
		if order.Backup {
			untaken = s.main
		}
		for _, it := range untaken {
			if it.missing == nil {
				order.Untaken = append(order.Untaken, it.Choice)
			}
		}
		b.holdUnpaid(order, p)
		b.notify(order, notice.Held, order.Total, order.Tickets)
		return nil
	})
}

// accept makes the last checks of a plan. priced is the verdict on the sums that the buyer expects.
func (b *batch) accept(v *visitor, order *orderpool.Order, p *plan, priced error) error {
	if priced != nil {
		return priced
	}
	if err := b.countAtAddress(v, order, p); err != nil {
		return err
	}
	return b.refuseClash(v, b.clash(order.Owner, p.tickets))
}

// QuoteOrder returns what Order would cost now, and holds nothing. It says nothing of the passengers' other journeys.
func (o *Office) QuoteOrder(ctx context.Context, c account.Caller, request *OrderRequest) (Quote, error) {
	s := o.newSale(request)
	return do(ctx, o, s.slot(), s.load, func(b *batch) (Quote, error) {
		p, err := s.plan(b, &visitor{}, &orderpool.Order{Channel: Channel(c.Role)})
		if err != nil {
			return Quote{}, err
		}
		return Quote{p.price(), p.currency()}, nil
	})
}
