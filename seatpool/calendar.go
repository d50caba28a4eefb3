package seatpool

import (
	"context"
	"errors"
	"strings"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/dictionary"
	"railpool/internal/store/database"
)

// The calendar collection has a document for each start date that has been
// opened, and this one, which holds the last date to be retired.
const retiredID = "retired"

// Day is how far a start date has been opened.
type Day struct {
	Dictionary int  `bson:"dictionary"` // the version that all its runs were aligned with; 0 until they have been
	Extra      bool `bson:"extra"`      // an operator opened it ahead of the sale window
}

// Days returns the start dates that are open or being opened.
func (p *Pool) Days(ctx context.Context) (map[dictionary.Date]Day, error) {
	docs, err := database.All[struct {
		Date string `bson:"_id"`
		Day  `bson:",inline"`
	}](ctx, p.calendar, bson.M{"_id": bson.M{"$lt": retiredID}})
	if err != nil {
		return nil, err
	}
	days := map[dictionary.Date]Day{}
	for _, doc := range docs {
		date, err := dictionary.ParseDate(doc.Date)
		if err != nil {
			return nil, err
		}
		days[date] = doc.Day
	}
	return days, nil
}

// PrepareDay creates a start date's collection of seats, which a transaction cannot do.
func (p *Pool) PrepareDay(ctx context.Context, start dictionary.Date) error {
	if err := p.MarkDay(ctx, start, Day{}); err != nil {
		return err
	}
	return database.Ensure(ctx, p.seats(start), inIDOrder)
}

// MarkDay records progress on a start date. Progress never goes back.
func (p *Pool) MarkDay(ctx context.Context, start dictionary.Date, day Day) error {
	_, err := p.calendar.UpdateByID(ctx, start.String(), bson.M{"$max": day}, options.UpdateOne().SetUpsert(true))
	return err
}

// RealignDays has the next rollover compare every open run with the newest dictionary again.
func (p *Pool) RealignDays(ctx context.Context) error {
	_, err := p.calendar.UpdateMany(ctx, bson.M{"dictionary": bson.M{"$gt": 1}}, bson.M{"$set": bson.M{"dictionary": 1}})
	return err
}

// RetiredThrough returns the last start date to have been retired, or zero.
func (p *Pool) RetiredThrough(ctx context.Context) (dictionary.Date, error) {
	var doc struct{ Through string }
	err := p.calendar.FindOne(ctx, bson.M{"_id": retiredID}).Decode(&doc)
	if errors.Is(err, mongo.ErrNoDocuments) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	return dictionary.ParseDate(doc.Through)
}

// Retire removes all runs that start on or before a date. The date is recorded
// first, so that no late job reopens it, and a repeat finishes an interrupted call.
func (p *Pool) Retire(ctx context.Context, through dictionary.Date) error {
	_, err := p.calendar.UpdateByID(ctx, retiredID, bson.M{"$max": bson.M{"through": through.String()}}, options.UpdateOne().SetUpsert(true))
	if err != nil {
		return err
	}
	if _, err := p.runs.Live.DeleteMany(ctx, bson.M{"_id": bson.M{"$lt": (through + 1).Compact()}}); err != nil {
		return err
	}
	names, err := p.db.ListCollectionNames(ctx, bson.M{})
	if err != nil {
		return err
	}
	for _, name := range names {
		if date, ok := strings.CutPrefix(name, seatsPrefix); ok && date <= through.Compact() {
			if err := p.db.Collection(name).Drop(ctx); err != nil {
				return err
			}
		}
	}
	_, err = p.calendar.DeleteMany(ctx, bson.M{"_id": bson.M{"$lte": through.String()}})
	return err
}
