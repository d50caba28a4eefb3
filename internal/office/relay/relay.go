// Package relay sends the operations that take or free a seat to the node that sells the train.
package relay

import (
	"context"
	"crypto/rand"

	"railpool/internal/office"
	"railpool/internal/office/cashier"
	"railpool/internal/office/sales"
	"railpool/internal/outside/peers"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/journal"
	"railpool/orderpool"
	"railpool/remainpool"
)

// Relay stands in front of the desks. On a node that has no peers, it only calls them.
type Relay struct {
	office    *office.Office
	remaining *remainpool.Pool
	alone     bool
	order     *peers.Operation[job[*sales.OrderRequest], *orderpool.Order]
	cancel    *peers.Operation[job[ticket.OrderID], *orderpool.Order]
	refund    *peers.Operation[job[office.Expected], cashier.RefundTerms]
	change    *peers.Operation[job[*sales.ChangeRequest], *orderpool.Order]
}

type job[T any] struct {
	By     office.Request
	Ticket ticket.ID // of a refund or a change
	What   T
}

// New offers the desks' operations to the peers, which may be nil.
func New(p *peers.Peers, o *office.Office, remaining *remainpool.Pool, seller *sales.Desk, till *cashier.Desk) *Relay {
	return &Relay{
		office: o, remaining: remaining, alone: p == nil,
		order: add(p, "order", func(ctx context.Context, j job[*sales.OrderRequest]) (*orderpool.Order, error) {
			return seller.Order(ctx, j.By, j.What)
		}),
		cancel: add(p, "cancel", func(ctx context.Context, j job[ticket.OrderID]) (*orderpool.Order, error) {
			return seller.Cancel(ctx, j.By.Caller, j.What)
		}),
		refund: add(p, "refund", func(ctx context.Context, j job[office.Expected]) (cashier.RefundTerms, error) {
			return till.Refund(ctx, j.By, j.Ticket, j.What)
		}),
		change: add(p, "change", func(ctx context.Context, j job[*sales.ChangeRequest]) (*orderpool.Order, error) {
			return seller.Change(ctx, j.By, j.Ticket, j.What)
		}),
	}
}

// add offers an operation that is its caller's doing on whichever node runs it.
func add[T, Out any](p *peers.Peers, name string, do func(context.Context, job[T]) (Out, error)) *peers.Operation[job[T], Out] {
	return peers.Add(p, name, func(ctx context.Context, j job[T]) (Out, error) { return do(journal.As(ctx, j.By.Actor()), j) })
}

// repeatable gives a request a key if it has none, as both a peer and this node may come to run it.
func (r *Relay) repeatable(by office.Request) office.Request {
	if by.Key == "" && !r.alone {
		by.Key = rand.Text()
	}
	return by
}

// Order looks the first ride up, because one train can go by several numbers. Any node can refuse a ride that is not found.
func (r *Relay) Order(ctx context.Context, by office.Request, request *sales.OrderRequest) (*orderpool.Order, error) {
	slot := 0
	if !r.alone && len(request.Tickets) > 0 {
		if wanted, err := request.Tickets[0].Wanted(); err == nil {
			if run, _, err := r.remaining.Find(wanted); err == nil {
				slot = inventory.Slot(run.ID.Train())
			}
		}
	}
	return r.order.Do(ctx, slot, job[*sales.OrderRequest]{By: r.repeatable(by), What: request})
}

// Cancel goes to the node of the order's first train.
func (r *Relay) Cancel(ctx context.Context, by office.Request, id ticket.OrderID) (*orderpool.Order, error) {
	slot := 0
	if !r.alone {
		order, err := r.office.Find(ctx, by.Caller, id)
		if err != nil {
			return nil, err
		}
		slot = office.RunSlot(order)
	}
	return r.cancel.Do(ctx, slot, job[ticket.OrderID]{By: by, What: id})
}

// Refund goes to the node of the ticket's train.
func (r *Relay) Refund(ctx context.Context, by office.Request, id ticket.ID, expected office.Expected) (cashier.RefundTerms, error) {
	return r.refund.Do(ctx, id.Slot(), job[office.Expected]{r.repeatable(by), id, expected})
}

// Change goes to the node of the old ticket's train.
func (r *Relay) Change(ctx context.Context, by office.Request, id ticket.ID, to *sales.ChangeRequest) (*orderpool.Order, error) {
	return r.change.Do(ctx, id.Slot(), job[*sales.ChangeRequest]{r.repeatable(by), id, to})
}
