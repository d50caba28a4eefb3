// Command bench puts the same seeded loads on railpool and on a PostgreSQL
// baseline, from outside, and prints a table. README.md says how to use it.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"railpool/bench/rig"
	"railpool/bench/timetable"
	"railpool/dictionary"
	"railpool/dictionary/source"
)

const zoneName = "Asia/Shanghai"

// bench is what all loads of one invocation share.
type bench struct {
	options
	work        string // the scratch directory
	whole       *dictionary.Dictionary
	railpool    rig.Railpool
	baseline    *baselineSetup // nil until it is needed
	stages      map[string]*stage
	searchBytes int // the mean size of the first product's answers to a search
	report      report
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) error {
	o, err := parseOptions(args)
	if err != nil {
		return err
	}
	if o.mode == "generate" {
		return timetable.Generate(o.output, o.scale, o.seed)
	}
	// Threads that look for work would take time from the product.
	runtime.GOMAXPROCS(max(1, runtime.NumCPU()/2))

	b := &bench{options: o, stages: map[string]*stage{}}
	if b.work, err = os.MkdirTemp(o.scratch, "railpool-bench-"); err != nil {
		return err
	}
	if o.keep {
		slog.Info("keeping data and logs", "in", b.work)
	} else {
		defer os.RemoveAll(b.work)
	}
	if err := b.readTimetable(); err != nil {
		return err
	}
	if o.mode != "" || o.only == "all" || strings.Contains(o.only, railpool) {
		if err := b.setUpRailpool(ctx); err != nil {
			return err
		}
	}
	switch o.mode {
	case "national":
		err = b.national(ctx)
	case "soak":
		err = b.soak(ctx)
	default:
		err = b.compare(ctx)
	}
	b.report.print(os.Stdout)
	return errors.Join(err, b.report.badAnswers())
}

func (b *bench) setUpRailpool(ctx context.Context) error {
	binary, err := rig.Build(ctx, "cmd/railpool", b.work)
	if err != nil {
		return err
	}
	b.railpool = rig.Railpool{Binary: binary, Dir: b.work, Settings: rig.Settings{
		"mongo.uri": "", "rate_limit.enabled": "false", "timezone": zoneName,
	}}
	_, err = b.railpool.Run(ctx, "setup")
	return err
}

func (b *bench) readTimetable() (err error) {
	if b.dictionary == "" {
		b.dictionary = filepath.Join(b.work, "generated")
		if err := timetable.Generate(b.dictionary, b.scale, b.seed); err != nil {
			return err
		}
	}
	b.whole, err = readFolder(b.dictionary)
	return err
}

func readFolder(path string) (*dictionary.Dictionary, error) {
	zone, err := dictionary.LoadZone(zoneName)
	if err != nil {
		return nil, err
	}
	d, _, err := source.Read(path, source.Options{Zone: zone})
	if err != nil {
		return nil, err
	}
	return d, d.Sellable()
}
