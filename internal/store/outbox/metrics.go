package outbox

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
)

var backlogMetric = prometheus.NewDesc("railpool_outbox_tasks",
	"Tasks of all nodes that are not yet done (waiting), and those of them that are due or stuck.", []string{"kind", "state"}, nil)

// collector counts the backlog when it is scraped, so it costs nothing otherwise.
type collector struct{ box *Outbox }

func (collector) Describe(out chan<- *prometheus.Desc) { out <- backlogMetric }

func (c collector) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), storeTimeout)
	defer cancel()
	// An error would fail the whole scrape, and the other metrics matter most when the database is away.
	backlog, _ := c.box.Backlog(ctx)
	for kind, count := range backlog {
		for state, n := range map[string]int64{"waiting": count.Waiting, "due": count.Due, "stuck": count.Stuck} {
			out <- prometheus.MustNewConstMetric(backlogMetric, prometheus.GaugeValue, float64(n), kind, state)
		}
	}
}
