package main

import (
	"bytes"
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/bench/rig"
	"railpool/dictionary"
	"railpool/internal/app"
	"railpool/internal/app/config"
)

const startPatience = 5 * time.Minute

// node is railpool on one data directory, with a clock that runs on across its processes.
type node struct {
	railpool rig.Railpool
	zone     *time.Location
	offset   time.Duration // from the real time to its clock
	server   *rig.Node     // nil unless it is serving
	metrics  string        // host:port
}

func (b *bench) newNode(data string, today dictionary.Date, timeOfDay time.Duration, settings rig.Settings) *node {
	zone, _ := dictionary.LoadZone(zoneName) // readTimetable has loaded it
	n := &node{railpool: b.railpool.With(settings).With(rig.Settings{"data_dir": data}), zone: zone}
	n.setClock(today, timeOfDay)
	return n
}

// setClock and set hold for processes that start later.
func (n *node) setClock(today dictionary.Date, timeOfDay time.Duration) {
	n.offset = time.Until(today.At(timeOfDay, n.zone))
}

func (n *node) set(key string, value any) {
	n.railpool = n.railpool.With(rig.Settings{key: fmt.Sprint(value)})
}

func (n *node) now() rig.Railpool {
	return n.railpool.With(rig.Settings{"clock": time.Now().Add(n.offset).Format(time.RFC3339)})
}

func (n *node) run(ctx context.Context, args ...string) error {
	_, err := n.now().Run(ctx, args...)
	return err
}

// install puts a timetable on sale and returns a window's key.
func (n *node) install(ctx context.Context, folder string) (string, error) {
	if err := n.run(ctx, "dictionary", "import", folder); err != nil {
		return "", err
	}
	if err := n.run(ctx, "rollover"); err != nil {
		return "", err
	}
	return n.addKey(ctx)
}

func (n *node) addKey(ctx context.Context) (string, error) {
	return n.now().AddKey(ctx, "window", "bench-"+strconv.FormatInt(time.Now().Unix(), 10))
}

func (n *node) start(ctx context.Context) (err error) {
	if n.metrics, err = rig.FreeAddress(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, startPatience)
	defer cancel()
	n.server, err = n.now().With(rig.Settings{"metrics.listen": n.metrics}).Serve(ctx)
	return err
}

func (n *node) stop() error {
	if n.server == nil {
		return nil
	}
	defer func() { n.server = nil }()
	return n.server.Stop()
}

// withMongo gives work a connection to the serving node's database.
func (n *node) withMongo(ctx context.Context, work func(*mongo.Client) error) error {
	c := config.Default()
	c.DataDir = n.railpool.Settings["data_dir"]
	db, err := app.Connect(ctx, &c)
	if err != nil {
		return err
	}
	defer db.Close()
	return work(db.Client)
}

// scrape returns each metric summed over its labels. A histogram gives NAME_sum and NAME_count.
func (n *node) scrape(ctx context.Context) (map[string]float64, error) {
	page, err := rig.Fetch(ctx, n.metrics, "/metrics")
	if err != nil {
		return nil, err
	}
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(bytes.NewReader(page))
	values := map[string]float64{}
	for name, family := range families {
		for _, metric := range family.GetMetric() {
			values[name] += metric.GetGauge().GetValue() + metric.GetCounter().GetValue()
			values[name+"_sum"] += metric.GetHistogram().GetSampleSum()
			values[name+"_count"] += float64(metric.GetHistogram().GetSampleCount())
		}
	}
	return values, err
}

// metric returns one metric, which must exist.
func (n *node) metric(ctx context.Context, name string) (float64, error) {
	values, err := n.scrape(ctx)
	value, ok := values[name]
	if err == nil && !ok {
		err = fmt.Errorf("railpool has no metric %s", name)
	}
	return value, err
}
