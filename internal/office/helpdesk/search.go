// Package helpdesk is the service desk: it finds bookings and people, and puts right what customers cannot themselves.
// The journal records each look-up, with the orders that it showed, and never what was typed.
package helpdesk

import (
	"context"
	"slices"
	"strings"

	"railpool/dictionary"
	"railpool/internal/kit/clock"
	"railpool/internal/kit/fault"
	"railpool/internal/kit/throttle"
	"railpool/internal/office"
	"railpool/internal/people/account"
	"railpool/internal/people/traveller"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/rules"
	"railpool/internal/store/journal"
	"railpool/orderpool"
)

// Desk serves customers.
type Desk struct {
	office     *office.Office
	orders     *orderpool.Pool
	travellers *traveller.Registry
	accounts   *account.Store
	journal    *journal.Journal
	rules      *rules.Rules
	clock      clock.Clock
	opened     *throttle.Limiter
}

// New returns the desk.
func New(o *office.Office, orders *orderpool.Pool, travellers *traveller.Registry, accounts *account.Store, j *journal.Journal, r *rules.Rules, now clock.Clock) *Desk {
	return &Desk{o, orders, travellers, accounts, j, r, now, throttle.New(1/reopening.Seconds(), 1)}
}

// Query names one thing to search by.
type Query struct {
	Number   string // of an order or a ticket
	Document identity.Document
	Phone    string
	Email    string
	Username string
	Group    string // its name
	Name     string // with Date, the day of boarding
	Date     string

	After string
	Limit int
}

// Found is what a search shows.
type Found struct {
	Orders   []*orderpool.Order // newest first
	Next     string
	Accounts []account.Customer // those that match, and the owner of an order that was found by its number
	Bar      *traveller.Bar     // on the holder of the document
}

// Search finds bookings by an index.
func (d *Desk) Search(ctx context.Context, q Query) (found Found, err error) {
	q.Email, q.Username = strings.TrimSpace(q.Email), strings.TrimSpace(q.Username)
	type way struct {
		name, typed string
		find        func(context.Context, Query) (Found, error)
	}
	ways := slices.DeleteFunc([]way{
		{"number", q.Number, d.byNumber}, {"document", q.Document.Number, d.byDocument}, {"phone", q.Phone, d.byPhone},
		{"email", q.Email, d.byEmail}, {"username", q.Username, d.byUsername}, {"name", q.Name, d.byName}, {"group", q.Group, d.byGroup},
	}, func(w way) bool { return strings.TrimSpace(w.typed) == "" })
	if len(ways) != 1 {
		return found, fault.New(fault.Invalid, "give one of number, id_number with id_type, phone, email, username, group, or name with date")
	}
	if found, err = ways[0].find(ctx, q); err != nil {
		return Found{}, err
	}
	return found, d.Witness(ctx, ways[0].name, IDs(found.Orders)...)
}

func (d *Desk) marked(ctx context.Context, q Query, mark orderpool.Mark) (found Found, err error) {
	found.Orders, found.Next, err = d.orders.Marked(ctx, mark, q.After, q.Limit)
	return found, err
}

func (d *Desk) byNumber(ctx context.Context, q Query) (found Found, err error) {
	typed, _ := office.Coded(q.Number)
	order, err := d.orders.Order(ctx, typed.Order())
	if order == nil || string(typed) != string(order.ID) && order.Ticket(typed) == nil {
		return found, err
	}
	found.Orders = []*orderpool.Order{order}
	owner, isAccount, err := d.accounts.Customer(ctx, order.Owner)
	if isAccount {
		found.Accounts = []account.Customer{owner}
	}
	return found, err
}

func (d *Desk) byDocument(ctx context.Context, q Query) (Found, error) {
	holder, err := d.travellers.Normalize(q.Document)
	if err != nil {
		return Found{}, err
	}
	found, err := d.marked(ctx, q, orderpool.ByDocument(holder))
	found.Orders = slices.DeleteFunc(found.Orders, func(o *orderpool.Order) bool { return !o.Names(holder) })
	if err == nil {
		found.Bar, err = d.travellers.Bar(ctx, holder, d.clock())
	}
	return found, err
}

func (d *Desk) byPhone(ctx context.Context, q Query) (Found, error) {
	if identity.PhoneTail(q.Phone) == "" {
		return Found{}, fault.Field("phone", "is not a phone number")
	}
	found, err := d.marked(ctx, q, orderpool.ByPhone(q.Phone))
	found.Orders = slices.DeleteFunc(found.Orders, func(o *orderpool.Order) bool {
		return !slices.ContainsFunc(o.Passengers(), func(p identity.Passenger) bool { return identity.SamePhone(p.Phone, q.Phone) })
	})
	return found, err
}

func (d *Desk) byName(ctx context.Context, q Query) (Found, error) {
	date, err := dictionary.ParseDate(q.Date)
	if err != nil {
		return Found{}, fault.Field("date", "must be the day of boarding, such as 2027-03-20")
	}
	return d.marked(ctx, q, orderpool.ByName(q.Name, date))
}

func (d *Desk) byUsername(ctx context.Context, q Query) (found Found, err error) {
	if found.Accounts, err = d.accounts.Customers(ctx, q.Username, ""); len(found.Accounts) > 0 {
		found.Orders, found.Next, err = d.orders.Owned(ctx, found.Accounts[0].ID, "", q.After, q.Limit)
	}
	return found, err
}

// byEmail finds the orders that have an address, and those of the accounts that have it now.
func (d *Desk) byEmail(ctx context.Context, q Query) (found Found, err error) {
	if found.Accounts, err = d.accounts.Customers(ctx, "", q.Email); err != nil {
		return found, err
	}
	var owners []string
	for _, a := range found.Accounts {
		owners = append(owners, a.ID)
	}
	found.Orders, found.Next, err = d.orders.Marked(ctx, orderpool.ByEmail(q.Email), q.After, q.Limit, owners...)
	return found, err
}

func (d *Desk) byGroup(ctx context.Context, q Query) (Found, error) {
	return d.marked(ctx, q, orderpool.ByGroup(q.Group))
}
