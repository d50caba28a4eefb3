package audit

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
)

// The collections, each after its database's name without the prefix.
const (
	runsCollection       = "seatpool.runs"
	calendarCollection   = "seatpool.calendar"
	seatsCollections     = "seatpool.seats_" // and a start date
	remainingCollection  = "remainpool.remaining"
	liveOrders           = "orderpool.orders"
	archivedOrders       = "orderpool.archive"
	buyersCollection     = "orderpool.buyers"
	addressesCollection  = "orderpool.addresses"
	shiftsCollection     = "orderpool.shifts"
	waitingCollection    = "orderpool.waiting"
	ledgerCollection     = "orderpool.ledger"
	turnoverCollection   = "orderpool.turnover"
	agenciesCollection   = "orderpool.agencies"
	promotionsCollection = "orderpool.promotions"
	creditsCollection    = "orderpool.credits"
	receiptsCollection   = "orderpool.receiptbook"
	countersCollection   = "orderpool.counters"
	liveTickets          = "pickuppool.tickets"
	archivedTickets      = "pickuppool.archive"
	journeysCollection   = "traveller.journeys"
	tasksCollection      = "outbox.tasks"
)

// orderCollections has the live orders first, so that a read misses none on its way to the archive.
var orderCollections = []string{liveOrders, archivedOrders}

type store struct {
	client *mongo.Client
	prefix string
}

func (s store) collection(name string) *mongo.Collection {
	db, name, _ := strings.Cut(name, ".")
	return s.client.Database(s.prefix + "_" + db).Collection(name)
}

// view reads the databases, in a snapshot if its context has one.
type view struct {
	store
	ctx     context.Context
	retired string // the last start date that is gone or going, as 20270320
}

func (s store) view(ctx context.Context) (*view, error) {
	v := &view{store: s, ctx: ctx}
	return v, v.each(calendarCollection, bson.M{"_id": "retired"}, func(doc document) {
		v.retired = strings.ReplaceAll(doc.get("through").text(), "-", "")
	})
}

// each visits the documents that match. A document is valid only during its visit.
func (v *view) each(collection string, filter bson.M, visit func(document), opts ...options.Lister[options.FindOptions]) error {
	// Small enough that a batch of seats stays in the processor's cache.
	const batch = 8192
	cursor, err := v.collection(collection).Find(v.ctx, filter, append(opts, options.Find().SetBatchSize(batch))...)
	if err == nil {
		defer cursor.Close(v.ctx)
		for cursor.Next(v.ctx) {
			visit(document(cursor.Current))
		}
		err = cursor.Err()
	}
	if err != nil {
		return fmt.Errorf("read %s: %w", collection, err)
	}
	return nil
}

func among(field string, values []string) bson.M { return bson.M{field: bson.M{"$in": values}} }

// under selects the texts that start with a prefix and a hyphen.
func under(field, prefix string) bson.M {
	return bson.M{field: bson.M{"$gt": prefix + "-", "$lt": prefix + "."}}
}

// inSnapshot calls read with the databases as they were at one moment, again if that moment is lost.
func (s store) inSnapshot(ctx context.Context, read func(*view) error) (err error) {
	for range 3 {
		err = s.client.UseSessionWithOptions(ctx, options.Session().SetSnapshot(true), func(inside context.Context) error {
			v, err := s.view(inside)
			if err != nil {
				return err
			}
			if err := read(v); err != nil {
				return err
			}
			// MongoDB may fail a snapshot read of a collection that has been dropped since.
			now, err := s.view(ctx)
			if err == nil && now.retired != v.retired {
				return errRetired
			}
			return err
		})
		if !overtaken(err) {
			break
		}
	}
	return err
}

var errRetired = errors.New("a day was retired meanwhile")

// overtaken reports whether a read failed only because the databases moved on.
func overtaken(err error) bool {
	const namespaceNotFound, cursorNotFound, queryPlanKilled, snapshotTooOld, snapshotUnavailable, staleChunkHistory = 26, 43, 175, 239, 246, 250
	failure, ok := errors.AsType[mongo.ServerError](err)
	return errors.Is(err, errRetired) || ok && slices.ContainsFunc(
		[]int{namespaceNotFound, cursorNotFound, queryPlanKilled, snapshotTooOld, snapshotUnavailable, staleChunkHistory}, failure.HasErrorCode)
}
