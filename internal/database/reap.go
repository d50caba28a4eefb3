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
	r := reaper{admin: client.Database("admin"), appName: appName(prefix)}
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
	admin     *mongo.Database
	appName   string
	localOnly bool
	idleSince map[pause]time.Time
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
	asked := time.Now()
	pauses, err := r.pauses(ctx)
	if err != nil {
		// Looking into the shards takes the inprog right. Without it, a
		// mongos still shows the transactions that it routes.
		if Unauthorized(err) && !r.localOnly {
			r.localOnly = true
			return nil
		}
		return err
	}
	idleSince := make(map[pause]time.Time, len(pauses))
	var dead bson.A
	for _, p := range pauses {
		since, seen := r.idleSince[p]
		if !seen {
			since = time.Now()
		}
		idleSince[p] = since
		if asked.Sub(since) >= maxIdle {
			dead = append(dead, bson.M{"id": bson.Binary{Subtype: bson.TypeBinaryUUID, Data: p.session[:]}})
		}
	}
	r.idleSince = idleSince
	if len(dead) == 0 {
		return nil
	}
	slog.Warn("ending idle transactions", "count", len(dead))
	return r.admin.RunCommand(ctx, bson.D{{Key: "killSessions", Value: dead}}).Err()
}

func (r *reaper) pauses(ctx context.Context) ([]pause, error) {
	pipeline := bson.A{
		bson.M{"$currentOp": bson.M{"idleSessions": true, "localOps": r.localOnly}},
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
		}},
	}
	// $currentOp refuses the client's majority read concern, which a bare command leaves out.
	cursor, err := r.admin.RunCommandCursor(ctx, bson.D{
		{Key: "aggregate", Value: 1}, {Key: "pipeline", Value: pipeline}, {Key: "cursor", Value: bson.M{}},
	})
	if err != nil {
		return nil, err
	}
	var found []struct {
		Session bson.Binary `bson:"session"`
		Step    step        `bson:",inline"`
	}
	if err := cursor.All(ctx, &found); err != nil {
		return nil, err
	}
	pauses := make([]pause, len(found))
	for i, f := range found {
		pauses[i] = pause{session: [16]byte(f.Session.Data), step: f.Step}
	}
	return pauses, nil
}
