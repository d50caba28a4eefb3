package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"railpool/api/v1/report"
	"railpool/internal/app"
	"railpool/internal/office/books"
	"railpool/internal/rail/money"
	"railpool/orderpool"
)

func agenciesCommand() *cobra.Command {
	list := &cobra.Command{Use: "list", Short: "List the agencies, with their terms and balances", Args: cobra.NoArgs}
	list.RunE = withSystem(func(ctx context.Context, s *app.System, _ []string) error {
		agencies, err := s.Reports.Agencies(ctx)
		if err != nil {
			return err
		}
		return printAgencies(agencies...)
	})
	return group("agencies", "Keep the accounts of agencies; railpool keys add --role agency makes one",
		list, termsCommand(), statementCommand(),
		transferCommand("deposit NAME AMOUNT", "Book money that an agency has paid the railway", orderpool.Deposit, cobra.ExactArgs(2)),
		transferCommand("withdraw NAME AMOUNT", "Book money that the railway has paid back to an agency", orderpool.Withdrawal, cobra.ExactArgs(2)),
		transferCommand("pay-commission NAME [AMOUNT]", "Move commission, by default all that is due, into an agency's balance", orderpool.CommissionPaid, cobra.RangeArgs(1, 2)),
	)
}

func printAgencies(agencies ...report.Agency) error {
	return printTable("ID\tCURRENCY\tBALANCE\tCREDIT\tAVAILABLE\tCOMMISSION\tDUE\tWEBHOOK\tNAME", agencies, func(a report.Agency) []string {
		c := a.Currency
		return []string{
			a.ID, cmp.Or(c, "-"), a.Balance.Format(c), a.Credit.Format(c), a.Available.Format(c), fmt.Sprint(a.CommissionPercent, "%"),
			a.Commission.Format(c), cmp.Or(a.WebhookHost, "-"), a.Name,
		}
	})
}

// withAgency turns work on the agency that the first argument names into a command's RunE.
func withAgency(work func(ctx context.Context, s *app.System, a report.Agency, args []string) error) func(*cobra.Command, []string) error {
	return withSystem(func(ctx context.Context, s *app.System, args []string) error {
		if _, err := s.Refresh(ctx); err != nil {
			return err
		}
		agency, err := s.Reports.Agency(ctx, args[0])
		if err != nil {
			return err
		}
		return work(ctx, s, agency, args[1:])
	})
}

func showAgency(ctx context.Context, s *app.System, id string) error {
	agency, err := s.Reports.Agency(ctx, id)
	if err != nil {
		return err
	}
	return printAgencies(agency)
}

func termsCommand() *cobra.Command {
	var credit, commission, webhook string
	var terms books.Terms
	cmd := &cobra.Command{Use: "set NAME", Short: "Change an agency's credit, commission or webhook", Args: cobra.ExactArgs(1)}
	cmd.RunE = withAgency(func(ctx context.Context, s *app.System, a report.Agency, _ []string) error {
		if cmd.Flags().Changed("credit") {
			sum, err := money.Parse(credit, a.Currency)
			if terms.Credit = &sum; err != nil {
				return fmt.Errorf("--credit: %w", err)
			}
		}
		if cmd.Flags().Changed("commission") {
			rate, err := money.ParsePercent(commission)
			if terms.Rate = &rate; err != nil {
				return fmt.Errorf("--commission: %w", err)
			}
		}
		if cmd.Flags().Changed("webhook") {
			terms.WebhookURL = &webhook
		}
		secret, err := s.Books.SetTerms(ctx, a.ID, terms)
		if err != nil {
			return err
		} else if secret != "" {
			fmt.Printf("The webhook's secret, which cannot be shown again: %s\n", secret)
		}
		return showAgency(ctx, s, a.ID)
	})
	cmd.Flags().StringVar(&credit, "credit", "", "how far below zero its balance may go, as a `sum` such as 1100.00")
	cmd.Flags().StringVar(&commission, "commission", "", "its share of the fares of new orders, as a `percentage` such as 2.5")
	cmd.Flags().StringVar(&webhook, "webhook", "", "the `URL` at which it hears of its orders; empty for none")
	cmd.Flags().BoolVar(&terms.NewSecret, "new-secret", false, "sign its webhook with a new secret, and print that")
	cmd.MarkFlagsOneRequired("credit", "commission", "webhook", "new-secret")
	return cmd
}

func transferCommand(use, short string, kind orderpool.EntryKind, args cobra.PositionalArgs) *cobra.Command {
	transfer, e := books.Transfer{Kind: kind}, editing{}
	cmd := &cobra.Command{Use: use, Short: short, Args: args}
	cmd.RunE = withAgency(func(ctx context.Context, s *app.System, a report.Agency, args []string) (err error) {
		if len(args) > 0 {
			transfer.Amount, err = money.Parse(args[0], a.Currency)
		}
		if err == nil {
			_, err = s.Books.Transfer(ctx, e.edit().Request, a.ID, transfer)
		}
		if err != nil {
			return err
		}
		return showAgency(ctx, s, a.ID)
	})
	cmd.Flags().StringVar(&transfer.Reference, "reference", "", "any `text` for the statement, such as the bank's reference")
	return e.keyed(cmd)
}

func statementCommand() *cobra.Command {
	var totals bool
	cmd := &cobra.Command{Use: "statement NAME [DATE [LAST_DATE]]", Short: "Print the lines of an agency's statement as CSV", Args: cobra.RangeArgs(1, 3)}
	cmd.RunE = withAgency(func(ctx context.Context, s *app.System, a report.Agency, args []string) error {
		if !totals {
			return printList[report.Movement](ctx)(s.Reports.Movements(a, days(args)))
		}
		statement, err := s.Reports.Statement(ctx, a, days(args))
		if err != nil {
			return err
		}
		return printJSON(statement)
	})
	cmd.Flags().BoolVar(&totals, "totals", false, "print its opening and closing balances and its sums, as JSON")
	return cmd
}
