// Package tour calls each of railpool's endpoints and commands, one at a time,
// and notes how long it took and how much the database read for it.
package tour

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/bench/rig"
	"railpool/dictionary"
)

// Each round uses up a train, as it ends by cancelling it.
const (
	requestRounds = 7
	commandRounds = 3
	// Trains is how many a tour needs.
	Trains = requestRounds + commandRounds
)

// Site is a serving railway with a logo and the sandbox gateway, and with its gates open for Date.
type Site struct {
	Address   string              // host:port
	Program   func() rig.Railpool // as it is to be run now
	Mongo     *mongo.Client
	Timetable string // the path that was imported
	Window    string // a key that has made the railway's sales
	Today     dictionary.Date
	Date      dictionary.Date // on which the trains are on sale
	Trains    []*dictionary.Train
	Long      bool // also run the commands that read everything
}

// Stop is the medians of one endpoint or command.
type Stop struct {
	Name  string
	Time  time.Duration
	Reads int64 // index keys and documents
	Bytes int   // of its answer
}

// tourist stops doing anything at its first error.
type tourist struct {
	Site
	ctx           context.Context
	administrator string // a session's token
	operations    map[string]operation
	visits        map[string][]Stop
	order         []string
	err           error
}

// Take makes a tour. It fails unless it has called every operation in the node's OpenAPI document.
func Take(ctx context.Context, site Site) ([]Stop, error) {
	t := &tourist{Site: site, ctx: ctx, visits: map[string][]Stop{}}
	t.readOperations()
	t.administrator = t.signInAdministrator()
	t.boardings(site.Trains[:Trains])
	for _, train := range site.Trains[:requestRounds] {
		t.requests(train)
	}
	for _, train := range site.Trains[requestRounds:Trains] {
		t.commands(train)
	}
	if site.Long {
		t.longCommands()
	}
	if t.err != nil {
		return nil, t.err
	}
	for id, op := range t.operations {
		if !op.called {
			t.err = errors.Join(t.err, fmt.Errorf("the tour leaves out %s", id))
		}
	}
	stops := make([]Stop, len(t.order))
	for i, name := range t.order {
		visits := t.visits[name]
		stops[i] = Stop{
			name, median(visits, func(s Stop) time.Duration { return s.Time }),
			median(visits, func(s Stop) int64 { return s.Reads }), median(visits, func(s Stop) int { return s.Bytes }),
		}
	}
	return stops, t.err
}

func median[T ~int | ~int64](visits []Stop, figure func(Stop) T) T {
	values := make([]T, len(visits))
	for i, visit := range visits {
		values[i] = figure(visit)
	}
	slices.Sort(values)
	return values[len(values)/2]
}

// visit measures some work, and returns its answer.
func (t *tourist) visit(name string, work func() ([]byte, error)) []byte {
	if t.err != nil {
		return nil
	}
	before, began := t.reads(), time.Now()
	answer, err := work()
	took := time.Since(began)
	if err != nil {
		t.err = fmt.Errorf("%s: %w", name, err)
	}
	if t.visits[name] == nil {
		t.order = append(t.order, name)
	}
	t.visits[name] = append(t.visits[name], Stop{name, took, t.reads() - before, len(answer)})
	return answer
}

func (t *tourist) reads() int64 {
	status, err := t.Mongo.Database("admin").RunCommand(t.ctx, bson.M{"serverStatus": 1}).Raw()
	if err != nil {
		t.err = errors.Join(t.err, err)
		return 0
	}
	return status.Lookup("metrics", "queryExecutor", "scanned").AsInt64() + status.Lookup("metrics", "queryExecutor", "scannedObjects").AsInt64()
}
