package main

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"railpool/api/v1/report"
	"railpool/internal/rail/ticket"
)

const moment = "01-02 15:04"

// printRun puts the station last in each line, as a terminal draws Chinese wider than tabwriter counts.
func printRun(run *report.RunDetail) error {
	clock := func(t time.Time) string {
		if t.IsZero() {
			return "-"
		}
		return t.Format(moment)
	}
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "%s on %s: %s, revision %d, dictionary version %d, %d places, load %.1f%%, %d waiting\n",
		run.Train, run.Date, run.State, run.Revision, run.Dictionary, run.Places, 100*run.Load, run.Waiting)
	if run.Dropped {
		fmt.Fprintln(w, "The newest timetable lacks this run, so it sells nothing more. Cancel it if it is not to run.")
	}
	if run.Kept && !run.Dropped {
		fmt.Fprintf(w, "The newest timetable differs, and lacks %d of this run's rides. \"railpool run update\" moves the run to it.\n", run.Barred)
	}
	fmt.Fprintln(w, "ARRIVES\tDEPARTS\tDELAY\tTAKEN\tSTATION")
	for _, call := range run.Calls {
		if call.Closed {
			call.Station += " (not served)"
		}
		fmt.Fprintf(w, "%s\t%s\t%d\t%d\t%s\n", clock(call.Arrives), clock(call.Departs), call.Delay, call.Taken, call.Station)
	}
	for _, q := range run.Quotas {
		fmt.Fprintf(w, "quota: %d %s for %s until %s\n", q.Places, q.Class, strings.Trim(string(q.Channel)+" "+q.From+"→"+q.To, " →"), clock(q.Until))
	}
	for _, seat := range run.Blocked {
		fmt.Fprintln(w, "blocked:", seat)
	}
	for _, car := range run.WithdrawnCars {
		fmt.Fprintln(w, "withdrawn: car", car)
	}
	for _, seat := range run.WithdrawnSeats {
		fmt.Fprintln(w, "withdrawn:", seat)
	}
	if run.Displaced > 0 {
		fmt.Fprintln(w, "displaced:", run.Displaced, "tickets")
	}
	for _, action := range run.Actions {
		fmt.Fprintf(w, "log: %s %s: %s\n", clock(action.At), action.By, action.What)
	}
	return w.Flush()
}

// maxPrinted is the most holds and tickets that are listed in text. JSON has more.
const maxPrinted = 200

// printEffects says what a change does to passengers.
func printEffects(e report.Effects) error {
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	if e.DryRun {
		fmt.Fprintln(w, "This is a dry run: nothing has been changed.")
	}
	for _, run := range e.Runs {
		state := ""
		if run.Cancelled {
			state = " (cancelled)"
		}
		fmt.Fprintf(w, "%s on %s%s: %s\n", run.Train, run.Date, state, summary(run.Tally))
	}
	if len(e.Runs) != 1 {
		fmt.Fprintf(w, "%d runs: %s\n", len(e.Runs), summary(e.Effect))
	}
	for i, a := range e.Affected[:min(len(e.Affected), maxPrinted)] {
		if i == 0 {
			fmt.Fprintln(w, "TICKET\tOUTCOME\tWAS\tNOW\tREFUND\tRIDE")
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\t%s→%s\n", a.Ticket, a.Outcome, promised(&a.Was), promised(a.Now), a.Refund.Format(a.Currency), a.From, cmp.Or(a.Now, &a.Was).To)
	}
	if more := e.Effect.Tickets - maxPrinted; more > 0 {
		fmt.Fprintf(w, "and %d more; --json lists them\n", more)
	}
	return w.Flush()
}

func summary(t report.Tally) string {
	var parts []string
	for _, outcome := range ticket.Outcomes {
		if count := t.Outcomes[outcome]; count > 0 {
			parts = append(parts, fmt.Sprint(count, " ", outcome))
		}
	}
	if t.Entitled > 0 {
		parts = append(parts, fmt.Sprint(t.Entitled, " with a free refund or change"))
	}
	for _, currency := range slices.Sorted(maps.Keys(t.Refunds)) {
		parts = append(parts, t.Refunds[currency].Format(currency)+" "+currency+" back")
	}
	return cmp.Or(strings.Join(parts, ", "), "no passenger is affected")
}

func promised(p *report.Promise) string {
	if p == nil {
		return "-"
	}
	return strings.TrimSpace(fmt.Sprint(p.Train, " ", p.Departs.Format(moment), " ", p.Class, " ", p.Seat))
}
