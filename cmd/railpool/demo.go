package main

import (
	"cmp"
	"fmt"
	"log/slog"
	"os"

	"github.com/spf13/cobra"

	"railpool/internal/app/config"
	"railpool/internal/app/demo"
	"railpool/internal/store/mongod"
)

func demoCommand() *cobra.Command {
	var listen string
	cmd := &cobra.Command{
		Use: "demo", Short: "Sell the sample timetable on loopback, with sandbox money", Args: cobra.NoArgs,
		Long: "Sell the sample timetable on loopback, with sandbox money.\n\nThe demo reads no settings file. Its data is in a temporary folder, which is removed when it stops.",
		RunE: func(cmd *cobra.Command, _ []string) error {
			startLog(config.Log{Level: slog.LevelWarn})
			c, err := config.FromEnvironment()
			if err != nil {
				return err
			}
			if _, err := mongod.Install(cmd.Context(), os.Stderr); err != nil {
				return err
			}
			fmt.Fprintln(os.Stderr, "Putting the sample timetable on sale…")
			return demo.Run(cmd.Context(), cmp.Or(listen, c.Listen), c.Clock, os.Stdout)
		},
	}
	cmd.Flags().StringVar(&listen, "listen", "", "a loopback `address` (default RAILPOOL_LISTEN or 127.0.0.1:8080, and a free port if that is taken)")
	return cmd
}
