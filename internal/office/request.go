package office

import (
	"context"
	"regexp"

	"railpool/internal/kit/fault"
	"railpool/internal/people/account"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
)

// Request is who is asking, and the idempotency key that they gave, if any.
type Request struct {
	account.Caller
	Key     string
	Content string // of a request that makes an order: the same text for a repeat, and another for any other request
	Address string // where it came from, or "" if no limit by address applies
}

// Channel returns the channel through which a role buys.
func Channel(role account.Role) rules.Channel {
	switch role {
	case account.Window, account.Conductor:
		return rules.Window
	case account.Phone:
		return rules.Phone
	case account.Agency:
		return rules.Agency
	default:
		return rules.Web
	}
}

// Agency returns the ID of a caller who is an agency, and otherwise "".
func Agency(c account.Caller) string {
	if c.Role == account.Agency {
		return c.ID
	}
	return ""
}

// Imagined returns an order as a caller would make it, for a quote.
func Imagined(c account.Caller) *orderpool.Order {
	return &orderpool.Order{Channel: Channel(c.Role), Agency: Agency(c)}
}

var referenceForm = regexp.MustCompile(`^\PC{0,64}$`)

// CheckReference says what is wrong with a caller's own name for an order.
func CheckReference(reference string) error {
	if !referenceForm.MatchString(reference) {
		return fault.Field("reference", "must be at most 64 printable characters")
	}
	return nil
}

// Till returns the window or conductor's till at which a caller can hand money over, or "".
func Till(c account.Caller) string {
	if c.Role == account.Window || c.Role == account.Conductor {
		return c.ID
	}
	return ""
}

// Visible returns an error unless an order exists and the caller may see it. The two cases look alike.
func Visible(c account.Caller, order *orderpool.Order) error {
	if order != nil && (c.May(account.Serve) || order.Owner == c.ID || c.Role == account.Phone && order.Channel == rules.Phone) {
		return nil
	}
	return fault.New(fault.NotFound, "there is no such order").Because(fault.NoSuchOrder)
}

// VisibleTicket returns a ticket of an order that the caller may see.
func VisibleTicket(c account.Caller, order *orderpool.Order, id ticket.ID) (*orderpool.Ticket, error) {
	if t := order.Ticket(id); t != nil && Visible(c, order) == nil {
		return t, nil
	}
	return nil, ErrNoTicket
}

// ErrNoTicket is the answer for a ticket that does not exist, and for one that is somebody else's.
var ErrNoTicket = fault.New(fault.NotFound, "there is no such ticket").Because(fault.NoSuchTicket)

// Find returns an order that the caller may see.
func (o *Office) Find(ctx context.Context, c account.Caller, id ticket.OrderID) (*orderpool.Order, error) {
	order, err := o.parts.Orders.Order(ctx, id)
	if err != nil {
		return nil, err
	}
	return order, Visible(c, order)
}
