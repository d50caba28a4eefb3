package backup

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/internal/store/database"
)

var databaseWord = regexp.MustCompile(`^[^_]+$`)

// collection is what it takes to create a collection again, under any prefix.
type collection struct {
	Database string   `bson:"database"` // what follows PREFIX_
	Name     string   `bson:"name"`
	Options  bson.D   `bson:"options"`
	Indexes  []bson.D `bson:"indexes"`

	uuid *bson.Binary // changes if it is dropped and made again
}

func (c collection) in(client *mongo.Client, prefix string) *mongo.Collection {
	return client.Database(prefix + "_" + c.Database).Collection(c.Name)
}

func sameCollection(a, b collection) bool {
	return a.Database == b.Database && a.Name == b.Name && a.uuid.Equal(*b.uuid)
}

// listCollections leaves out the format's, which the header stands for.
func listCollections(ctx context.Context, client *mongo.Client, prefix string) ([]collection, error) {
	names, err := database.Names(ctx, client, prefix)
	if err != nil {
		return nil, err
	}
	format := database.FormatCollection(client, prefix)
	ordinary := bson.M{"type": "collection", "name": bson.M{"$not": bson.Regex{Pattern: `^system\.`}}}
	var all []collection
	for _, name := range names {
		specs, err := client.Database(name).ListCollectionSpecifications(ctx, ordinary)
		if err != nil {
			return nil, err
		}
		for _, spec := range specs {
			if name == format.Database().Name() && spec.Name == format.Name() {
				continue
			}
			c := collection{Database: strings.TrimPrefix(name, prefix+"_"), Name: spec.Name, uuid: spec.UUID}
			if err := bson.Unmarshal(spec.Options, &c.Options); err != nil {
				return nil, err
			}
			if c.Indexes, err = listIndexes(ctx, c.in(client, prefix)); err != nil {
				return nil, err
			}
			all = append(all, c)
		}
	}
	slices.SortFunc(all, func(a, b collection) int {
		return cmp.Or(cmp.Compare(a.Database, b.Database), cmp.Compare(a.Name, b.Name))
	})
	return all, nil
}

// listIndexes leaves out the index on _id, which comes with the collection.
func listIndexes(ctx context.Context, coll *mongo.Collection) ([]bson.D, error) {
	cursor, err := coll.Indexes().List(ctx)
	if err != nil {
		return nil, err
	}
	var indexes []bson.D
	err = cursor.All(ctx, &indexes)
	return slices.DeleteFunc(indexes, func(index bson.D) bool {
		return slices.ContainsFunc(index, func(e bson.E) bool { return e.Key == "clustered" || e.Key == "name" && e.Value == "_id_" })
	}), err
}

func (c collection) create(ctx context.Context, client *mongo.Client, prefix string) error {
	if !databaseWord.MatchString(c.Database) {
		return damaged(fmt.Errorf("the database %q would belong to another prefix", c.Database))
	}
	return database.Create(ctx, c.in(client, prefix), c.Options)
}

func (c collection) createIndexes(ctx context.Context, client *mongo.Client, prefix string) error {
	if len(c.Indexes) == 0 {
		return nil
	}
	return runDurably(ctx, c.in(client, prefix).Database(), bson.D{{Key: "createIndexes", Value: c.Name}, {Key: "indexes", Value: c.Indexes}})
}

// runDurably adds the write concern that the driver leaves off a bare command.
func runDurably(ctx context.Context, db *mongo.Database, command bson.D) error {
	return db.RunCommand(ctx, append(command, bson.E{Key: "writeConcern", Value: bson.M{"w": "majority", "j": true}})).Err()
}
