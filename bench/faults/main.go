// Command faults kills, freezes, cuts off and floods real railpool processes on
// loopback while buyers go on, and then checks every answer that they were given.
//
//	go run ./bench/faults -seed 1 [-short] [-only kill,primary]
//
// The seed fixes what buyers ask for and when faults strike. How the two interleave is up to the machine.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"text/tabwriter"
	"time"
)

// row is one kind of trouble. It fails if anything is lost or wrong, and only reports how long things took.
type row struct {
	name string
	run  func(context.Context, *trial) error
	form form
}

// form is the least run that includes a row.
type form int

const (
	shortForm form = iota
	fullForm       // the row measures speed, or needs rights that a test may lack
	onRequest      // it takes longer than all the rest
)

var rows = []row{
	{"kill", killNodes, shortForm},
	{"primary", killPrimary, shortForm},
	{"builtin", killBuiltIn, shortForm},
	{"network", breakNetwork, shortForm},
	{"outage", loseDatabase, shortForm},
	{"freeze", freezeNode, shortForm},
	{"rollover", killRolloverAndImport, shortForm},
	{"replan", killReplans, shortForm},
	{"linearizable", checkLinearizable, shortForm},
	{"replay", killBuiltInAtFullRate, fullForm},
	{"disk", fillDisk, fullForm},
	{"rate", shareTrains, fullForm},
	{"visible", showSales, fullForm},
	{"shards", shard, fullForm},
	{"flood", flood, fullForm},
	{"limits", exceedLimits, fullForm},
	{"scenarios", shardScenarios, onRequest},
}

func main() {
	var names []string
	for _, r := range rows {
		names = append(names, r.name)
	}
	seed := flag.Uint64("seed", 1, "of the load and the faults")
	short := flag.Bool("short", false, "a few of each fault, judged on safety alone")
	only := flag.String("only", "", "the `rows` to run, with commas between: "+strings.Join(names, ", "))
	flag.Parse()
	log.SetFlags(log.Ltime)
	asked := strings.Fields(strings.ReplaceAll(*only, ",", " "))
	for _, name := range append(flag.Args(), asked...) {
		if !slices.Contains(names, name) || flag.NArg() > 0 {
			log.Fatalf("%q: -only takes %s", name, strings.Join(names, ","))
		}
	}
	chosen := slices.DeleteFunc(rows, func(r row) bool {
		return !slices.Contains(asked, r.name) && (len(asked) > 0 || r.form == onRequest || *short && r.form == fullForm)
	})
	if err := run(*seed, *short, chosen); err != nil {
		log.Fatal(err)
	}
}

func run(seed uint64, short bool, chosen []row) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	l, err := newLab(ctx, seed, short)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ROW\tWHAT\tMEASURED\tTARGET\t")
	var failures []error
	for _, r := range chosen {
		began := time.Now()
		figures, err := l.try(ctx, r)
		log.Printf("%s took %s", r.name, time.Since(began).Round(time.Second))
		for _, f := range figures {
			verdict := ""
			if f.missed && !short {
				verdict, failures = "MISSED", append(failures, fmt.Errorf("%s: %s is %s", r.name, f.what, f.measured))
			}
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", r.name, f.what, f.measured, f.target, verdict)
		}
		if err != nil {
			fmt.Fprintf(table, "%s\t\t\t\tFAILED\n", r.name)
			failures = append(failures, fmt.Errorf("%s: %w", r.name, err))
		}
	}
	err = errors.Join(append(failures, table.Flush())...)
	if err != nil {
		err = fmt.Errorf("%w\nthe logs and every reply are in %s", err, l.dir)
	}
	return errors.Join(err, l.close(err != nil))
}
