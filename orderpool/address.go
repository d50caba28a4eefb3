package orderpool

import (
	"cmp"
	"slices"
	"time"

	"railpool/internal/rail/inventory"
)

// Address is the places that accounts which have never paid hold from one network address.
type Address struct {
	ID     string        `bson:"_id"` // a keyed hash
	Holds  []AddressHold `bson:"holds,omitempty"`
	Moved  time.Time     `bson:"moved"`            // when a hold last began or ended, by the wall clock
	Forget time.Time     `bson:"forget,omitempty"` // set while it holds nothing: when MongoDB deletes it
}

// AddressHold is what an Address holds in one class of one run.
type AddressHold struct {
	Run    inventory.RunID `bson:"run"`
	Class  string          `bson:"class"`
	Places int             `bson:"places"`
}

// WantAddress asks for an address, unless it is "", to be loaded with the batch.
func (b *Batch) WantAddress(id string) {
	if id != "" {
		b.addresses.Want(id)
	}
}

// Address returns what an address holds.
func (b *Batch) Address(id string) *Address { return cmp.Or(b.addresses.Get(id), &Address{ID: id}) }

// Places returns how many places of a run's class the address holds.
func (a *Address) Places(run inventory.RunID, class string) int {
	if held := a.find(run, class); held != nil {
		return held.Places
	}
	return 0
}

func (a *Address) find(run inventory.RunID, class string) *AddressHold {
	return find(a.Holds, func(h *AddressHold) bool { return h.Run == run && h.Class == class })
}

// Reclass makes a change to an order that may move its holds to another class, and has its address's count follow.
func (b *Batch) Reclass(o *Order, change func()) {
	if o.Address != "" {
		b.countAtAddress(o, -1)
		defer b.countAtAddress(o, +1)
	}
	change()
}

func (b *Batch) countAtAddress(o *Order, sign int) {
	a := b.Address(o.Address)
	a.count(o, sign)
	b.storeAddress(a)
}

func (a *Address) count(o *Order, sign int) {
	for _, t := range o.Tickets {
		switch held := a.find(t.Run, t.Class); {
		case t.Seat == "":
		case held == nil:
			a.Holds = append(a.Holds, AddressHold{t.Run, t.Class, sign})
		default:
			held.Places += sign
		}
	}
	a.Holds = slices.DeleteFunc(a.Holds, func(h AddressHold) bool { return h.Places <= 0 })
}

func (b *Batch) storeAddress(a *Address) {
	if a.Moved, a.Forget = time.Now(), (time.Time{}); len(a.Holds) == 0 {
		a.Forget = a.Moved.Add(briefly)
	}
	b.addresses.Put(a.ID, a)
}
