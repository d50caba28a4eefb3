// Package rollover is the nightly job. Whenever it runs, on however many
// nodes, it converges on the window that the clock calls for: it opens days
// from the newest dictionary, nearest first, and archives and retires those
// that are over.
package rollover

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/dictionary"
	"railpool/internal/booking"
)

// Settings are the keys under rollover.
type Settings struct {
	Schedule   string        `mapstructure:"schedule"`
	Retention  time.Duration `mapstructure:"retention"` // of archived orders and tickets
	Dictionary Pickup        `mapstructure:"dictionary"`
}

// DefaultSettings runs the job at five past midnight and keeps archives for half a year.
func DefaultSettings() Settings {
	return Settings{Schedule: "5 0 * * *", Retention: 180 * 24 * time.Hour}
}

// Job is the nightly job of one railway.
type Job struct {
	office       *booking.Office
	dictionaries *dictionary.Store
	state        *mongo.Collection
	settings     Settings
	lanes        int

	wake      chan struct{}
	pickUpDue atomic.Bool
	firstRun  chan struct{}
}

// New returns the job, which keeps its state in PREFIX_rollover. lanes is the pipeline's.
func New(client *mongo.Client, prefix string, office *booking.Office, dictionaries *dictionary.Store, settings Settings, lanes int) *Job {
	return &Job{
		office: office, dictionaries: dictionaries, state: client.Database(prefix + "_rollover").Collection("job"),
		settings: settings, lanes: lanes, wake: make(chan struct{}, 1), firstRun: make(chan struct{}),
	}
}

// Result is what one run of the job did.
type Result struct {
	Started     time.Time `bson:"started"    json:"started"`
	Finished    time.Time `bson:"finished"   json:"finished"`
	Dictionary  int       `bson:"dictionary" json:"dictionary"`
	Runs        Changes   `bson:"runs"       json:"runs"`
	Archived    int       `bson:"archived"   json:"archived" doc:"Orders"`
	Erased      int       `bson:"erased"     json:"erased" doc:"Archived orders past their retention"`
	Retired     int       `bson:"retired"    json:"retired" doc:"Days"`
	Error       string    `bson:"error,omitempty" json:"error,omitempty"`
	PickupError string    `bson:"pickup_error,omitempty" json:"pickup_error,omitempty" doc:"Why the configured timetable was refused when last tried"`
}

var (
	lastSuccess = promauto.NewGauge(prometheus.GaugeOpts{
		Name: "railpool_rollover_last_success_seconds", Help: "When the job last finished on this node, as a Unix time.",
	})
	failures = promauto.NewCounter(prometheus.CounterOpts{
		Name: "railpool_rollover_failures_total", Help: "Runs of the job that failed.",
	})
	pickupFailed = promauto.NewGauge(prometheus.GaugeOpts{
		Name: "railpool_rollover_dictionary_failed", Help: "1 if the configured timetable was refused when last tried.",
	})
	runsLeft = promauto.NewGauge(prometheus.GaugeOpts{
		Name: "railpool_rollover_runs_left", Help: "Runs still to open on the day that is being opened.",
	})
)

// Run does the job now, once no other process is doing it. With pickUp it first
// imports the configured timetable; if that is bad, the last good one goes on selling.
// report, which may be nil, is told of progress.
func (j *Job) Run(ctx context.Context, pickUp bool, report func(Progress)) (Result, error) {
	turn, err := j.takeTurn(ctx, report)
	if err != nil {
		return Result{}, err
	}
	result := Result{Started: j.office.Clock()}
	switch {
	case j.settings.Dictionary.Path == "":
	case pickUp:
		result.PickupError = j.pickUp(ctx)
	case turn.last != nil:
		result.PickupError = turn.last.PickupError
	}
	if err = j.openWindow(ctx, turn, &result); err == nil {
		err = j.retire(ctx, turn, &result)
	}
	if result.Finished = j.office.Clock(); err != nil {
		failures.Inc()
		result.Error = err.Error()
	} else {
		lastSuccess.SetToCurrentTime()
	}
	turn.end(result)
	return result, err
}
