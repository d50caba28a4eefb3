package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"golang.org/x/sync/errgroup"

	"railpool/internal/store/database"
)

const (
	batchBytes     = 4 << 20
	insertsAtOnce  = 3
	cleanUpTimeout = 5 * time.Minute
)

// Restore fills a prefix that has no databases, and so must not have been
// stamped, from a backup of any prefix. A failure removes what was restored.
// Until the checksum has matched, database.Stamp refuses the prefix, so not
// even a restore that is killed leaves part of a system on sale.
func Restore(ctx context.Context, client *mongo.Client, prefix string, r io.Reader) (Summary, error) {
	summary, err := restore(ctx, client, prefix, r)
	if err != nil {
		return Summary{}, fmt.Errorf("restore: %w", err)
	}
	return summary, nil
}

func restore(ctx context.Context, client *mongo.Client, prefix string, r io.Reader) (Summary, error) {
	frames, err := newFrameReader(r)
	if err != nil {
		return Summary{}, err
	}
	defer frames.zstd.Close()
	head, err := readHeader(frames)
	if err != nil {
		return Summary{}, err
	}
	if err := claim(ctx, client, prefix); err != nil {
		return Summary{}, err
	}
	l := loader{client: client, prefix: prefix, summary: Summary{TakenAt: head.TakenAt}}
	l.inserts.SetLimit(insertsAtOnce)
	if err := l.load(ctx, frames); err != nil {
		return Summary{}, errors.Join(cmp.Or(l.inserts.Wait(), err), discard(ctx, client, prefix))
	}
	return l.summary, database.EndRestore(ctx, client, prefix, head.Format)
}

func readHeader(frames *frameReader) (head header, err error) {
	kind, document, err := frames.next()
	switch {
	case err != nil:
		return head, err
	case kind != headerFrame || bson.Unmarshal(document, &head) != nil || head.Version < 1:
		return head, damaged(errors.New("it has no header"))
	case head.Version > archiveVersion:
		return head, fmt.Errorf("the backup has version %d and this railpool reads only version %d: use a newer railpool", head.Version, archiveVersion)
	}
	return head, head.Format.Check()
}

func claim(ctx context.Context, client *mongo.Client, prefix string) error {
	names, err := database.Names(ctx, client, prefix)
	if err != nil {
		return err
	}
	if len(names) == 0 {
		if err := database.BeginRestore(ctx, client, prefix); !mongo.IsDuplicateKeyError(err) {
			return err
		}
	}
	return fmt.Errorf("the prefix %q already has data, which a restore never replaces: use a new data_dir or mongo.prefix", prefix)
}

// discard drops the mark of the unfinished restore last.
func discard(ctx context.Context, client *mongo.Client, prefix string) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanUpTimeout)
	defer cancel()
	marked := database.FormatCollection(client, prefix).Database()
	names, err := database.Names(ctx, client, prefix)
	for _, name := range names {
		if name != marked.Name() {
			err = errors.Join(err, client.Database(name).Drop(ctx))
		}
	}
	if err != nil {
		return fmt.Errorf("remove what was restored: %w", err)
	}
	return marked.Drop(ctx)
}

type loader struct {
	client  *mongo.Client
	prefix  string
	summary Summary

	current *collection
	batch   []bson.Raw
	bytes   int
	inserts errgroup.Group
}

func (l *loader) load(ctx context.Context, frames *frameReader) error {
	for {
		kind, document, err := frames.next()
		switch {
		case err != nil:
		case kind == trailerFrame:
			return l.finishCollection(ctx)
		case kind == collectionFrame:
			err = l.startCollection(ctx, document)
		case kind == documentFrame && l.current != nil:
			l.batch = append(l.batch, document)
			if l.bytes += len(document); l.bytes >= batchBytes {
				l.flush(ctx)
			}
		default:
			err = damaged(errors.New("a frame is out of place"))
		}
		if err != nil {
			return err
		}
	}
}

func (l *loader) startCollection(ctx context.Context, document bson.Raw) error {
	if err := l.finishCollection(ctx); err != nil {
		return err
	}
	l.current = &collection{}
	if err := bson.Unmarshal(document, l.current); err != nil {
		return damaged(err)
	}
	l.summary.Collections++
	return l.current.create(ctx, l.client, l.prefix)
}

// finishCollection builds the indexes after the documents, which is quicker.
func (l *loader) finishCollection(ctx context.Context) error {
	if l.current == nil {
		return nil
	}
	l.flush(ctx)
	if err := l.inserts.Wait(); err != nil {
		return err
	}
	return l.current.createIndexes(ctx, l.client, l.prefix)
}

func (l *loader) flush(ctx context.Context) {
	coll, batch := l.current.in(l.client, l.prefix), l.batch
	if len(batch) == 0 {
		return
	}
	l.inserts.Go(func() error {
		if _, err := coll.InsertMany(ctx, batch); err != nil {
			return fmt.Errorf("%s.%s: %w", coll.Database().Name(), coll.Name(), err)
		}
		return nil
	})
	l.summary.Documents += int64(len(batch))
	l.batch, l.bytes = make([]bson.Raw, 0, len(batch)), 0
}
