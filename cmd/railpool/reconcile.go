package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"railpool/dictionary"
	"railpool/internal/app"
	"railpool/internal/ops/reconcile"
)

type reconciliation struct {
	date, method   string
	asJSON, settle bool
}

func reconcileCommand() *cobra.Command {
	var r reconciliation
	cmd := &cobra.Command{
		Use: "reconcile", Short: "Compare a day's books with each gateway's statement; fail if they differ", Args: cobra.NoArgs, RunE: withSystem(r.run),
	}
	cmd.Flags().StringVar(&r.date, "date", "", "the `day`, in the railway's zone (default yesterday)")
	cmd.Flags().StringVar(&r.method, "method", "", "only this `gateway`")
	cmd.Flags().BoolVar(&r.asJSON, "json", false, "print JSON")
	cmd.Flags().BoolVar(&r.settle, "settle", false, "book the payments, disputes and failed refunds that were missed")
	return cmd
}

func (r *reconciliation) run(ctx context.Context, s *app.System, _ []string) error {
	date, err := dictionary.ParseDate(cmp.Or(r.date, (dictionary.DateOf(s.Clock()) - 1).String()))
	if err != nil {
		return fmt.Errorf("--date: %w", err)
	}
	day := date.At(0, s.Config.Zone.Location)
	methods := slices.Sorted(maps.Keys(s.Gateways))
	switch {
	case len(methods) == 0:
		return errors.New("the settings name no gateway under payment")
	case slices.Contains(methods, r.method):
		methods = []string{r.method}
	case r.method != "":
		return fmt.Errorf("--method: %q is not a gateway in the settings, which have: %s", r.method, strings.Join(methods, ", "))
	}
	// One gateway's failure does not hide another's report.
	reports, failures := []reconcile.Report{}, []error{}
	for _, method := range methods {
		report, err := r.compare(ctx, s, method, day)
		if err == nil {
			reports = append(reports, report)
		}
		if len(report.Differences) > 0 {
			err = fmt.Errorf("the books differ from %s's statement in %d places", method, len(report.Differences))
		}
		failures = append(failures, err)
	}
	if r.asJSON {
		return errors.Join(append(failures, printJSON(reports))...)
	}
	return errors.Join(append(failures, printReconciled(reports))...)
}

func (r *reconciliation) compare(ctx context.Context, s *app.System, method string, day time.Time) (reconcile.Report, error) {
	gateway := s.Gateways[method]
	report, err := reconcile.Day(ctx, s.Orders, method, gateway, day)
	if err != nil || !r.settle {
		return report, err
	}
	settled := false
	for _, d := range report.Differences {
		if d.Kind == reconcile.NotBooked {
			if err := s.Cashier.Recheck(ctx, method, d.Payment); err != nil {
				return reconcile.Report{}, fmt.Errorf("settle %s: %w", d.Payment, err)
			}
			fmt.Fprintln(os.Stderr, "settled", d.Payment)
			settled = true
		}
	}
	if !settled {
		return report, nil
	}
	return reconcile.Day(ctx, s.Orders, method, gateway, day)
}

var reconcileAdvice = map[reconcile.Kind]string{
	reconcile.NotBooked:    "run again with --settle",
	reconcile.Unknown:      "no order has it; look it up at the gateway",
	reconcile.NotAtGateway: "ask the gateway",
	reconcile.Amount:       "ask the gateway",
	reconcile.InFlight:     "nothing, unless it is listed as stuck",
	reconcile.Unconfirmed:  "run again tomorrow",
}

func printReconciled(reports []reconcile.Report) error {
	show := func(s reconcile.Sum) string {
		if s.Currency == "" {
			return "-"
		}
		return s.Amount.Format(s.Currency) + " " + s.Currency
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0) // Flush reports any error
	for _, r := range reports {
		_, _ = fmt.Fprintf(table, "%s %s: %d matched (%d across midnight), %d differ, %d open, %d not railpool's\n",
			r.Method, r.Date, r.Matched, r.Straddling, len(r.Differences), len(r.Open), r.Foreign)
		for i, d := range slices.Concat(r.Differences, r.Open) {
			if i == 0 {
				_, _ = fmt.Fprintln(table, "KIND\tPAYMENT\tREFUND OR DISPUTE\tBOOKS\tGATEWAY\tWHAT TO DO")
			}
			what := cmp.Or(d.Refund, d.Dispute, "-")
			if d.Undone {
				what += " (undone)"
			}
			_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n", d.Kind, d.Payment, what, show(d.Books), show(d.Gateway), reconcileAdvice[d.Kind])
		}
	}
	return table.Flush()
}
