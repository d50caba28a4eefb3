package seatpool

import (
	"context"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/rail/inventory"
	"railpool/internal/store/database"
)

// maxActions is the most of one run's actions that are listed.
const maxActions = 500

// Action is something that an operator did to a run. It outlives the run.
type Action struct {
	Run     inventory.RunID `bson:"run"`
	Version int64           `bson:"version"` // the run's version afterwards
	At      time.Time       `bson:"at"`
	By      string          `bson:"by"`
	What    string          `bson:"what"`
}

// Log records what has just been done to a run, which makes a new revision of it.
func (b *Batch) Log(run *inventory.Run, at time.Time, by, what string) {
	run.Revision++
	b.tx.Insert(b.pool.actions, Action{run.ID, run.Version, at, by, what})
}

// Actions returns what operators have done to a run, newest first.
func (p *Pool) Actions(ctx context.Context, run inventory.RunID) ([]Action, error) {
	return database.All[Action](ctx, p.actions, bson.M{"run": run}, options.Find().SetSort(bson.M{"version": -1}).SetLimit(maxActions))
}
