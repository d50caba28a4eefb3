// Package seatpool owns who occupies each seat. It keeps one document for
// each seat of each run, and one run document that indexes them. Every change
// to a seat also rewrites its run document, so two transactions that touch one
// run cannot both commit: that is why no seat is sold twice.
package seatpool

import (
	"context"
	"fmt"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
	"railpool/internal/store/commit"
	"railpool/internal/store/database"
)

// seatsPrefix and a start date name that date's collection of seats.
const seatsPrefix = "seats_"

// Pool is the seat pool's database.
type Pool struct {
	Refusals *Refusals

	loads        *mongo.Collection
	db           *mongo.Database
	runs         commit.Schema[inventory.Run]
	calendar     *mongo.Collection
	actions      *mongo.Collection
	quotas       commit.Schema[trainQuotas]
	prices       commit.Schema[priceList]
	dictionaries *dictionary.Store

	publish func(...*inventory.Run)
	doubt   chan struct{} // signals a commit that may have gone unpublished
}

// Open returns the pool in PREFIX_seatpool. publish is handed every run that
// this process commits, before the commit is answered, and those that Watch hears of.
func Open(client *mongo.Client, prefix string, dictionaries *dictionary.Store, publish func(...*inventory.Run)) *Pool {
	db := client.Database(prefix + "_seatpool")
	p := &Pool{
		db: db, calendar: db.Collection("calendar"), actions: db.Collection("actions"), dictionaries: dictionaries,
		loads: db.Collection("loads"), Refusals: &Refusals{stored: db.Collection("refusals"), counts: map[Refused]int{}},
		publish: publish, doubt: make(chan struct{}, 1),
	}
	p.runs = commit.Schema[inventory.Run]{Live: db.Collection("runs"), Decode: p.decodeRun, Encode: encodeRun}
	p.quotas = commit.Schema[trainQuotas]{Live: db.Collection("quotas")}
	p.prices = commit.Schema[priceList]{Live: db.Collection("prices")}
	return p
}

// Prepare creates the pool's collections. A node that only reads need not call it.
func (p *Pool) Prepare(ctx context.Context) error {
	return database.EnsureAll(ctx, map[*mongo.Collection]database.Layout{
		p.runs.Live: {Shard: database.RangeByID}, p.calendar: {}, p.quotas.Live: {}, p.actions: {Indexes: []mongo.IndexModel{database.Index("run", "version")}},
		p.prices.Live: {}, p.loads: {}, p.Refusals.stored: {Indexes: []mongo.IndexModel{database.Index("_id.run")}},
	})
}

// inIDOrder suits seats, which are read by range or one by one. Runs are read by
// $in, for which MongoDB scans a clustered collection from the least key to the greatest.
var inIDOrder = database.Layout{Clustered: true, SmallPages: true, Shard: database.RangeByID}

func (p *Pool) seats(start dictionary.Date) *mongo.Collection {
	return p.db.Collection(seatsPrefix + start.Compact())
}

// dictionary returns a stored version.
func (p *Pool) dictionary(version int) (*dictionary.Dictionary, error) {
	// The load is shared by all who wait for it, so it is no part of any one transaction, and has a time limit of its own.
	return p.dictionaries.Load(context.Background(), version)
}

// plan gives a run the train and currency of its dictionary version.
func (p *Pool) plan(run *inventory.Run) error {
	d, err := p.dictionary(run.Dictionary)
	if err != nil {
		return err
	}
	if run.Planned, run.Currency = d.Train(run.ID.Train(), run.Start), d.Currency; run.Planned == nil {
		return fmt.Errorf("dictionary version %d has no such train on that date", run.Dictionary)
	}
	if run.Newer != 0 {
		if d, err = p.dictionary(run.Newer); err != nil {
			return err
		}
		run.Newest = d.Train(run.ID.Train(), run.Start)
	}
	return run.Derive()
}

// withPrefix selects the documents whose _id starts with prefix and a hyphen.
func withPrefix(prefix string) bson.M {
	return bson.M{"_id": bson.M{"$gt": prefix + "-", "$lt": prefix + "."}}
}
