package app

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"railpool/internal/app/config"
	"railpool/internal/store/database"
)

const (
	// startPatience is how long a starting node waits for a database that is away: long enough for an election.
	startPatience = 20 * time.Second
	// pingTimeout is how long the database may leave a ping unanswered before requests are refused at once.
	pingTimeout = 2 * time.Second
)

var errNoDatabase = errors.New("the database is not available")

// openPatiently is Open for a node, which may start before its database does.
func openPatiently(ctx context.Context, c config.Config, options Options) (*System, error) {
	for began, warned := time.Now(), false; ; warned = true {
		s, err := Open(ctx, c, options)
		if !database.Transient(err) || ctx.Err() != nil || time.Since(began) > startPatience {
			return s, err
		}
		if !warned {
			slog.Warn("waiting for the database", "up_to", startPatience, "error", err)
		}
		time.Sleep(pollEvery)
	}
}

// watchDatabase keeps n.cutOff true while the database does not answer.
func (n *Node) watchDatabase(ctx context.Context) {
	for {
		pinging, cancel := context.WithTimeout(ctx, pingTimeout)
		err := n.Client.Ping(pinging, nil)
		cancel()
		if ctx.Err() != nil {
			return
		}
		if was := n.cutOff.Swap(err != nil); err != nil && !was {
			slog.Warn("the database is not available; only searches go on", "error", err)
		} else if err == nil && was {
			slog.Info("the database is back")
		}
		select {
		case <-ctx.Done():
		case <-time.After(pollEvery):
		}
	}
}
