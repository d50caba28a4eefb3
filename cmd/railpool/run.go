package main

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"railpool/dictionary"
	"railpool/internal/app"
	"railpool/internal/office/dispatch"
	"railpool/internal/rail/inventory"
)

func runCommand() *cobra.Command {
	return group("run", "Show and change one run: a train on the day that it starts",
		showRunCommand(),
		changeRun("stop DATE TRAIN", "Stop selling a run; its tickets and holds stand", plainly(dispatch.Stop)),
		changeRun("resume DATE TRAIN", "Sell a stopped run again", plainly(dispatch.Resume)),
		changeRun("block DATE TRAIN SEAT", "Take a place off sale; tickets already sold for it stand", blocking(true)),
		changeRun("unblock DATE TRAIN SEAT", "Put a blocked place back on sale", blocking(false)),
		changeRun("withdraw DATE TRAIN CAR_OR_SEAT", "Take a car, such as 5, or a place out of use, and seat its passengers elsewhere", withdrawing(true)),
		changeRun("reinstate DATE TRAIN CAR_OR_SEAT", "Put a withdrawn car or place back in use", withdrawing(false)),
		addCarCommand(),
		consistCommand(),
		callsCommand(),
		retimeCommand(),
		cancelCommand(),
		changeRun("update DATE TRAIN", "Move a kept run to the newest timetable, or cancel it if that has dropped it", plainly(dispatch.Update)),
		updateAllCommand(),
		changeRun("undo DATE TRAIN", "Take back the latest change to a run's plan", plainly(dispatch.Undo)),
		quotaCommand(),
	)
}

func showRunCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "show DATE TRAIN", Short: "Show a run's calls, load, quotas, blocked places and log", Args: cobra.ExactArgs(2),
		RunE: withSystem(func(ctx context.Context, s *app.System, args []string) error {
			id, err := namedRun(ctx, s, args)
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
	return cmd
}

// changing says what change a command asks for. args are all of its own.
type changing func(ctx context.Context, s *app.System, args []string) (dispatch.Change, error)

// changeRun returns a command that changes a run, and shows it as it then stands with the effect on its passengers.
func changeRun(use, short string, read changing) *cobra.Command {
	var asJSON bool
	var e editing
	var scope dispatch.Scope
	cmd := &cobra.Command{
		Use: use, Short: short, Args: cobra.ExactArgs(strings.Count(use, " ")),
		RunE: withSystem(func(ctx context.Context, s *app.System, args []string) (err error) {
			if scope.Run, err = namedRun(ctx, s, args); err != nil {
				return err
			}
			change, err := read(ctx, s, args)
			if err != nil {
				return err
			}
			results, err := s.Dispatch.Replan(ctx, e.edit(), scope, change)
			if err != nil {
				return err
			}
			run, err := s.Reports.Changed(ctx, results, scope.DryRun)
			switch {
			case err != nil:
				return err
			case asJSON:
				return printJSON(run)
			}
			return errors.Join(printRun(&run.RunDetail), printEffects(run.Effects))
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the run and the effect as JSON")
	cmd.Flags().BoolVar(&scope.DryRun, "dry-run", false, "show the effect on passengers, and change nothing")
	dateFlag(cmd, &scope.Through, "through", "make the same change on each later start date up to this `date`")
	return e.on(cmd, "revision")
}

func dateFlag(cmd *cobra.Command, date *dictionary.Date, name, usage string) {
	cmd.Flags().Func(name, usage, func(text string) (err error) {
		*date, err = dictionary.ParseDate(text)
		return err
	})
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

func requiring(cmd *cobra.Command, flags ...string) *cobra.Command {
	for _, flag := range flags {
		cobra.CheckErr(cmd.MarkFlagRequired(flag))
	}
	return cmd
}
