package api

import (
	"context"
	"crypto/rand"

	"railpool/internal/booking"
	"railpool/internal/outside/peers"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/ticket"
)

// forwarded are the operations that take or free a seat, and so go to the node
// that sells the train. They leave after the guard, so limits apply where a request arrives.
type forwarded struct {
	order  *peers.Operation[job[*booking.OrderRequest], *orderView]
	cancel *peers.Operation[job[ticket.OrderID], *orderView]
	refund *peers.Operation[job[ticketRefund], booking.RefundTerms]
	change *peers.Operation[job[ticketChange], *orderView]
}

type job[T any] struct {
	By   booking.Request
	What T
}

type ticketRefund struct {
	Ticket  ticket.ID
	Request booking.RefundRequest
}

type ticketChange struct {
	Ticket ticket.ID
	To     *booking.ChangeRequest
}

func (s *Server) addForwarded() {
	s.forwarded = forwarded{
		order: peers.Add(s.Peers, "order", func(ctx context.Context, j job[*booking.OrderRequest]) (*orderView, error) {
			return s.order(s.Office.Order(ctx, j.By, j.What))
		}),
		cancel: peers.Add(s.Peers, "cancel", func(ctx context.Context, j job[ticket.OrderID]) (*orderView, error) {
			return s.order(s.Office.Cancel(ctx, j.By.Caller, j.What))
		}),
		refund: peers.Add(s.Peers, "refund", func(ctx context.Context, j job[ticketRefund]) (booking.RefundTerms, error) {
			return s.Office.Refund(ctx, j.By, j.What.Ticket, j.What.Request)
		}),
		change: peers.Add(s.Peers, "change", func(ctx context.Context, j job[ticketChange]) (*orderView, error) {
			return s.order(s.Office.Change(ctx, j.By, j.What.Ticket, j.What.To))
		}),
	}
}

// repeatable gives a request a key if it has none, as both a peer and this node may come to run it.
func (s *Server) repeatable(c *call, k Keyed) booking.Request {
	if k.Key == "" && s.Peers != nil {
		k.Key = rand.Text()
	}
	return c.request(k)
}

func (s *Server) placeOrder(c *call, k Keyed, request *booking.OrderRequest) (*orderView, error) {
	slot := 0
	if s.Peers != nil && len(request.Tickets) > 0 {
		slot = s.trainSlot(&request.Tickets[0])
	}
	return s.forwarded.order.Do(c, slot, job[*booking.OrderRequest]{s.repeatable(c, k), request})
}

// trainSlot looks the ride up, because one train can go by several numbers. Any node can refuse a ride that is not found.
func (s *Server) trainSlot(first *booking.TicketRequest) int {
	if wanted, err := first.Wanted(); err == nil {
		if run, _, err := s.Remaining.Find(wanted); err == nil {
			return inventory.Slot(run.ID.Train())
		}
	}
	return 0
}

func (s *Server) cancelOrder(c *call, id ticket.OrderID) (*orderView, error) {
	slot := 0
	if s.Peers != nil {
		order, err := s.Office.Find(c, c.Caller, id)
		if err != nil {
			return nil, err
		}
		if len(order.Tickets) > 0 {
			slot = order.Tickets[0].ID.Slot()
		}
	}
	return s.forwarded.cancel.Do(c, slot, job[ticket.OrderID]{c.request(Keyed{}), id})
}

func (s *Server) refundTicket(c *call, k Keyed, id ticket.ID, request booking.RefundRequest) (booking.RefundTerms, error) {
	return s.forwarded.refund.Do(c, id.Slot(), job[ticketRefund]{s.repeatable(c, k), ticketRefund{id, request}})
}

func (s *Server) changeTicket(c *call, k Keyed, id ticket.ID, to *booking.ChangeRequest) (*orderView, error) {
	return s.forwarded.change.Do(c, id.Slot(), job[ticketChange]{s.repeatable(c, k), ticketChange{id, to}})
}
