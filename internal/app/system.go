// Package app puts railpool together from its settings. Commands open a
// System; serve, the demo and the tests start a Node on top of one.
package app

import (
	"context"
	"sync"
	"time"

	"railpool/dictionary"
	"railpool/internal/app/config"
	"railpool/internal/kit/brand"
	"railpool/internal/kit/clock"
	"railpool/internal/outside/notice"
	"railpool/internal/rail/identity"
	"railpool/internal/store/database"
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
	Brand        brand.Brand
	Documents    identity.Kinds
	Dictionaries *dictionary.Store
	Seats        *seatpool.Pool
	Remaining    *remainpool.Pool

	Selling // empty on a node that only searches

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
	if s.Brand, err = brand.Load(s.Config.Railway); err != nil {
		return err
	}
	if s.Documents, err = identity.Compile(s.Config.Documents); err != nil {
		return err
	}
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
	return s.openSelling(ctx, board)
}

// run starts a worker that lasts until Close.
func (s *System) run(worker func(context.Context)) { s.workers.Go(func() { worker(s.background) }) }

// Close stops the workers, writes the remaining documents that are behind, and disconnects.
func (s *System) Close() {
	s.stop()
	s.workers.Wait()
	if s.office != nil {
		s.office.Close()
		ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
		defer cancel()
		_ = s.Seats.Refusals.Flush(ctx) // they are only statistics
		_ = s.Remaining.Flush(ctx)      // the next start writes any that are left
	}
	s.Database.Close()
}
