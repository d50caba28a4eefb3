package booking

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

// visitor is the keys under which a passenger's requests are counted. It is zero for staff and agencies.
type visitor struct {
	account string
	address string // "" if no limit by address applies
	request string // a fingerprint, so that a repeat counts once
	// heirlooms are where an erased account leaves its lapsed orders: its username, and its address with each passenger.
	heirlooms []string
}

func (o *Office) visitor(r Request, request string, people []identity.Person) (v visitor) {
	if r.Role != account.Passenger {
		return v
	}
	v = visitor{account: r.ID, request: request, heirlooms: []string{o.Key.Sum(20, "login", r.Login())}}
	if r.Address != "" {
		v.address = o.Key.Sum(20, "address", r.Address)
		for _, person := range people {
			v.heirlooms = append(v.heirlooms, o.Key.Sum(20, "address", r.Address, string(person)))
		}
	}
	return v
}

func (v *visitor) load(b *batch) {
	if v.account == "" {
		return
	}
	b.orders.WantStrikes(v.account)
	for _, key := range v.heirlooms {
		b.orders.WantStrikes(key)
	}
	if v.address != "" {
		b.orders.WantStrikes(v.address)
		b.orders.WantAddress(v.address)
	}
}

// unproven reports whether the limits by address apply: they spare an account that has paid for a ticket.
func (v *visitor) unproven(b *batch) bool { return v.address != "" && !b.orders.HasBought(v.account) }

// admit says why a buyer may not place an order that holds a number of tickets, whatever it is for.
func (b *batch) admit(v *visitor, order *orderpool.Order, tickets int) error {
	inherited := 0
	for _, key := range v.heirlooms {
		lapsed, _ := b.orders.Strikes(key, b.now)
		inherited = max(inherited, lapsed)
	}
	err := b.orders.Admit(order, tickets, inherited, b.Rules, dictionary.DateOf(b.now))
	if err == nil && v.account != "" {
		err = b.tooManyClashes(v.account, b.Rules.Order.Clashes)
	}
	if err == nil && v.unproven(b) {
		err = b.tooManyClashes(v.address, b.Rules.Order.AddressClashes)
	}
	return err
}

// tooManyClashes refuses every order past the limit. Refusing only those that clash would still tell who travels.
func (b *batch) tooManyClashes(key string, limit int) error {
	if met, until := b.orders.Strikes(key, b.now); limit > 0 && met >= limit {
		return &fault.Error{
			Code: fault.TooFast, RetryAfter: until.Sub(b.now),
			Message: "too many orders have named a passenger who already has a ticket; try again later, or buy at a window",
		}
	}
	return nil
}

// refuseClash returns the refusal for a clash, if there is one, and counts it if it gives something away.
// It must be an order's last check, so that only an order that would have succeeded can meet it.
func (b *batch) refuseClash(v *visitor, c clash) error {
	if c.person == "" {
		return nil
	}
	if c.secret && v.account != "" && b.Rules.Order.Clashes > 0 {
		b.orders.Strike(v.account, v.request, b.now, dictionary.Midnight(b.now, 1))
	}
	if c.secret && v.address != "" && b.Rules.Order.AddressClashes > 0 {
		b.orders.Strike(v.address, v.account+v.request, b.now, b.now.Add(time.Hour))
	}
	return errClash
}

// errCrowded and errCrowdMoving differ only in whether it is worth waiting a moment for room.
var (
	errCrowded = &fault.Error{
		Code: fault.TooFast, RetryAfter: crowdRetry,
		Message: "too many unpaid places on this train are held from your network; try again when some have been paid for",
	}
	errCrowdMoving = new(*errCrowded)
)

// countAtAddress has a plan's places count against the buyer's address, unless they would pass its share of a class.
func (b *batch) countAtAddress(v *visitor, order *orderpool.Order, p *plan) error {
	if b.Rules.Order.AddressShare == 0 || !v.unproven(b) {
		return nil
	}
	address := b.orders.Address(v.address)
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
func (b *batch) bequeath(v *visitor, lapsed int) {
	for _, key := range v.heirlooms {
		for n := range lapsed {
			b.orders.Strike(key, fmt.Sprint(v.account, n), b.now, dictionary.Midnight(b.now, 1))
		}
	}
}

func peopleOf(lists ...[]item) (people []identity.Person) {
	for _, items := range lists {
		for i := range items {
			if !slices.Contains(people, items[i].person) {
				people = append(people, items[i].person)
			}
		}
	}
	return people
}
