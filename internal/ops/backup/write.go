package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/store/database"
)

const maxSnapshotTries = 10

// Write streams a backup of the system to w, while it goes on selling. After
// an error, what was written is no backup, and Restore refuses it.
func Write(ctx context.Context, client *mongo.Client, prefix string, w io.Writer) (Summary, error) {
	history := keepHistory(ctx, client)
	summary, err := write(ctx, client, prefix, w)
	if err = history.release(err); err != nil {
		return Summary{}, fmt.Errorf("back up: %w", err)
	}
	return summary, nil
}

func write(ctx context.Context, client *mongo.Client, prefix string, w io.Writer) (Summary, error) {
	snap, err := takeSnapshot(ctx, client, prefix)
	if err != nil {
		return Summary{}, err
	}
	defer snap.session.EndSession(ctx)
	frames, err := newFrameWriter(w)
	if err != nil {
		return Summary{}, err
	}
	if err := frames.encode(headerFrame, snap.header); err != nil {
		return Summary{}, err
	}
	summary := Summary{TakenAt: snap.header.TakenAt, Collections: len(snap.collections)}
	for _, c := range snap.collections {
		if err := frames.encode(collectionFrame, c); err != nil {
			return Summary{}, err
		}
		count, err := writeDocuments(mongo.NewSessionContext(ctx, snap.session), c.in(client, prefix), frames)
		if err != nil {
			return Summary{}, fmt.Errorf("%s.%s: %w", c.Database, c.Name, err)
		}
		summary.Documents += count
	}
	return summary, frames.finish()
}

func writeDocuments(ctx context.Context, coll *mongo.Collection, frames *frameWriter) (count int64, err error) {
	cursor, err := coll.Find(ctx, bson.D{})
	if err != nil {
		return 0, err
	}
	defer cursor.Close(ctx)
	for ; cursor.Next(ctx); count++ {
		if err := frames.write(documentFrame, cursor.Current); err != nil {
			return 0, err
		}
	}
	return count, cursor.Err()
}

// snapshot is a session that reads one instant, and what existed then.
type snapshot struct {
	session     *mongo.Session
	header      header
	collections []collection
}

// takeSnapshot lists the collections on both sides of the instant, because
// MongoDB cannot list them as of it, and tries again if they changed.
func takeSnapshot(ctx context.Context, client *mongo.Client, prefix string) (*snapshot, error) {
	// A server that has just started has no snapshot yet. An ordinary majority read waits for its first.
	if _, err := readFormat(ctx, client, prefix); err != nil {
		return nil, err
	}
	before, err := listCollections(ctx, client, prefix)
	if err != nil {
		return nil, err
	}
	for range maxSnapshotTries {
		snap := &snapshot{header: header{Version: archiveVersion, TakenAt: time.Now().Truncate(time.Second).UTC()}}
		if snap.session, err = client.StartSession(options.Session().SetSnapshot(true)); err != nil {
			return nil, err
		}
		// The session's first read fixes its instant.
		snap.header.Format, err = readFormat(mongo.NewSessionContext(ctx, snap.session), client, prefix)
		if err == nil {
			snap.collections, err = listCollections(ctx, client, prefix)
		}
		if err == nil && slices.EqualFunc(before, snap.collections, sameCollection) {
			return snap, nil
		}
		snap.session.EndSession(ctx)
		if err != nil {
			return nil, err
		}
		before = snap.collections
	}
	return nil, errors.New("collections are being created or dropped all the time: try again after the rollover")
}

func readFormat(ctx context.Context, client *mongo.Client, prefix string) (format database.Format, err error) {
	err = database.FormatCollection(client, prefix).FindOne(ctx, bson.D{}).Decode(&format)
	if errors.Is(err, mongo.ErrNoDocuments) {
		return format, fmt.Errorf("there is no railpool data under the prefix %q", prefix)
	}
	return format, errors.Join(err, format.Check())
}
