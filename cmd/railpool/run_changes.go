package main

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"railpool/dictionary"
	"railpool/internal/app"
	"railpool/internal/office/dispatch"
)

func plainly(change func() dispatch.Change) changing {
	return func(context.Context, *app.System, []string) (dispatch.Change, error) { return change(), nil }
}

func blocking(blocked bool) changing {
	return func(_ context.Context, _ *app.System, args []string) (dispatch.Change, error) {
		return dispatch.Block(dictionary.SeatID(args[2]), blocked), nil
	}
}

func withdrawing(withdrawn bool) changing {
	return func(_ context.Context, _ *app.System, args []string) (dispatch.Change, error) {
		if car, err := strconv.Atoi(args[2]); err == nil {
			return dispatch.Withdraw(&car, "", withdrawn), nil
		}
		return dispatch.Withdraw(nil, dictionary.SeatID(args[2]), withdrawn), nil
	}
}

func addCarCommand() *cobra.Command {
	var car dictionary.Car
	cmd := changeRun("add-car DATE TRAIN", "Add a car, whose places go to the displaced and the waitlist first",
		plainly(func() dispatch.Change { return dispatch.AddCar(car) }))
	cmd.Flags().IntVar(&car.Car, "car", 0, "the car's `number`")
	cmd.Flags().StringVar(&car.Class, "class", "", "its class, for which the train must have a price")
	cmd.Flags().IntVar(&car.Places, "places", 0, "how many places it has")
	cmd.Flags().StringVar(&car.Layout, "layout", "", "such as ABC-DF or lower/middle/upper (default numbered places)")
	cmd.Flags().StringVar(&car.Wheelchair, "wheelchair", "", "its wheelchair `places`, such as \"01A 01F\"")
	cmd.Flags().StringVar(&car.Companion, "companion", "", "its `places` for their companions")
	return requiring(cmd, "car", "class", "places")
}

func consistCommand() *cobra.Command {
	var cars []dictionary.Car
	var name string
	cmd := changeRun("consist DATE TRAIN", "Give a run another trainset, and seat its passengers anew",
		plainly(func() dispatch.Change { return dispatch.Swap(cars, name) }))
	cmd.Flags().StringVar(&name, "name", "", "a `consist` of the newest timetable")
	cmd.Flags().Func("car", "one `CAR,CLASS,PLACES[,LAYOUT[,WHEELCHAIR,COMPANION]]` of the trainset, such as 2,second,90,ABC-DF; repeat it for each", func(text string) error {
		fields := append(strings.Split(text, ","), "", "", "", "", "")
		number, badNumber := strconv.Atoi(strings.TrimSpace(fields[0]))
		places, badPlaces := strconv.Atoi(strings.TrimSpace(fields[2]))
		if badNumber != nil || badPlaces != nil || strings.Count(text, ",") > 5 {
			return errors.New("write a car as 2,second,90,ABC-DF")
		}
		cars = append(cars, dictionary.Car{
			Car: number, Class: strings.TrimSpace(fields[1]), Places: places, Layout: strings.TrimSpace(fields[3]), Wheelchair: fields[4], Companion: fields[5],
		})
		return nil
	})
	cmd.MarkFlagsOneRequired("name", "car")
	return cmd
}

func callsCommand() *cobra.Command {
	var calls dispatch.Calls
	cmd := changeRun("calls DATE TRAIN", "Have a run skip stops, start late or terminate short; all other calls are served",
		func(_ context.Context, s *app.System, _ []string) (dispatch.Change, error) {
			return s.Dispatch.Close(calls), nil
		})
	cmd.Flags().StringSliceVar(&calls.Closed, "skip", nil, "the `stations` at which it does not stop")
	cmd.Flags().StringVar(&calls.Start, "start", "", "the `station` at which it starts")
	cmd.Flags().StringVar(&calls.End, "end", "", "the `station` at which it terminates")
	cmd.Flags().Bool("all", false, "serve every call again")
	cmd.MarkFlagsOneRequired("skip", "start", "end", "all")
	for _, flag := range []string{"skip", "start", "end"} {
		cmd.MarkFlagsMutuallyExclusive(flag, "all")
	}
	return cmd
}

func retimeCommand() *cobra.Command {
	var from string
	var minutes int
	cmd := changeRun("retime DATE TRAIN", "Move a run's times; its tickets follow",
		func(_ context.Context, s *app.System, _ []string) (dispatch.Change, error) {
			return s.Dispatch.Retime(from, minutes), nil
		})
	cmd.Flags().IntVar(&minutes, "minutes", 0, "how much later than the timetable: negative for earlier, 0 for on time again")
	cmd.Flags().StringVar(&from, "from", "", "the first `station` affected (default the whole run)")
	return requiring(cmd, "minutes")
}

func cancelCommand() *cobra.Command {
	var r dispatch.Rebooking
	cmd := changeRun("cancel DATE TRAIN", "Cancel a run for good, and refund each unfinished ride in full; repeat it if it is interrupted",
		func(ctx context.Context, s *app.System, _ []string) (_ dispatch.Change, err error) {
			if r.Any || r.To != nil {
				err = s.Seats.Load(ctx)
			}
			return s.Dispatch.Cancel(r), err
		})
	cmd.Flags().BoolVar(&r.Any, "rebook", false, "move passengers to whichever runs make their rides within 24 h, instead of refunding them")
	cmd.Flags().StringSliceVar(&r.To, "rebook-to", nil, "move them to these `runs` only, or to these trains on the same date")
	return cmd
}

func updateAllCommand() *cobra.Command {
	var asJSON, dryRun bool
	var first, last dictionary.Date
	var e editing
	cmd := &cobra.Command{
		Use: "update-all", Short: "Move all kept runs that have not left to the newest timetable", Args: cobra.NoArgs,
		RunE: withSystem(func(ctx context.Context, s *app.System, _ []string) error {
			if _, err := s.Refresh(ctx); err != nil {
				return err
			}
			if err := s.Seats.Load(ctx); err != nil {
				return err
			}
			results, err := s.Dispatch.UpdateAll(ctx, e.edit(), first, last, dryRun)
			switch {
			case err != nil:
				return err
			case asJSON:
				return printJSON(s.Reports.Effects(results, dryRun))
			}
			return printEffects(s.Reports.Effects(results, dryRun))
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the effect as JSON")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "show the effect on passengers, and change nothing")
	dateFlag(cmd, &first, "date", "the first start `date` (default the earliest)")
	dateFlag(cmd, &last, "through", "the last start `date` (default the latest)")
	return e.on(cmd, "version")
}
