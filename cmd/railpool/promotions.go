package main

import (
	"context"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"railpool/api/v1/report"
	"railpool/internal/app"
	"railpool/internal/rail/money"
	"railpool/orderpool"
)

func promotionsCommand() *cobra.Command {
	list := &cobra.Command{Use: "list", Short: "Print the codes as JSON, with their uses", Args: cobra.NoArgs}
	list.RunE = withSystem(func(ctx context.Context, s *app.System, _ []string) error {
		found, _, err := s.Orders.Promotions(ctx, "", math.MaxInt32)
		if err != nil {
			return err
		}
		views := []report.Promotion{}
		for _, p := range found {
			views = append(views, report.ViewPromotion(p))
		}
		return printJSON(views)
	})

	var terms orderpool.Offering
	var amount string
	set := editPromotion("set CODE", "Make a code, or give one other terms", func(ctx context.Context, s *app.System, code string) (_ orderpool.Promotion, err error) {
		if d := s.Remaining.Dictionary(); d != nil && amount != "" {
			if terms.Amount, err = money.Parse(amount, d.Currency); err != nil {
				return orderpool.Promotion{}, fmt.Errorf("--amount: %w", err)
			}
		}
		return s.Dispatch.SetPromotion(ctx, code, terms)
	})
	set.Flags().IntVar(&terms.Percent, "percent", 0, "off each ticket")
	set.Flags().StringVar(&amount, "amount", "", "a `sum` off each ticket, such as 20.00")
	set.Flags().IntVar(&terms.Limit, "limit", 0, "the most orders that can use it; 0 for no limit")
	dateFlag(set, &terms.From, "from", "the first `date` on which it can be used")
	dateFlag(set, &terms.Until, "until", "the last `date`")
	scopeFlags(set, &terms.Scope)

	end := editPromotion("end CODE", "Have a code refused from now on", func(ctx context.Context, s *app.System, code string) (orderpool.Promotion, error) {
		return s.Dispatch.EndPromotion(ctx, code)
	})
	return group("promotions", "Show and change promotion codes", list, set, end)
}

func editPromotion(use, short string, edit func(context.Context, *app.System, string) (orderpool.Promotion, error)) *cobra.Command {
	return &cobra.Command{Use: use, Short: short, Args: cobra.ExactArgs(1), RunE: withSystem(func(ctx context.Context, s *app.System, args []string) error {
		if _, err := s.Refresh(ctx); err != nil {
			return err
		}
		p, err := edit(ctx, s, args[0])
		if err != nil {
			return err
		}
		return printJSON(report.ViewPromotion(&p))
	})}
}
