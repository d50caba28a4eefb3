package main

import (
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"railpool/dictionary"
)

type options struct {
	mode, output                       string
	dictionary, data, profile, scratch string
	loads, only                        string
	date                               dictionary.Date
	seed                               uint64
	scale, seconds, minutes            float64
	audit, keep                        bool

	runs, trains, pairs, crowd, pool, tickets, holds, flood, days, stored, rollovers int
}

const usage = `Usage:
  bench [flags]               compare railpool with the baseline
  bench national [flags]      put the whole timetable on sale
  bench soak [flags]          keep up the mixed load over several rollovers
  bench generate DIR [flags]  write an invented timetable
`

func parseOptions(args []string) (options, error) {
	var o options
	if len(args) > 0 && slices.Contains([]string{"national", "soak", "generate"}, args[0]) {
		o.mode, args = args[0], args[1:]
	}
	if o.mode == "generate" {
		if len(args) == 0 || strings.HasPrefix(args[0], "-") {
			return o, errors.New("generate needs a folder before its flags")
		}
		o.output, args = args[0], args[1:]
	}
	flags := o.flags()
	if err := flags.Parse(args); err != nil {
		return o, err
	}
	if flags.NArg() > 0 {
		return o, fmt.Errorf("unknown command %q\n%s", flags.Arg(0), usage)
	}
	var err error
	flags.Visit(func(f *flag.Flag) {
		switch value := f.Value.(flag.Getter).Get(); value.(type) {
		case int, float64:
			if text := fmt.Sprint(value); text == "0" || text[0] == '-' {
				err = fmt.Errorf("-%s must be positive", f.Name)
			}
		}
	})
	// The products run in other directories.
	for _, path := range []*string{&o.dictionary, &o.data, &o.scratch} {
		if *path != "" && err == nil {
			*path, err = filepath.Abs(*path)
		}
	}
	return o, err
}

func (o *options) flags() *flag.FlagSet {
	f := flag.NewFlagSet("bench", flag.ExitOnError)
	f.Usage = func() {
		fmt.Fprint(f.Output(), usage)
		f.PrintDefaults()
	}
	f.StringVar(&o.dictionary, "dictionary", "", "timetable to use instead of a generated one")
	f.Float64Var(&o.scale, "scale", 1, "size of the generated timetable; 1 is 11,000 trains")
	f.Uint64Var(&o.seed, "seed", 1, "seed of the timetable and the loads")
	f.TextVar(&o.date, "date", dictionary.DateOf(time.Date(2027, 3, 20, 0, 0, 0, 0, time.UTC)), "first date to sell")
	f.StringVar(&o.loads, "loads", "", "loads to run, by commas, or all (default "+comparedLoads+"; national: "+nationalLoads+")")
	f.StringVar(&o.only, "only", "all", "products to run, by commas: railpool, baseline, gin")
	f.IntVar(&o.runs, "runs", 3, "runs of each load, whose median is shown")
	f.Float64Var(&o.seconds, "seconds", 15, "length of a run")
	f.BoolVar(&o.audit, "audit", true, "audit railpool after every run; national and soak: at the end; tour: also time audit, backup and restore")
	f.StringVar(&o.profile, "profile", "", "folder for a CPU profile of railpool in the first run of each load")
	f.StringVar(&o.scratch, "scratch", "/var/tmp", "where the databases go; it must be a real disk")
	f.BoolVar(&o.keep, "keep", false, "keep the scratch folder, with the products' logs")
	f.IntVar(&o.trains, "trains", 400, "trains that orders are spread over; hub: runs that are cancelled; steps: trains that are partly sold")
	f.IntVar(&o.pairs, "pairs", 40, "station pairs to search, each with all of its trains")
	f.IntVar(&o.pool, "pool", 8, "the baseline's connections to PostgreSQL")
	f.IntVar(&o.crowd, "crowd", 20, "rush: buyers for each place")
	f.IntVar(&o.tickets, "tickets", 1_000_000, "kiosk, boarding and desk: tickets stored; desk has an order for each")
	f.IntVar(&o.holds, "holds", 100_000, "lapse: holds that lapse together")
	f.IntVar(&o.flood, "flood", 8000, "overload: connections that order")
	f.IntVar(&o.days, "days", 2, "national: days open, today included")
	f.StringVar(&o.data, "data", "", "national: folder in which to keep the data, or to reuse it from")
	f.IntVar(&o.stored, "orders", 20_000, "tour: paid orders stored at first; ten times as many follow")
	f.Float64Var(&o.minutes, "minutes", 30, "soak: its length")
	f.IntVar(&o.rollovers, "rollovers", 18, "soak: days that its clock is to pass")
	return f
}

func (o *options) duration() time.Duration { return time.Duration(o.seconds * float64(time.Second)) }

// choose returns the items that a flag names by commas, or all of them.
func choose[T any](flagName, names string, items []T, name func(T) string) ([]T, error) {
	if names == "all" {
		return items, nil
	}
	var known []string
	for _, item := range items {
		known = append(known, name(item))
	}
	var chosen []T
	for wanted := range strings.SplitSeq(names, ",") {
		i := slices.Index(known, wanted)
		if i < 0 {
			return nil, fmt.Errorf("-%s: %q is none of %s", flagName, wanted, strings.Join(known, ", "))
		}
		chosen = append(chosen, items[i])
	}
	return chosen, nil
}
