package commit

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

var (
	queued = promauto.NewGauge(prometheus.GaugeOpts{
		Name: "railpool_commit_queue_depth", Help: "Jobs waiting for a lane.",
	})
	batchSize = promauto.NewHistogram(prometheus.HistogramOpts{
		Name: "railpool_commit_batch_jobs", Help: "Jobs in a committed batch.", Buckets: prometheus.ExponentialBuckets(1, 2, 10),
	})
	batchSeconds = promauto.NewHistogram(prometheus.HistogramOpts{
		Name: "railpool_commit_batch_seconds", Help: "Time to load, decide, write and commit a batch.", Buckets: prometheus.ExponentialBuckets(0.001, 2, 12),
	})
	retries = promauto.NewCounterVec(prometheus.CounterOpts{
		Name: "railpool_commit_retries_total", Help: "Attempts that did not commit, by cause.",
	}, []string{"cause"})
)

var misses = promauto.NewCounterVec(prometheus.CounterOpts{
	Name: "railpool_commit_misses_total", Help: "Documents that a job read on their own, because it had not asked for them with its batch.",
}, []string{"collection"})
