package app

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/dictionary"
)

const (
	// pollEvery is how often a node looks for a new dictionary and for retired days.
	pollEvery = 250 * time.Millisecond
	// cutOffAfter is how long a node may go without word from the database before it says so.
	cutOffAfter = 2 * time.Second
	// wholeWindowWait is how long a starting node waits for the whole window before it sells what is open.
	wholeWindowWait = 10 * time.Second
)

// watchRuns loads the newest dictionary and every run, and keeps both current from then on.
// own are the sessions whose commits it need not be told of. imported is called for each new dictionary.
func (n *Node) watchRuns(ctx context.Context, own []bson.RawValue, imported func()) error {
	if _, err := n.Refresh(ctx); err != nil {
		return err
	}
	loaded := make(chan struct{})
	first := sync.OnceFunc(func() { close(loaded) })
	n.run(func(ctx context.Context) {
		n.Seats.Watch(ctx, own, func() {
			n.heard.Store(time.Now().UnixNano())
			first()
		})
	})
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-loaded:
	}
	n.run(func(ctx context.Context) { n.poll(ctx, imported) })
	return nil
}

func (n *Node) poll(ctx context.Context, imported func()) {
	for tick := time.Tick(pollEvery); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
		polling, cancel := context.WithTimeout(ctx, 30*time.Second)
		changed, err := n.Refresh(polling)
		cancel()
		if err != nil {
			slog.Debug("could not look for a new dictionary", "error", err)
		} else if changed {
			imported()
		}
	}
}

// Refresh gives searches the newest dictionary and prices, and drops retired days from memory. It reports whether the dictionary is new.
func (s *System) Refresh(ctx context.Context) (bool, error) {
	s.refreshing.Lock()
	defer s.refreshing.Unlock()
	retired, err := s.Seats.RetiredThrough(ctx)
	if err != nil {
		return false, err
	}
	prices, err := s.Seats.PricesAfter(ctx, s.Remaining.Prices().Revision)
	if err != nil {
		return false, err
	}
	s.Remaining.SetPrices(prices)
	latest, err := s.Dictionaries.Latest(ctx)
	if err != nil || retired == s.retired && latest == s.version {
		return false, err
	}
	changed := latest != s.version
	if changed {
		d, err := s.Dictionaries.Load(ctx, latest)
		if err != nil {
			return false, err
		}
		s.Remaining.SetDictionary(d)
	}
	s.Remaining.Forget(retired)
	s.retired, s.version = retired, latest
	used := map[int]bool{}
	for run := range s.Remaining.All() {
		used[run.Dictionary], used[run.Newer] = true, true
	}
	s.Dictionaries.Forget(func(version int) bool { return used[version] || version >= latest })
	return changed, nil
}

// awaitOpening waits for the first rollover. A country takes many minutes, so after a while today is enough.
func (n *Node) awaitOpening(ctx context.Context) {
	defer n.opened.Store(true)
	for wait := wholeWindowWait; ; wait = pollEvery {
		select {
		case <-ctx.Done():
			return
		case <-n.Rollover.FirstRun():
			_, _ = n.Refresh(ctx) // for a timetable that the job imported; poll tries again
			return
		case <-time.After(wait):
		}
		if days, _ := n.Seats.Days(ctx); days[dictionary.DateOf(n.Clock())].Dictionary > 0 {
			return
		}
	}
}

// Ready says why the node cannot do its job, or returns nil.
func (n *Node) Ready() error {
	switch {
	case !n.opened.Load():
		return errors.New("the days on sale are being opened")
	case n.cutOff.Load() && !n.Config.SearchOnly:
		return errNoDatabase
	}
	return nil
}

// AwaitReady returns once the node is ready, or ctx has ended.
func (n *Node) AwaitReady(ctx context.Context) error {
	for n.Ready() != nil && ctx.Err() == nil {
		time.Sleep(10 * time.Millisecond)
	}
	return ctx.Err()
}

func (n *Node) behind() time.Duration {
	if silent := time.Since(time.Unix(0, n.heard.Load())); silent > cutOffAfter {
		return silent
	}
	return 0
}
