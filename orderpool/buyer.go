package orderpool

import (
	"context"
	"slices"
	"time"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
)

// Buyer is what an account or an agency has open. Each of their orders writes
// it, or an agency's purse, so two at once cannot both slip under a limit.
type Buyer struct {
	ID      string           `bson:"_id"`
	Unpaid  []ticket.OrderID `bson:"unpaid,omitempty"` // an account's
	Held    int              `bson:"held,omitempty"`   // an agency's tickets on unpaid orders, and its purses' spare ones
	Waiting int              `bson:"waiting,omitempty"`
	Day     dictionary.Date  `bson:"day,omitempty"`
	Lapsed  int              `bson:"lapsed,omitempty"` // orders cancelled or expired on Day

	Placed int64     `bson:"placed,omitempty"` // an account's orders so far, by which an erasure notices a new one
	Bought int       `bson:"bought,omitempty"` // tickets that an account has paid for and not handed back
	Forget time.Time `bson:"forget,omitempty"` // set once the account is erased: when MongoDB deletes this, by the wall clock
}

// WantBuyer asks for an order's buyer, if it has one, to be loaded with the batch.
func (b *Batch) WantBuyer(id string) {
	if id != "" {
		b.buyers.Want(id)
	}
}

func (b *Batch) buyer(id string) *Buyer {
	if buyer := b.buyers.Get(id); buyer != nil {
		return buyer
	}
	return &Buyer{ID: id}
}

// Placed returns a number that grows with each order that a buyer places.
func (p *Pool) Placed(ctx context.Context, id string) (int64, error) {
	buyer, err := p.buyers.One(ctx, id)
	if buyer == nil {
		return 0, err
	}
	return buyer.Placed, nil
}

// CloseBuyer bars an account that is being erased from ordering, unless it has ordered since Placed
// was read. It returns how many orders the account has let lapse today.
func (b *Batch) CloseBuyer(id string, placed int64, today dictionary.Date) (lapsed int, closed bool) {
	buyer := b.buyer(id)
	if buyer.Placed != placed {
		return 0, false
	}
	buyer.Forget = time.Now().Add(briefly)
	b.buyers.Put(id, buyer)
	return buyer.lapsedOn(today), true
}

func (buyer *Buyer) lapsedOn(day dictionary.Date) int {
	if buyer.Day != day {
		return 0
	}
	return buyer.Lapsed
}

// HasBought reports whether an account has paid for a ticket and not handed it back.
func (b *Batch) HasBought(id string) bool { return b.buyer(id).Bought > 0 }

// CountBought adds to the tickets that an account has paid for or, with a negative number, takes some off.
func (b *Batch) CountBought(id string, tickets int) {
	if buyer := b.buyer(id); buyer.Bought+tickets >= 0 {
		buyer.Bought += tickets
		b.buyers.Put(id, buyer)
	}
}

// Admit says why a new order's buyer may not place it, with a number of tickets held.
// inherited is the lapsed orders of an erased account that count against this one today.
func (b *Batch) Admit(o *Order, tickets, inherited int, r *rules.Rules, today dictionary.Date) error {
	if o.Buyer == "" {
		return nil
	}
	buyer := b.buyer(o.Buyer)
	if o.Channel == rules.Agency {
		limit, spare := r.Order.AgencySeats, b.spare(o.Buyer)
		if limit == 0 || buyer.Held+tickets <= limit || tickets <= spare && buyer.Held <= limit {
			return nil
		}
		if b.settleHeld(o.Buyer); b.buyer(o.Buyer).Held+tickets > limit {
			return fault.New(fault.LimitReached, "an agency may hold %d seats unpaid: pay for or cancel some", limit).Because(fault.AgencyCap, "most", limit)
		}
		return nil
	}
	switch {
	case !buyer.Forget.IsZero():
		return fault.New(fault.Unauthenticated, "the account has been erased")
	case r.Order.OneUnpaid && len(buyer.Unpaid) > 0:
		refusal := fault.New(fault.UnpaidOrder, "pay for or cancel order %s first", buyer.Unpaid[0])
		refusal.Order = string(buyer.Unpaid[0])
		return refusal
	case o.Kind != Change && r.Order.Cancellations > 0 && buyer.lapsedOn(today)+inherited >= r.Order.Cancellations:
		return fault.New(fault.BuyingBlocked, "after %d cancelled or expired orders in a day, online buying resumes at midnight", r.Order.Cancellations)
	case o.Kind == Waitlist && r.Waitlist.Requests > 0 && buyer.Waiting >= r.Waitlist.Requests:
		return fault.New(fault.LimitReached, "an account may have %d waitlist requests open", r.Waitlist.Requests).Because(fault.TooManyRequests, "most", r.Waitlist.Requests)
	}
	return nil
}

// Place stores a new, unpaid order.
func (b *Batch) Place(o *Order) {
	if o.Buyer != "" && o.Channel != rules.Agency {
		buyer := b.buyer(o.Buyer)
		buyer.Placed++
		b.buyers.Put(buyer.ID, buyer)
	}
	b.count(o, +1)
	b.use(o, +1, 0)
	b.Save(o)
}

// Drop takes the released tickets out of an unpaid sale, once release has let them go, and asks only for the rest.
func (b *Batch) Drop(o *Order, release func()) {
	b.count(o, -1)
	release()
	o.Tickets = slices.DeleteFunc(o.Tickets, func(t Ticket) bool { return t.State == Released })
	o.Total = o.Fares()
	b.count(o, +1)
	b.Save(o)
}

// Lapse counts an unpaid order that its buyer let go on a day.
func (b *Batch) Lapse(o *Order, day dictionary.Date) {
	if o.Buyer == "" || o.Channel != rules.Web {
		return
	}
	buyer := b.buyer(o.Buyer)
	if day > buyer.Day {
		buyer.Day, buyer.Lapsed = day, 0
	}
	if day == buyer.Day {
		buyer.Lapsed++
		b.buyers.Put(buyer.ID, buyer)
	}
}

// count adds an open order to its buyer's counts, or with sign -1 takes it off.
func (b *Batch) count(o *Order, sign int) {
	if o.Buyer == "" || !o.Open() || b.countInPurse(o, sign) {
		return
	}
	buyer := b.buyer(o.Buyer)
	buyer.count(o, sign)
	b.buyers.Put(buyer.ID, buyer)
	if o.Address != "" {
		b.countAtAddress(o, sign)
	}
}

func (buyer *Buyer) count(o *Order, sign int) {
	if o.Kind == Waitlist {
		buyer.Waiting += sign
	}
	switch {
	case o.Status != Unpaid:
	case o.Channel == rules.Agency:
		buyer.Held += sign * len(o.Tickets)
	case sign > 0:
		buyer.Unpaid = append(buyer.Unpaid, o.ID)
	default:
		buyer.Unpaid = slices.DeleteFunc(buyer.Unpaid, func(id ticket.OrderID) bool { return id == o.ID })
	}
}
