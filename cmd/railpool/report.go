package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"railpool/api/v1/report"
	"railpool/internal/app"
	"railpool/internal/office/helpdesk"
	"railpool/internal/rail/inventory"
)

func reportCommand() *cobra.Command {
	return group("report", "Print a report as CSV or JSON",
		runReport("passengers", "List a run's passengers, with their ID numbers masked", passengers),
		runReport("load", "Show a run's load on each leg, also after it has been retired", report.Reader.Load),
		runReport("refusals", "Count the orders that a run was too full for", report.Reader.Refusals),
		runReport("boardings", "Count who has boarded a run, and who has not", report.Reader.Boardings),
		salesCommand(),
		splitCommand(),
		receiptsCommand(),
	)
}

func passengers(r report.Reader, ctx context.Context, id inventory.RunID) (*report.PassengerList, error) { //nolint:revive // it stands in for a method
	list, err := r.Passengers(ctx, id)
	if err != nil {
		return nil, err
	}
	return list, r.Journal.Write(ctx, helpdesk.ListRead(id))
}

// days reads the arguments DATE and LAST_DATE, both of which may be left out.
func days(args []string) report.Days {
	args = append(args, "", "")
	return report.Days{Date: args[0], To: args[1]}
}

func splitCommand() *cobra.Command {
	var by string
	cmd := printing("split [DATE [LAST_DATE]] --by WHAT", "Split the sales of today, another day or several", cobra.MaximumNArgs(2),
		func(ctx context.Context, s *app.System, args []string) (report.Table, error) {
			return s.Reports.Split(ctx, report.SplitQuery{Days: days(args), By: by})
		})
	cmd.Flags().StringVar(&by, "by", "", "train, pair, class, channel, agency or clerk")
	return requiring(cmd, "by")
}

func receiptsCommand() *cobra.Command {
	var order string
	cmd := &cobra.Command{Use: "receipts [DATE [LAST_DATE]]", Short: "Print the receipts of today, another day or several, as CSV", Args: cobra.MaximumNArgs(2)}
	cmd.RunE = withSystem(func(ctx context.Context, s *app.System, args []string) error {
		return printList[report.Receipt](ctx)(s.Reports.Receipts(ctx, report.ReceiptQuery{Days: days(args), Order: order}))
	})
	cmd.Flags().StringVar(&order, "order", "", "only those of the order with this `number`, on any day")
	return cmd
}

func journalCommand() *cobra.Command {
	var q report.JournalQuery
	cmd := &cobra.Command{Use: "journal [DATE [LAST_DATE]]", Short: "Print who did what as CSV, newest first", Args: cobra.MaximumNArgs(2)}
	cmd.RunE = withSystem(func(ctx context.Context, s *app.System, args []string) error {
		q.Date, q.To = days(args).Date, days(args).To
		return printList[report.Deed](ctx)(s.Reports.Deeds(ctx, q))
	})
	cmd.Flags().StringVar(&q.Order, "order", "", "only what concerns the order with this `number`")
	cmd.Flags().StringVar(&q.By, "by", "", "only what the member of staff or holder with this `name` or ID did")
	cmd.Flags().StringVar(&q.Action, "action", "", "only one `action`, such as refunded or looked_up")
	cmd.Flags().StringVar(&q.Subject, "subject", "", "only what was done to the run, holder, member of staff or account with this `ID`")
	return cmd
}

// printList prints the list that a reader returned.
func printList[V any](ctx context.Context) func(*report.List[V], error) error {
	return func(list *report.List[V], err error) error {
		if err != nil {
			return err
		}
		return list.WriteCSV(ctx, os.Stdout, 0)
	}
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
			q.Days = days(args)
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
