package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"railpool/api/v1/report"
	"railpool/dictionary"
	"railpool/internal/app"
	"railpool/internal/office/dispatch"
	"railpool/internal/rail/inventory"
)

func runCommand() *cobra.Command {
	return group("run", "Show and change one run: a train on the day that it starts",
		changeRun("show DATE TRAIN", "Show a run's calls, load, quotas, blocked places and log", nil),
		changeRun("stop DATE TRAIN", "Stop selling a run; its tickets and holds stand", plainly((*dispatch.Desk).StopSales)),
		changeRun("resume DATE TRAIN", "Sell a stopped run again", plainly((*dispatch.Desk).ResumeSales)),
		changeRun("block DATE TRAIN SEAT", "Take a place off sale; tickets already sold for it stand", onSeat((*dispatch.Desk).Block)),
		changeRun("unblock DATE TRAIN SEAT", "Put a blocked place back on sale", onSeat((*dispatch.Desk).Unblock)),
		addCarCommand(),
		retimeCommand(),
		changeRun("cancel DATE TRAIN", "Cancel a run for good, and refund each unfinished ride in full; repeat it if it is interrupted", plainly((*dispatch.Desk).CancelRun)),
		quotaCommand(),
	)
}

// runAction changes a run. args are those after DATE and TRAIN.
type runAction func(ctx context.Context, desk *dispatch.Desk, e dispatch.Edit, id inventory.RunID, args []string) error

func plainly(act func(*dispatch.Desk, context.Context, dispatch.Edit, inventory.RunID) error) runAction {
	return func(ctx context.Context, desk *dispatch.Desk, e dispatch.Edit, id inventory.RunID, _ []string) error {
		return act(desk, ctx, e, id)
	}
}

func onSeat(act func(*dispatch.Desk, context.Context, dispatch.Edit, inventory.RunID, dictionary.SeatID) error) runAction {
	return func(ctx context.Context, desk *dispatch.Desk, e dispatch.Edit, id inventory.RunID, args []string) error {
		return act(desk, ctx, e, id, dictionary.SeatID(args[0]))
	}
}

// changeRun returns a command that does act, if it is not nil, and shows the run as it then stands.
func changeRun(use, short string, act runAction) *cobra.Command {
	var asJSON bool
	var e editing
	cmd := &cobra.Command{
		Use: use, Short: short, Args: cobra.ExactArgs(strings.Count(use, " ")),
		RunE: withSystem(func(ctx context.Context, s *app.System, args []string) error {
			id, err := namedRun(ctx, s, args)
			if err == nil && act != nil {
				err = act(ctx, s.Dispatch, e.edit(), id, args[2:])
			}
			if err != nil {
				return err
			}
			run, err := s.Reports.Run(ctx, id)
			switch {
			case err != nil:
				return err
			case asJSON:
				return printJSON(run)
			}
			return printRun(run)
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the run as JSON")
	if act != nil {
		e.on(cmd, "revision")
	}
	return cmd
}

// namedRun reads DATE and TRAIN. It first loads what a serving node would have in memory to tell the train by.
func namedRun(ctx context.Context, s *app.System, args []string) (inventory.RunID, error) {
	start, err := dictionary.ParseDate(args[0])
	if err != nil {
		return "", err
	}
	if _, err := s.Refresh(ctx); err != nil {
		return "", err
	}
	_, err = s.Seats.Runs(ctx, start)
	return s.Reports.RunID(start, args[1]), err
}

func addCarCommand() *cobra.Command {
	var car dictionary.Car
	cmd := changeRun("add-car DATE TRAIN", "Add a car, whose places go to the waitlist first",
		func(ctx context.Context, desk *dispatch.Desk, e dispatch.Edit, id inventory.RunID, _ []string) error {
			return desk.AddCar(ctx, e, id, car)
		})
	cmd.Flags().IntVar(&car.Car, "car", 0, "the car's `number`")
	cmd.Flags().StringVar(&car.Class, "class", "", "its class, for which the train must have a price")
	cmd.Flags().IntVar(&car.Places, "places", 0, "how many places it has")
	cmd.Flags().StringVar(&car.Layout, "layout", "", "such as ABC-DF or lower/middle/upper (default numbered places)")
	return requiring(cmd, "car", "class", "places")
}

func retimeCommand() *cobra.Command {
	var r dispatch.Retiming
	cmd := changeRun("retime DATE TRAIN", "Move a run's times; its tickets follow",
		func(ctx context.Context, desk *dispatch.Desk, e dispatch.Edit, id inventory.RunID, _ []string) error {
			return desk.Retime(ctx, e, id, r)
		})
	cmd.Flags().IntVar(&r.Minutes, "minutes", 0, "how much later than the timetable: negative for earlier, 0 for on time again")
	cmd.Flags().StringVar(&r.From, "from", "", "the first `station` affected (default the whole run)")
	return requiring(cmd, "minutes")
}

func requiring(cmd *cobra.Command, flags ...string) *cobra.Command {
	for _, flag := range flags {
		cobra.CheckErr(cmd.MarkFlagRequired(flag))
	}
	return cmd
}

// printRun puts the station last in each line, as a terminal draws Chinese wider than tabwriter counts.
func printRun(run *report.RunDetail) error {
	const moment = "01-02 15:04"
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
	fmt.Fprintln(w, "ARRIVES\tDEPARTS\tDELAY\tTAKEN\tSTATION")
	for _, call := range run.Calls {
		fmt.Fprintf(w, "%s\t%s\t%d\t%d\t%s\n", clock(call.Arrives), clock(call.Departs), call.Delay, call.Taken, call.Station)
	}
	for _, q := range run.Quotas {
		fmt.Fprintf(w, "quota: %d %s for %s until %s\n", q.Places, q.Class, strings.Trim(string(q.Channel)+" "+q.From+"→"+q.To, " →"), clock(q.Until))
	}
	for _, seat := range run.Blocked {
		fmt.Fprintln(w, "blocked:", seat)
	}
	for _, action := range run.Actions {
		fmt.Fprintf(w, "log: %s %s: %s\n", clock(action.At), action.By, action.What)
	}
	return w.Flush()
}
