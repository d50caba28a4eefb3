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
	"railpool/internal/kit/clock"
	"railpool/internal/office/dispatch"
	"railpool/internal/office/upkeep"
	"railpool/internal/store/journal"
	"railpool/orderpool"
	"railpool/remainpool"
	"railpool/seatpool"
)

// Settings are the keys under rollover.
type Settings struct {
	Schedule   string        `mapstructure:"schedule"`
	Retention  time.Duration `mapstructure:"retention"` // of archived orders and tickets
	Dictionary Source        `mapstructure:"dictionary"`
}

// DefaultSettings runs the job at five past midnight and keeps archives for half a year.
func DefaultSettings() Settings {
	return Settings{Schedule: "5 0 * * *", Retention: 180 * 24 * time.Hour, Dictionary: Source{Columns: []string{}, Modes: []string{}}}
}

// Parts is what the job works with.
type Parts struct {
	Dictionaries *dictionary.Store
	Seats        *seatpool.Pool
	Remaining    *remainpool.Pool
	Orders       *orderpool.Pool
	Journal      *journal.Journal
	Dispatch     *dispatch.Desk
	Upkeep       *upkeep.Desk
	Clock        clock.Clock
	SaleDays     int
	Lanes        int // the pipeline's
}

// Job is the nightly job of one railway.
type Job struct {
	parts     Parts
	state     *mongo.Collection
	settings  Settings
	wake      chan struct{}
	importDue atomic.Bool
	firstRun  chan struct{}
}

// New returns the job, which keeps its state in PREFIX_rollover.
func New(client *mongo.Client, prefix string, settings Settings, parts Parts) *Job {
	state := client.Database(prefix + "_rollover").Collection("job")
	return &Job{parts: parts, state: state, settings: settings, wake: make(chan struct{}, 1), firstRun: make(chan struct{})}
}

// Result is what one run of the job did.
type Result struct {
	Started     time.Time `bson:"started"`
	Finished    time.Time `bson:"finished"`
	Dictionary  int       `bson:"dictionary"`
	Runs        Changes   `bson:"runs"`
	Archived    int       `bson:"archived"` // orders
	Erased      int       `bson:"erased"`   // archived orders past their retention
	Retired     int       `bson:"retired"`  // days
	Error       string    `bson:"error,omitempty"`
	SourceError string    `bson:"pickup_error,omitempty"` // why the configured timetable was refused when last tried
}

var (
	lastSuccess = promauto.NewGauge(prometheus.GaugeOpts{
		Name: "railpool_rollover_last_success_seconds", Help: "When the job last finished on this node, as a Unix time.",
	})
	failures = promauto.NewCounter(prometheus.CounterOpts{
		Name: "railpool_rollover_failures_total", Help: "Runs of the job that failed.",
	})
	sourceFailed = promauto.NewGauge(prometheus.GaugeOpts{
		Name: "railpool_rollover_dictionary_failed", Help: "1 if the configured timetable was refused when last tried.",
	})
	runsLeft = promauto.NewGauge(prometheus.GaugeOpts{
		Name: "railpool_rollover_runs_left", Help: "Runs still to open on the day that is being opened.",
	})
)

// Run does the job now, once no other process is doing it. With withSource it first
// imports the configured timetable; if that is bad, the last good one goes on selling.
// report, which may be nil, is told of progress.
func (j *Job) Run(ctx context.Context, withSource bool, report func(Progress)) (Result, error) {
	lease, err := j.takeLease(ctx, report)
	if err != nil {
		return Result{}, err
	}
	result := Result{Started: j.parts.Clock()}
	switch {
	case j.settings.Dictionary.Path == "":
	case withSource:
		result.SourceError = j.importSource(ctx)
	case lease.last != nil:
		result.SourceError = lease.last.SourceError
	}
	if err = j.openWindow(ctx, lease, &result); err == nil {
		err = j.retire(ctx, lease, &result)
	}
	if result.Finished = j.parts.Clock(); err != nil {
		failures.Inc()
		result.Error = err.Error()
	} else {
		lastSuccess.SetToCurrentTime()
	}
	lease.end(result)
	return result, err
}
