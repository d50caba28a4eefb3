package database

import (
	"context"
	"log/slog"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

const (
	maxIdle      = 2 * time.Second
	reapInterval = 250 * time.Millisecond
	reapTimeout  = 5 * time.Second
)

// Reap ends this system's transactions that have done nothing for two seconds,
// until ctx is done. A killed node's open transaction would otherwise block its
// rivals for over a minute. One that keeps working is spared however long it
// runs, and so are those of other prefixes and other programs.
func Reap(ctx context.Context, client *mongo.Client, prefix string) {
	r := reaper{admin: client.Database("admin"), appName: anyAppName(prefix)}
	ticks := time.Tick(reapInterval)
	for warned := false; ; {
		if err := r.sweep(ctx); err != nil && ctx.Err() == nil && !Transient(err) && !warned {
			slog.Warn("cannot end the transactions of dead nodes", "error", err)
			warned = true
		}
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
	}
}

type reaper struct {
	admin   *mongo.Database
	appName bson.Regex
	ownOnly bool
	// waitedAtFirst is how long each paused transaction had been idle, in all, when its pause was first seen.
	waitedAtFirst map[pause]time.Duration
}

// pause is a transaction between two operations. Its next operation adds to
// Worked, so a pause seen twice has lasted all the time between.
type pause struct {
	session [16]byte
	step    step
}

type step struct {
	Shard  string `bson:"shard"`
	Number int64  `bson:"number"`
	Worked int64  `bson:"worked"`
}

func (r *reaper) sweep(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, reapTimeout)
	defer cancel()
	pauses, err := r.pauses(ctx)
	if err != nil {
		// Looking into the shards takes the inprog right. Without it, a replica
		// set still shows this user's transactions, and a mongos those that it routes.
		if Unauthorized(err) && !r.ownOnly {
			r.ownOnly = true
			return nil
		}
		return err
	}
	var dead bson.A
	for p, waited := range pauses {
		if first, seen := r.waitedAtFirst[p]; seen {
			pauses[p] = first
			// A mongos also lists transactions that have ended, but their time stands still.
			if waited-first >= maxIdle {
				dead = append(dead, bson.M{"id": bson.Binary{Subtype: bson.TypeBinaryUUID, Data: p.session[:]}})
			}
		}
	}
	r.waitedAtFirst = pauses
	if len(dead) == 0 {
		return nil
	}
	slog.Warn("ending idle transactions", "count", len(dead))
	return r.admin.RunCommand(ctx, bson.D{{Key: "killSessions", Value: dead}}).Err()
}

// pauses returns how long each paused transaction has been idle in all.
func (r *reaper) pauses(ctx context.Context) (map[pause]time.Duration, error) {
	pipeline := bson.A{
		bson.M{"$currentOp": bson.M{"idleSessions": true, "allUsers": !r.ownOnly, "localOps": r.ownOnly}},
		bson.M{"$match": bson.M{
			"type":    "idleSession",
			"appName": r.appName,
			// A prepared transaction belongs to its coordinator.
			"transaction.timePreparedMicros": bson.M{"$exists": false},
		}},
		bson.M{"$project": bson.M{
			"session": "$lsid.id",
			"shard":   1,
			"number":  "$transaction.parameters.txnNumber",
			"worked":  "$transaction.timeActiveMicros",
			"waited":  "$transaction.timeInactiveMicros",
		}},
	}
	var found []struct {
		Session bson.Binary `bson:"session"`
		Waited  int64       `bson:"waited"`
		Step    step        `bson:",inline"`
	}
	if err := currentOp(ctx, r.admin, pipeline, &found); err != nil {
		return nil, err
	}
	pauses := make(map[pause]time.Duration, len(found))
	for _, f := range found {
		pauses[pause{session: [16]byte(f.Session.Data), step: f.Step}] = time.Duration(f.Waited) * time.Microsecond
	}
	return pauses, nil
}

// currentOp runs a pipeline that starts with $currentOp. That refuses the client's majority read concern, which a bare command leaves out.
func currentOp(ctx context.Context, admin *mongo.Database, pipeline bson.A, results any) error {
	cursor, err := admin.RunCommandCursor(ctx, bson.D{{Key: "aggregate", Value: 1}, {Key: "pipeline", Value: pipeline}, {Key: "cursor", Value: bson.M{}}})
	if err != nil {
		return err
	}
	return cursor.All(ctx, results)
}
