package booking

import (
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
	Address string // where it came from, or "" if no limit by address applies
}

// Channel returns the channel through which a role buys.
func Channel(role account.Role) rules.Channel {
	switch role {
	case account.Window:
		return rules.Window
	case account.Phone:
		return rules.Phone
	case account.Agency:
		return rules.Agency
	default:
		return rules.Web
	}
}

// till returns the window at which a caller can hand money over, or "".
func till(c account.Caller) string {
	if c.Role == account.Window {
		return c.ID
	}
	return ""
}

// mine returns an error unless an order exists and the caller may see it. The two cases look alike.
func mine(c account.Caller, order *orderpool.Order) error {
	if order != nil && (c.Role == account.Window || order.Owner == c.ID || c.Role == account.Phone && order.Channel == rules.Phone) {
		return nil
	}
	return fault.New(fault.NotFound, "there is no such order")
}

// myTicket returns a ticket of an order that the caller may see.
func myTicket(c account.Caller, order *orderpool.Order, id ticket.ID) (*orderpool.Ticket, error) {
	if t := order.Ticket(id); t != nil && mine(c, order) == nil {
		return t, nil
	}
	return nil, errNoTicket
}

var errNoTicket = fault.New(fault.NotFound, "there is no such ticket")
