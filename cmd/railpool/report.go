package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"railpool/api/v1/report"
	"railpool/internal/app"
	"railpool/internal/rail/inventory"
)

func reportCommand() *cobra.Command {
	return group("report", "Print a report as CSV or JSON",
		runReport("passengers", "List a run's passengers, with their ID numbers masked", report.Reader.Passengers),
		runReport("load", "Show a run's load on each leg", report.Reader.Load),
		runReport("boardings", "Count who has boarded a run, and who has not", report.Reader.Boardings),
		salesCommand(),
	)
}

func runReport[R report.Table](name, short string, read func(report.Reader, context.Context, inventory.RunID) (R, error)) *cobra.Command {
	return printing(name+" DATE TRAIN", short, cobra.ExactArgs(2), func(ctx context.Context, s *app.System, args []string) (report.Table, error) {
		id, err := namedRun(ctx, s, args)
		if err != nil {
			return nil, err
		}
		return read(s.Reports, ctx, id)
	})
}

func salesCommand() *cobra.Command {
	var q report.SalesQuery
	cmd := printing("sales [DATE [LAST_DATE]]", "Sum the sales of today, another day or several", cobra.MaximumNArgs(2),
		func(ctx context.Context, s *app.System, args []string) (report.Table, error) {
			args = append(args, "", "")
			q.Date, q.To = args[0], args[1]
			return s.Reports.Sales(ctx, q)
		})
	cmd.Flags().StringVar(&q.By, "by", "", "hour or day (default hour for one day, and day for more)")
	return cmd
}

// printing returns a command that prints the report that read makes.
func printing(use, short string, args cobra.PositionalArgs, read func(context.Context, *app.System, []string) (report.Table, error)) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{Use: use, Short: short, Args: args, RunE: withSystem(func(ctx context.Context, s *app.System, args []string) error {
		table, err := read(ctx, s, args)
		switch {
		case err != nil:
			return err
		case asJSON:
			return printJSON(table)
		}
		return report.WriteCSV(os.Stdout, table)
	})}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON, not CSV")
	return cmd
}
