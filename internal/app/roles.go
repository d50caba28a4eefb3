package app

import (
	"context"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/api"
	v1 "railpool/api/v1"
	"railpool/internal/kit/clock"
	"railpool/internal/office/relay"
	"railpool/internal/outside/notice"
	"railpool/internal/outside/payment/gateways"
	"railpool/internal/outside/payment/sandbox"
	"railpool/internal/outside/peers"
	"railpool/internal/people/account"
	"railpool/internal/rail/inventory"
	"railpool/internal/store/database"
)

// search sets up a node that only searches.
func (n *Node) search(ctx context.Context, _ Options) (*api.Server, error) {
	n.opened.Store(true)
	server, err := n.newServer(api.Nobody, v1.Services{SearchOnly: true})
	if err != nil {
		return nil, err
	}
	return server, n.watchRuns(ctx, []bson.RawValue{}, func() {})
}

func (n *Node) newServer(authenticate func(context.Context, string) (account.Caller, error), services v1.Services) (*api.Server, error) {
	server, err := api.New(api.Node{Clock: n.Clock, Version: Version(), Authenticate: authenticate, CutOff: n.cutOff.Load}, n.Config.API)
	if err == nil {
		(&v1.Search{
			Remaining: n.Remaining, Rules: &n.Config.Rules, Services: services, Publisher: n.Publisher(), Ready: n.Ready, Behind: n.behind,
			Brand: &n.Brand, Documents: n.Documents,
		}).Register(server)
	}
	return server, err
}

// sell sets up a node that does everything.
func (n *Node) sell(ctx context.Context, options Options) (*api.Server, error) {
	server, err := n.newServer(n.Accounts.Authenticate, v1.Services{
		Methods: n.Cashier.Methods(account.Passenger), CanReset: n.Notices.CanMail(), Demo: options.Board != nil,
	})
	if err != nil {
		return nil, err
	}
	others, err := peers.Listen(n.Config.Peers, peers.Node{Secret: n.key.Sum(52, "peers"), Version: Version(), Ready: n.Ready})
	if err != nil {
		return nil, err
	}
	n.register(server, relay.New(others, n.office, n.Remaining, n.Sales, n.Cashier), options.Board)
	if others != nil {
		n.run(others.Run)
	}
	if options.Prepare != nil {
		if err := options.Prepare(ctx, n.System); err != nil {
			return nil, err
		}
	}
	if err := n.watchRuns(ctx, n.office.Sessions(), func() { n.Rollover.Wake(false) }); err != nil {
		return nil, err
	}
	n.run(func(ctx context.Context) { database.Nudge(ctx, n.Client) })
	n.run(n.Rollover.Keep)
	n.run(n.Outbox.Run)
	n.run(func(ctx context.Context) { n.Upkeep.Sweep(ctx, others.Mine) })
	n.run(func(ctx context.Context) {
		n.Remaining.WriteBehind(ctx, func(run inventory.RunID) bool { return others.Mine(inventory.Slot(run.Train())) })
	})
	n.run(func(ctx context.Context) { n.Boarding.KeepReselling(ctx, others.Mine) })
	n.run(func(ctx context.Context) { n.Books.Keep(ctx, others.Mine) })
	n.run(func(ctx context.Context) {
		clock.Repeat(ctx, time.Second, "could not store the count of refusals", func() error { return n.Seats.Refusals.Flush(ctx) })
	})
	n.run(n.awaitOpening)
	return server, nil
}

// register gives each group of endpoints the stores and desks that it uses.
func (n *Node) register(server *api.Server, relayed *relay.Relay, board *notice.Board) {
	(&v1.Sales{
		Remaining: n.Remaining, Orders: n.Orders, Office: n.office, Desk: n.Sales, Relay: relayed,
		Waitlist: n.Waitlist, Cashier: n.Cashier, Collection: n.Collection, Boarding: n.Boarding,
		Helpdesk: n.Helpdesk, Upkeep: n.Upkeep, Accounts: n.Accounts, Reports: n.Reports, Documents: n.Documents,
	}).Register(server)
	(&v1.Accounts{
		Store: n.Accounts, Office: n.office, Orders: n.Orders, Upkeep: n.Upkeep, Notices: n.Notices, Documents: n.Documents, PublicURL: n.publicURL(),
	}).Register(server)
	(&v1.Operations{
		Remaining: n.Remaining, Orders: n.Orders, Outbox: n.Outbox, Cashier: n.Cashier, Dispatch: n.Dispatch,
		Books: n.Books, Helpdesk: n.Helpdesk, Journal: n.Journal, Reports: n.Reports, Rollover: n.Rollover, Key: n.key,
	}).Register(server)
	if gateway, on := n.Gateways[gateways.Sandbox].(*sandbox.Gateway); on {
		v1.RegisterSandbox(server, gateway, n.Cashier)
	}
	if board != nil {
		v1.RegisterDemo(server, board)
	}
}
