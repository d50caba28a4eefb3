// Package app puts railpool together from its settings. Commands open a
// System; serve, the demo and the tests start a Node on top of one.
package app

import (
	"cmp"
	"context"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"railpool/dictionary"
	"railpool/internal/app/config"
	"railpool/internal/booking"
	"railpool/internal/kit/clock"
	"railpool/internal/ops/rollover"
	"railpool/internal/outside/notice"
	"railpool/internal/outside/payment/gateways"
	"railpool/internal/people/account"
	"railpool/internal/people/traveller"
	"railpool/internal/store/database"
	"railpool/internal/store/outbox"
	"railpool/orderpool"
	"railpool/pickuppool"
	"railpool/remainpool"
	"railpool/seatpool"
)

// Options are what a program sets, and a setting cannot.
type Options struct {
	Clock clock.Clock   // stands in for the clock setting
	Board *notice.Board // set in the demo, which it turns on
	// Prepare, if set, is called by Start before the node answers.
	Prepare func(context.Context, *System) error

	own bool // the process is to own the built-in MongoDB
}

// System is a railway's pools and operations, with nothing yet running on its own.
type System struct {
	*Database
	Config       config.Config
	Clock        clock.Clock // in the railway's zone
	Dictionaries *dictionary.Store
	Seats        *seatpool.Pool
	Remaining    *remainpool.Pool

	// These are nil on a node that only searches.
	Office   *booking.Office
	Rollover *rollover.Job

	background context.Context
	stop       context.CancelFunc
	workers    sync.WaitGroup

	refreshing sync.Mutex // guards what Refresh last saw
	version    int
	retired    dictionary.Date
}

// Open connects to a railway's databases, and creates what they lack.
func Open(ctx context.Context, c config.Config, options Options) (*System, error) {
	now, rehearsal := options.Clock, options.Clock != nil || !c.Clock.IsZero()
	if now == nil {
		if now = time.Now; rehearsal {
			now = clock.StartingAt(c.Clock)
		}
	}
	db, err := connect(ctx, &c, options.own)
	if err != nil {
		return nil, err
	}
	s := &System{Database: db, Config: c, Clock: func() time.Time { return now().In(c.Zone.Location) }}
	s.background, s.stop = context.WithCancel(context.Background())
	if err := s.open(ctx, rehearsal, options.Board); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *System) open(ctx context.Context, rehearsal bool, board *notice.Board) (err error) {
	prefix := s.Config.Mongo.Prefix
	if !s.Config.SearchOnly {
		// A dead process's open transaction would block even the creation of indexes.
		s.run(func(ctx context.Context) { database.Reap(ctx, s.Client, prefix) })
	}
	if err := database.Stamp(ctx, s.Client, prefix, rehearsal); err != nil {
		return err
	}
	if s.Remaining, err = remainpool.Open(ctx, s.Client, prefix, &s.Config.Rules); err != nil {
		return err
	}
	s.Dictionaries = dictionary.NewStore(s.Client, prefix, s.Config.Zone.Location)
	s.Seats = seatpool.Open(s.Client, prefix, s.Dictionaries, s.Remaining.Publish)
	if s.Config.SearchOnly {
		return nil
	}
	return s.openOffice(ctx, board)
}

func (s *System) openOffice(ctx context.Context, board *notice.Board) (err error) {
	c, prefix := &s.Config, s.Config.Mongo.Prefix
	parts := booking.Parts{
		Seats: s.Seats, Remaining: s.Remaining, Rules: &c.Rules, Clock: s.Clock,
		PublicURL: strings.TrimSuffix(cmp.Or(c.PublicURL, "http://"+c.Listen), "/"),
	}
	format, err := database.BeginUpgrade(ctx, s.Client, prefix)
	if err != nil {
		return err
	}
	var opening errgroup.Group
	opening.Go(func() error { return s.Seats.Prepare(ctx) })
	opening.Go(func() (err error) { parts.Orders, err = orderpool.Open(ctx, s.Client, prefix); return err })
	opening.Go(func() (err error) { parts.Pickup, err = pickuppool.Open(ctx, s.Client, prefix); return err })
	opening.Go(func() (err error) { parts.Travellers, err = traveller.Open(ctx, s.Client, prefix); return err })
	opening.Go(func() (err error) { parts.Outbox, err = outbox.Open(ctx, s.Client, prefix, s.Clock); return err })
	opening.Go(func() (err error) {
		parts.Accounts, err = account.Open(ctx, s.Client, prefix, s.Clock, c.Account)
		return err
	})
	opening.Go(func() (err error) {
		parts.Gateways, err = gateways.Open(ctx, c.Payment, s.Client, prefix, parts.PublicURL, s.Clock)
		return err
	})
	if err := opening.Wait(); err != nil {
		return err
	}
	if parts.Notices, err = notice.New(c.Notice, parts.Outbox, board); err != nil {
		return err
	}
	parts.Key = parts.Travellers.Key()
	if s.Office, err = booking.Open(s.Client, c.Commit, parts); err != nil {
		return err
	}
	s.Rollover = rollover.New(s.Client, prefix, s.Office, s.Dictionaries, c.Rollover, c.Commit.Lanes)
	return s.migrate(ctx, format)
}

// run starts a worker that lasts until Close.
func (s *System) run(worker func(context.Context)) { s.workers.Go(func() { worker(s.background) }) }

// Close stops the workers, writes the remaining documents that are behind, and disconnects.
func (s *System) Close() {
	s.stop()
	s.workers.Wait()
	if s.Office != nil {
		s.Office.Close()
		ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
		defer cancel()
		_ = s.Remaining.Flush(ctx) // the next start writes any that are left
	}
	s.Database.Close()
}
