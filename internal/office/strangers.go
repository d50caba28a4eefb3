package office

import (
	"fmt"
	"slices"
	"time"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/people/account"
	"railpool/internal/rail/identity"
	"railpool/orderpool"
)

// This file limits what a passenger account, which anyone can make, can do to other people.

const (
	// crowdPatience is how long after an address's holds last moved that an order waits for room among them.
	crowdPatience = 2 * time.Second
	crowdPause    = 100 * time.Millisecond
	crowdRetry    = 10 * time.Second
)

// Visitor is the keys under which a passenger's requests are counted. It is zero for staff and agencies.
type Visitor struct {
	account string
	address string // "" if no limit by address applies
	request string // a fingerprint, so that a repeat counts once
	// heirlooms are where an erased account leaves its lapsed orders: its username, and its address with each passenger.
	heirlooms []string
}

func (o *Office) visitor(r Request, request string, people []identity.Person) (v Visitor) {
	if r.Role != account.Passenger {
		return v
	}
	v = Visitor{account: r.ID, request: request, heirlooms: []string{o.key.Sum(20, "login", r.Login())}}
	if r.Address != "" {
		v.address = o.key.Sum(20, "address", r.Address)
		for _, person := range people {
			v.heirlooms = append(v.heirlooms, o.key.Sum(20, "address", r.Address, string(person)))
		}
	}
	return v
}

func (v *Visitor) load(b *Batch) {
	if v.account == "" {
		return
	}
	b.Orders.WantStrikes(v.account)
	for _, key := range v.heirlooms {
		b.Orders.WantStrikes(key)
	}
	if v.address != "" {
		b.Orders.WantStrikes(v.address)
		b.Orders.WantAddress(v.address)
	}
}

// unproven reports whether the limits by address apply: they spare an account that has paid for a ticket.
func (v *Visitor) unproven(b *Batch) bool { return v.address != "" && !b.Orders.HasBought(v.account) }

// Admit says why a buyer may not place an order that holds a number of tickets, whatever it is for.
func (b *Batch) Admit(v *Visitor, order *orderpool.Order, tickets int) error {
	inherited := 0
	for _, key := range v.heirlooms {
		lapsed, _ := b.Orders.Strikes(key, b.Now)
		inherited = max(inherited, lapsed)
	}
	err := b.Orders.Admit(order, tickets, inherited, b.Rules, dictionary.DateOf(b.Now))
	if err == nil && v.account != "" {
		err = b.tooManyClashes(v.account, b.Rules.Order.Clashes)
	}
	if err == nil && v.unproven(b) {
		err = b.tooManyClashes(v.address, b.Rules.Order.AddressClashes)
	}
	return err
}

// tooManyClashes refuses every order past the limit. Refusing only those that clash would still tell who travels.
func (b *Batch) tooManyClashes(key string, limit int) error {
	if met, until := b.Orders.Strikes(key, b.Now); limit > 0 && met >= limit {
		return &fault.Error{
			Code: fault.TooFast, RetryAfter: until.Sub(b.Now),
			Reason: fault.TooManyClashes, Message: "too many orders have named a passenger who already has a ticket; try again later, or buy at a window",
		}
	}
	return nil
}

// RefuseClash returns the refusal for a clash, if there is one, and counts it if it gives something away.
// It must be an order's last check, so that only an order that would have succeeded can meet it.
func (b *Batch) RefuseClash(v *Visitor, c Clash) error {
	if c.Person == "" {
		return nil
	}
	if c.Secret && v.account != "" && b.Rules.Order.Clashes > 0 {
		b.Orders.Strike(v.account, v.request, b.Now, dictionary.Midnight(b.Now, 1))
	}
	if c.Secret && v.address != "" && b.Rules.Order.AddressClashes > 0 {
		b.Orders.Strike(v.address, v.account+v.request, b.Now, b.Now.Add(time.Hour))
	}
	if c.Barred {
		return errBarred
	}
	return ErrClash
}

// errCrowded and errCrowdMoving differ only in whether it is worth waiting a moment for room.
var (
	errCrowded = &fault.Error{
		Code: fault.TooFast, RetryAfter: crowdRetry,
		Reason: fault.Crowded, Message: "too many unpaid places on this train are held from your network; try again when some have been paid for",
	}
	errCrowdMoving = new(*errCrowded)
)

// countAtAddress has a plan's places count against the buyer's address, unless they would pass its share of a class.
func (b *Batch) countAtAddress(v *Visitor, order *orderpool.Order, p *Plan) error {
	if b.Rules.Order.AddressShare == 0 || !v.unproven(b) {
		return nil
	}
	address := b.Orders.Address(v.address)
	for _, party := range p.parties {
		class := party.Run.Class(party.Class)
		places := address.Places(party.Run.ID, class.Name)
		for _, other := range p.parties {
			if other.Run == party.Run && other.Class == party.Class {
				places += len(other.Wishes)
			}
		}
		switch {
		case places <= max(len(class.Places)*b.Rules.Order.AddressShare/100, b.Rules.Order.Tickets):
		case time.Since(address.Moved) < crowdPatience:
			return errCrowdMoving
		default:
			return errCrowded
		}
	}
	order.Address = v.address
	return nil
}

// bequeath leaves the orders that an erased account let lapse today to whoever takes its place.
func (b *Batch) bequeath(v *Visitor, lapsed int) {
	for _, key := range v.heirlooms {
		for n := range lapsed {
			b.Orders.Strike(key, fmt.Sprint(v.account, n), b.Now, dictionary.Midnight(b.Now, 1))
		}
	}
}

// PeopleOf returns the different passengers of some lists of items.
func PeopleOf(lists ...[]Item) (people []identity.Person) {
	for _, items := range lists {
		for i := range items {
			if !items[i].Nameless && !slices.Contains(people, items[i].person) {
				people = append(people, items[i].person)
			}
		}
	}
	return people
}

// Accept makes the last checks of a plan. priced is the verdict on the sums that the buyer expects.
func (b *Batch) Accept(v *Visitor, order *orderpool.Order, p *Plan, priced error) error {
	if priced != nil {
		return priced
	}
	if err := b.countAtAddress(v, order, p); err != nil {
		return err
	}
	return b.RefuseClash(v, b.Clash(order.Owner, p.Tickets))
}
