// Package mongod installs and runs the built-in MongoDB: a real mongod, as a
// one-member replica set, on a Unix socket in a private directory and no TCP
// port. It never outlives the process that started it.
//
// A data directory holds mongod's files in mongodb/, its log in mongod.log,
// and its socket and locks in run/. Nothing in it names its own path, so it
// can be moved or copied.
package mongod

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

const (
	pollInterval    = 20 * time.Millisecond
	maxRestartPause = 10 * time.Second
)

// Server is a handle on a running built-in MongoDB.
type Server struct {
	dir   *directory
	owner *flock.Flock // held by the one process that runs mongod
	guest *flock.Flock // shared by the processes that use another's mongod

	stop      func() error // nil for a guest
	closeOnce func() error
}

// Own starts mongod on dataDir, first waiting for any other owner to leave,
// and restarts it if it dies before Close. ctx bounds only the start. Flags
// are added to mongod's command line.
func Own(ctx context.Context, dataDir string, flags ...string) (*Server, error) {
	return open(dataDir, func(s *Server) error {
		owned, err := s.owner.TryLock()
		if err == nil && !owned {
			slog.Info("another railpool is using the data directory: waiting for it to stop", "data_dir", dataDir)
			_, err = s.owner.TryLockContext(ctx, pollInterval)
		}
		if err != nil {
			return fmt.Errorf("another railpool is using %s; stop it, or set another data_dir: %w", dataDir, err)
		}
		return s.run(ctx, flags)
	})
}

// Attach uses the mongod that is running on dataDir, or else starts one that
// lasts until Close. That Close waits for others who have attached meanwhile.
func Attach(ctx context.Context, dataDir string) (*Server, error) {
	return open(dataDir, func(s *Server) error {
		for {
			if done, err := s.tryAttach(ctx); done || err != nil {
				return err
			}
			if err := sleep(ctx, pollInterval); err != nil {
				return fmt.Errorf("wait for the MongoDB in %s: %w", dataDir, err)
			}
		}
	})
}

// URI returns the connection string. It is valid until Close, across restarts.
func (s *Server) URI() string { return s.dir.uri() }

// Close stops mongod if this process started it. It may be called again.
func (s *Server) Close() error { return s.closeOnce() }

func open(dataDir string, acquire func(*Server) error) (*Server, error) {
	dir, err := openDirectory(dataDir)
	if err != nil {
		return nil, fmt.Errorf("open the data directory: %w", err)
	}
	s := &Server{dir: dir, owner: flock.New(dir.run("owner.lock")), guest: flock.New(dir.run("guest.lock"))}
	s.closeOnce = sync.OnceValue(func() error {
		var err error
		if s.stop != nil {
			err = s.stop()
		}
		return errors.Join(err, s.owner.Close(), s.guest.Close(), dir.close())
	})
	if err := acquire(s); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Server) tryAttach(ctx context.Context) (done bool, err error) {
	// The guest lock comes first, so that an owner seen below cannot leave
	// without waiting for this process.
	if admitted, err := s.guest.TryRLock(); !admitted {
		return false, err
	}
	owned, err := s.owner.TryLock()
	if err != nil {
		return false, err
	}
	if !owned && becomePrimary(ctx, s.URI(), false) == nil {
		return true, nil
	}
	if err := s.guest.Unlock(); err != nil || !owned {
		return false, err
	}
	if err := s.run(ctx, nil); err != nil {
		return false, err
	}
	stop := s.stop
	s.stop = func() error { return errors.Join(s.guest.Lock(), stop()) }
	return true, nil
}

// run starts mongod and keeps it running until s.stop is called.
func (s *Server) run(ctx context.Context, flags []string) error {
	first, err := start(ctx, s.dir, flags)
	if err != nil {
		return err
	}
	life, end := context.WithCancel(context.WithoutCancel(ctx))
	stopped := make(chan error, 1)
	go func() { stopped <- supervise(life, first, s.dir, flags) }()
	s.stop = func() error {
		end()
		return <-stopped
	}
	return nil
}

func supervise(ctx context.Context, p *process, dir *directory, flags []string) error {
	for {
		select {
		case <-ctx.Done():
			return p.stop()
		case <-p.exited:
		}
		err := p.failure()
		for pause := pollInterval; err != nil; pause = min(4*pause, maxRestartPause) {
			if sleep(ctx, pause) != nil {
				return nil
			}
			slog.Error("restarting the built-in MongoDB", "error", err)
			p, err = start(ctx, dir, flags)
		}
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
