package seatpool

import (
	"context"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/kit/fault"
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
	Before  *earlierPlan    `bson:"before,omitempty"` // if it changed the plan
}

// earlierPlan is what undoing an action goes back to.
type earlierPlan struct {
	Plan       inventory.Plan `bson:"plan"`
	Dictionary int            `bson:"dictionary"`
	Undo       int64          `bson:"undo"`
}

// Log records what has just been done to a run, which makes a new revision of it. Given the run as it was before, it can be undone.
func (b *Batch) Log(run, before *inventory.Run, at time.Time, by, what string) {
	run.Revision++
	b.save(run)
	action := Action{Run: run.ID, Version: run.Version, At: at, By: by, What: what}
	if before != nil {
		action.Before, run.Undo = &earlierPlan{before.Plan, before.Dictionary, before.Undo}, run.Version
	}
	b.tx.Insert(b.pool.actions, action)
}

// Undo edits a copy of a run back to the plan that it had before its latest change.
func (b *Batch) Undo(next *inventory.Run, now time.Time) error {
	if next.Undo == 0 {
		return fault.New(fault.Conflict, "the run has no change to undo").Because(fault.NothingToUndo)
	}
	b.tx.Send() // the change may be this batch's own
	var action Action
	b.tx.Must(b.pool.actions.FindOne(b.tx.Context(), bson.M{"run": next.ID, "version": next.Undo}).Decode(&action))
	before := action.Before
	next.Undo = before.Undo
	newest, old := b.dictionary(max(next.Newer, next.Dictionary)), b.dictionary(before.Dictionary)
	if old.Train(next.Train.Name, next.Start).SameButForFares(next.Planned) {
		return next.Restore(before.Plan, now) // fares are no part of a plan
	}
	if err := next.Rebase(old.Train(next.Train.Name, next.Start), old, now); err != nil {
		return err
	}
	b.rename(next, newest)
	b.keep(next, newest)
	return next.Restore(before.Plan, now)
}

// Actions returns what operators have done to a run, newest first.
func (p *Pool) Actions(ctx context.Context, run inventory.RunID) ([]Action, error) {
	return database.All[Action](ctx, p.actions, bson.M{"run": run}, options.Find().SetSort(bson.M{"version": -1}).SetLimit(maxActions))
}
