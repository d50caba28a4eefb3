package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"railpool/dictionary"
	"railpool/internal/app"
	"railpool/internal/ops/audit"
)

func auditCommand() *cobra.Command {
	var date string
	var asJSON, repair bool
	cmd := &cobra.Command{
		Use: "audit", Short: "Check the invariants from the stored documents; safe while selling", Args: cobra.NoArgs,
		RunE: withSystem(func(ctx context.Context, s *app.System, _ []string) (err error) {
			options := audit.Options{Zone: s.Config.Zone.Location, RealName: s.Config.Rules.Order.RealName}
			if date != "" {
				if options.Date, err = dictionary.ParseDate(date); err != nil {
					return fmt.Errorf("--date: %w", err)
				}
			}
			report, err := audit.Run(ctx, s.Client, s.Config.Mongo.Prefix, options)
			if err == nil && repair && len(report.Derived) > 0 {
				if err = rebuild(ctx, s, report.Derived); err == nil {
					report, err = audit.Run(ctx, s.Client, s.Config.Mongo.Prefix, options)
				}
			}
			if err != nil {
				return err
			}
			return showAudit(report, asJSON)
		}),
	}
	cmd.Flags().StringVar(&date, "date", "", "check only the runs that start on this `date`, their seats and their orders")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the report as JSON")
	cmd.Flags().BoolVar(&repair, "repair", false, "rebuild each wrong sum from the seats, orders or ledger that it is derived from, then check again")
	return cmd
}

func rebuild(ctx context.Context, s *app.System, wrong []audit.Derived) error {
	for _, derived := range wrong {
		if err := s.Repair(ctx, derived); err != nil {
			return fmt.Errorf("repair %s: %w", derived, err)
		}
		fmt.Fprintln(os.Stderr, "repaired", derived)
	}
	return nil
}

// showAudit prints a report, and fails unless it is clean.
func showAudit(report audit.Report, asJSON bool) error {
	if asJSON {
		if err := json.NewEncoder(os.Stdout).Encode(report); err != nil {
			return err
		}
		return report.Err()
	}
	for _, finding := range report.Findings {
		fmt.Println(finding)
	}
	if report.Omitted > 0 {
		fmt.Printf("and %d more\n", report.Omitted)
	}
	fmt.Printf("Checked %d runs, %d seats and %d orders.\n", report.Runs, report.Seats, report.Orders)
	if len(report.Derived) > 0 {
		fmt.Printf("`railpool audit --repair` can rebuild %d of the documents at fault.\n", len(report.Derived))
	} else if len(report.Findings) == 0 {
		fmt.Println("The invariants hold.")
	}
	return report.Err()
}
