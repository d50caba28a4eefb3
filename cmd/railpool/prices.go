package main

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"railpool/api/v1/report"
	"railpool/dictionary"
	"railpool/dictionary/table"
	"railpool/internal/app"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/pricing"
)

func pricesCommand() *cobra.Command {
	show := &cobra.Command{Use: "show", Short: "Print the rules as JSON", Args: cobra.NoArgs}
	show.RunE = withSystem(func(ctx context.Context, s *app.System, _ []string) error { return showPrices(ctx, s) })

	var rule pricing.Rule
	add := editPrices("add NAME --percent PERCENT", "Add a rule; those that share a name are steps", func(args []string) (any, func(*pricing.List) error, error) {
		rule.Name = args[0]
		err := rule.Check()
		return rule, func(list *pricing.List) error {
			if list.Rules = append(list.Rules, rule); len(list.Rules) > pricing.MaxRules {
				return fault.New(fault.LimitReached, "there may be %d rules", pricing.MaxRules)
			}
			return nil
		}, err
	})
	add.Flags().IntVar(&rule.Percent, "percent", 0, "of the price so far: 80 takes a fifth off, and 120 adds one")
	add.Flags().IntVar(&rule.MinLoad, "min-load", 0, "only once this `percentage` of the class is taken on the ride's fullest leg")
	scopeFlags(add, &rule.Scope)

	remove := editPrices("remove NAME", "Remove all the rules of a name", func(args []string) (any, func(*pricing.List) error, error) {
		return args, func(list *pricing.List) error {
			before := len(list.Rules)
			if list.Rules = slices.DeleteFunc(list.Rules, func(r pricing.Rule) bool { return r.Name == args[0] }); len(list.Rules) == before {
				return fault.New(fault.NotFound, "no rule has this name")
			}
			return nil
		}, nil
	})
	back := editPrices("return PERCENT", "Set what is taken off the way back; 0 for nothing", func(args []string) (any, func(*pricing.List) error, error) {
		percent, err := strconv.Atoi(strings.TrimSuffix(args[0], "%"))
		if err != nil {
			percent = -1
		}
		return percent, func(list *pricing.List) error {
			list.Return = percent
			return nil
		}, (&pricing.List{Return: percent}).Check()
	})
	return group("prices", "Show and change the rules by which prices move", show, requiring(add, "percent"), remove, back, previewCommand())
}

func showPrices(ctx context.Context, s *app.System) error {
	list, err := s.Dispatch.Prices(ctx)
	if err != nil {
		return err
	}
	return printJSON(report.ViewPrices(list))
}

// editPrices returns a command with one argument, from which read makes an edit and what tells it from others.
func editPrices(use, short string, read func(args []string) (what any, edit func(*pricing.List) error, err error)) *cobra.Command {
	var e editing
	return e.on(&cobra.Command{Use: use, Short: short, Args: cobra.ExactArgs(1), RunE: withSystem(func(ctx context.Context, s *app.System, args []string) error {
		what, edit, err := read(args)
		if err == nil {
			err = s.Dispatch.EditPrices(ctx, e.edit(), what, edit)
		}
		if err != nil {
			return err
		}
		return showPrices(ctx, s)
	})}, "revision")
}

func numberFlag(cmd *cobra.Command, number **int, name, usage string) {
	cmd.Flags().Func(name, usage, func(text string) error {
		n, err := strconv.Atoi(text)
		*number = &n
		return err
	})
}

func scopeFlags(cmd *cobra.Command, s *pricing.Scope) {
	cmd.Flags().StringSliceVar(&s.Trains, "trains", nil, "only these `numbers`, or beginnings such as G*, with commas between")
	cmd.Flags().StringSliceVar(&s.Classes, "classes", nil, "only these `classes`")
	dateFlag(cmd, &s.FirstDate, "first-date", "only for boarding on this `date` or later")
	dateFlag(cmd, &s.LastDate, "last-date", "only for boarding on this `date` or earlier")
	cmd.Flags().Func("weekdays", "only for boarding on these `days`, such as fri,sun", func(text string) (err error) {
		s.Weekdays, err = table.ParseWeekdays(text)
		return err
	})
	cmd.Flags().IntVar(&s.MinDays, "min-days", 0, "only if bought at least this many `days` ahead")
	numberFlag(cmd, &s.MaxDays, "max-days", "only if bought at most this many `days` ahead")
}

func previewCommand() *cobra.Command {
	var q report.PreviewQuery
	cmd := printing("preview DATE FROM TO", "Show what each train costs between two stations", cobra.ExactArgs(3),
		func(ctx context.Context, s *app.System, args []string) (_ report.Table, err error) {
			if q.Date, err = dictionary.ParseDate(args[0]); err != nil {
				return nil, err
			}
			if _, err := s.Refresh(ctx); err != nil {
				return nil, err
			}
			for start := q.Date - dictionary.MaxDays; start <= q.Date+1; start++ {
				runs, err := s.Seats.Runs(ctx, start)
				if err != nil {
					return nil, err
				}
				s.Remaining.Publish(runs...)
			}
			q.From, q.To = args[1], args[2]
			return s.Reports.Preview(q)
		})
	numberFlag(cmd, &q.DaysAhead, "days-ahead", "as if it were bought this many `days` before")
	numberFlag(cmd, &q.Load, "load", "as if each class were this `percentage` full")
	return cmd
}
