package app

import (
	"cmp"
	"context"
	"strings"

	"golang.org/x/sync/errgroup"

	"railpool/api/v1/report"
	"railpool/internal/kit/digest"
	"railpool/internal/office"
	"railpool/internal/office/boarding"
	"railpool/internal/office/books"
	"railpool/internal/office/cashier"
	"railpool/internal/office/collection"
	"railpool/internal/office/dispatch"
	"railpool/internal/office/helpdesk"
	"railpool/internal/office/sales"
	"railpool/internal/office/upkeep"
	"railpool/internal/office/waitlist"
	"railpool/internal/ops/rollover"
	"railpool/internal/outside/notice"
	"railpool/internal/outside/payment"
	"railpool/internal/outside/payment/gateways"
	"railpool/internal/people/account"
	"railpool/internal/people/traveller"
	"railpool/internal/store/database"
	"railpool/internal/store/journal"
	"railpool/internal/store/outbox"
	"railpool/orderpool"
	"railpool/pickuppool"
)

// Selling is the stores and desks that a System needs beyond searching.
type Selling struct {
	Orders   *orderpool.Pool
	Accounts *account.Store
	Journal  *journal.Journal
	Outbox   *outbox.Outbox
	Notices  *notice.Notifier
	Gateways map[string]payment.Gateway // by method

	Sales      *sales.Desk
	Waitlist   *waitlist.Desk
	Cashier    *cashier.Desk
	Collection *collection.Desk
	Boarding   *boarding.Desk
	Dispatch   *dispatch.Desk
	Helpdesk   *helpdesk.Desk
	Books      *books.Desk
	Upkeep     *upkeep.Desk
	Rollover   *rollover.Job
	Reports    report.Reader

	office *office.Office
	key    *digest.Key
}

func (s *System) publicURL() string {
	return strings.TrimSuffix(cmp.Or(s.Config.PublicURL, "http://"+s.Config.Listen), "/")
}

// issuer names the railway, or else the timetable's agency, as the seller, unless the settings name another.
func (s *System) issuer() orderpool.Issuer {
	issuer := s.Config.Receipt
	if d := s.Remaining.Dictionary(); d != nil {
		issuer.Seller = cmp.Or(issuer.Seller, s.Brand.Name, d.Agency, "Railway")
	}
	return issuer
}

func (s *System) openSelling(ctx context.Context, board *notice.Board) error {
	c, prefix := &s.Config, s.Config.Mongo.Prefix
	format, err := database.BeginUpgrade(ctx, s.Client, prefix)
	if err != nil {
		return err
	}
	var pickup *pickuppool.Pool
	var travellers *traveller.Registry
	var opening errgroup.Group
	opening.Go(func() error { return s.Seats.Prepare(ctx) })
	opening.Go(func() (err error) { s.Orders, err = orderpool.Open(ctx, s.Client, prefix, s.issuer); return err })
	opening.Go(func() (err error) { pickup, err = pickuppool.Open(ctx, s.Client, prefix); return err })
	opening.Go(func() (err error) { travellers, err = traveller.Open(ctx, s.Client, prefix, s.Documents); return err })
	opening.Go(func() (err error) { s.Outbox, err = outbox.Open(ctx, s.Client, prefix, s.Clock); return err })
	opening.Go(func() (err error) {
		if s.Journal, err = journal.Open(ctx, s.Client, prefix, s.Clock); err == nil {
			s.Accounts, err = account.Open(ctx, s.Client, prefix, s.Clock, c.Account, s.Journal)
		}
		return err
	})
	opening.Go(func() (err error) {
		s.Gateways, err = gateways.Open(ctx, c.Payment.SharedBy(len(c.Peers.Nodes)), s.Client, prefix, s.publicURL(), s.Clock)
		return err
	})
	if err := opening.Wait(); err != nil {
		return err
	}
	if s.Notices, err = notice.New(c.Notice, &s.Brand, s.Outbox, board); err != nil {
		return err
	}
	s.Notices.OpenAgencies(s.Orders.Webhook)
	o, err := office.Open(s.Client, c.Commit, office.Parts{
		Seats: s.Seats, Remaining: s.Remaining, Orders: s.Orders, Pickup: pickup, Travellers: travellers,
		Accounts: s.Accounts, Journal: s.Journal, Outbox: s.Outbox, Notices: s.Notices, Rules: &c.Rules, Clock: s.Clock,
	})
	if err != nil {
		return err
	}
	s.office, s.key = o, travellers.Key()
	s.Sales = sales.New(o, s.Orders, s.Remaining, s.Seats.Refusals, travellers)
	s.Waitlist = waitlist.New(o, s.Orders, &c.Rules)
	s.Cashier = cashier.New(o, s.Orders, s.Outbox, s.Gateways, s.Clock, s.publicURL())
	s.Collection = collection.New(o, s.Orders, pickup, travellers)
	s.Boarding = boarding.New(o, pickup, s.Remaining, travellers, &c.Rules, s.Clock)
	s.Dispatch = dispatch.New(o, s.Seats, s.Remaining, s.Orders, s.Accounts, s.Outbox)
	s.Helpdesk = helpdesk.New(o, s.Orders, travellers, s.Accounts, s.Journal, &c.Rules, s.Clock)
	s.Books = books.New(o, s.Orders, s.Clock)
	s.Upkeep = upkeep.New(o, s.Orders, s.Remaining, s.Notices, s.Clock, s.Cashier.AskGateway)
	s.Reports = report.Reader{
		Seats: s.Seats, Remaining: s.Remaining, Orders: s.Orders, Pickup: pickup, Accounts: s.Accounts, Journal: s.Journal, Books: s.Books, Clock: s.Clock,
	}
	s.Rollover = rollover.New(s.Client, prefix, c.Rollover, rollover.Parts{
		Dictionaries: s.Dictionaries, Seats: s.Seats, Remaining: s.Remaining, Dispatch: s.Dispatch, Upkeep: s.Upkeep,
		Orders: s.Orders, Journal: s.Journal, Clock: s.Clock, SaleDays: c.Rules.Sale.Days, Lanes: c.Commit.Lanes,
	})
	return s.migrate(ctx, format)
}
