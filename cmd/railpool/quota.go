package main

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"railpool/internal/app"
	"railpool/internal/office/dispatch"
	"railpool/seatpool"
)

func quotaCommand() *cobra.Command {
	var q seatpool.Quota
	add := changeQuotas("add TRAIN", "Keep places for a channel, for long rides, or both",
		func(ctx context.Context, desk *dispatch.Desk, e dispatch.Edit, train string) error {
			return desk.AddQuota(ctx, e, train, q)
		})
	add.Flags().StringVar(&q.Class, "class", "", "the class of the places")
	add.Flags().IntVar(&q.Places, "places", 0, "how many to keep")
	add.Flags().StringVar((*string)(&q.Channel), "channel", "", "keep them for web, window, phone or agency")
	add.Flags().StringVar(&q.Agency, "agency", "", "keep them for the one agency with this `name` or ID")
	add.Flags().StringVar(&q.FirstDate, "first-date", "", "keep them only on runs that start on this `date` or later")
	add.Flags().StringVar(&q.LastDate, "last-date", "", "keep them only on runs that start on this `date` or earlier")
	add.Flags().StringVar(&q.From, "from", "", "with --to: keep them for rides that cover the one from this `station`")
	add.Flags().StringVar(&q.To, "to", "", "the `station` at which that ride ends")
	add.Flags().IntVar(&q.UntilMinutes, "until-minutes", 0, "give them to everyone this long before the run starts")
	return group("quota", "Show and change the places that a train keeps back, on its open runs and those to come",
		changeQuotas("show TRAIN", "List a train's quotas", nil),
		requiring(add, "class", "places"),
		changeQuotas("clear TRAIN", "Remove all of a train's quotas",
			func(ctx context.Context, desk *dispatch.Desk, e dispatch.Edit, train string) error {
				return desk.SetQuotas(ctx, e, train, nil)
			}),
	)
}

// changeQuotas returns a command that applies change, if it is not nil, and lists the train's quotas.
func changeQuotas(use, short string, change func(context.Context, *dispatch.Desk, dispatch.Edit, string) error) *cobra.Command {
	var e editing
	cmd := &cobra.Command{Use: use, Short: short, Args: cobra.ExactArgs(1), RunE: withSystem(func(ctx context.Context, s *app.System, args []string) error {
		_, err := s.Refresh(ctx)
		if err == nil && change != nil {
			err = change(ctx, s.Dispatch, e.edit(), args[0])
		}
		if err != nil {
			return err
		}
		quotas, revision, err := s.Dispatch.Quotas(ctx, args[0])
		if err != nil {
			return err
		}
		fmt.Fprintf(os.Stderr, "Revision %d.\n", revision)
		if len(quotas) == 0 {
			fmt.Println("No quotas.")
		}
		for _, q := range quotas {
			fmt.Println(q)
		}
		return nil
	})}
	if change != nil {
		e.on(cmd, "revision")
	}
	return cmd
}
