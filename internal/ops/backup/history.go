package backup

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

const (
	windowParameter = "minSnapshotHistoryWindowInSeconds"
	windowMargin    = time.Minute
	widenInterval   = 10 * time.Second
	putBackTimeout  = 10 * time.Second

	snapshotTooOld = 239 // MongoDB's error code
)

// history makes MongoDB keep the backup's instant readable. It widens the
// server's window step by step, so that a backup that is killed leaves it only
// a little wider than that backup was long, until mongod restarts.
type history struct {
	admin    *mongo.Database
	began    time.Time
	original *int32 // nil until the window has been widened
	refusal  error  // why it could not be, which matters only to a long backup
	stop     func()
}

func keepHistory(ctx context.Context, client *mongo.Client) *history {
	// A change that was abandoned halfway could land after the one that undoes it.
	ctx = context.WithoutCancel(ctx)
	stop := make(chan struct{})
	h := &history{admin: client.Database("admin"), began: time.Now(), stop: func() { stop <- struct{}{} }}
	h.refusal = h.widen(ctx)
	go func() {
		for ticks := time.Tick(widenInterval); ; {
			select {
			case <-stop:
				return
			case <-ticks:
				h.refusal = h.widen(ctx)
			}
		}
	}()
	return h
}

func (h *history) widen(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, widenInterval)
	defer cancel()
	var current struct {
		Seconds int32 `bson:"minSnapshotHistoryWindowInSeconds"`
	}
	if err := h.admin.RunCommand(ctx, bson.D{{Key: "getParameter", Value: 1}, {Key: windowParameter, Value: 1}}).Decode(&current); err != nil {
		return err
	}
	needed := int32((time.Since(h.began) + windowMargin).Seconds())
	if current.Seconds >= needed {
		return nil
	}
	err := h.set(ctx, needed)
	if err == nil && h.original == nil {
		h.original = &current.Seconds
	}
	return err
}

func (h *history) set(ctx context.Context, seconds int32) error {
	return h.admin.RunCommand(ctx, bson.D{{Key: "setParameter", Value: 1}, {Key: windowParameter, Value: seconds}}).Err()
}

// release puts the window back, and adds to the backup's outcome what the window had to do with it.
func (h *history) release(outcome error) error {
	h.stop()
	if server, ok := errors.AsType[mongo.ServerError](outcome); ok && server.HasErrorCode(snapshotTooOld) {
		outcome = errors.Join(fmt.Errorf("the backup outlasted MongoDB's %s: give its user the hostManager role, which may raise it, "+
			"or raise it by hand, as a sharded cluster needs on every shard: %w", windowParameter, outcome), h.refusal)
	}
	if h.original == nil {
		return outcome
	}
	ctx, cancel := context.WithTimeout(context.Background(), putBackTimeout)
	defer cancel()
	if err := h.set(ctx, *h.original); err != nil {
		return errors.Join(outcome, fmt.Errorf("put %s back to %d: %w", windowParameter, *h.original, err))
	}
	return outcome
}
