package main

import (
	"log/slog"
	"runtime"

	"github.com/spf13/cobra"

	"railpool/internal/app"
)

// ballast is memory that is never touched, so it costs none. The collector counts
// it as live, and so does not run dozens of times a second while the real heap is small.
const ballast = 128 << 20

func serveCommand() *cobra.Command {
	return &cobra.Command{
		Use: "serve", Short: "Sell tickets, with the settings in config.yaml and the environment", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			c, err := settings(cmd)
			if err != nil {
				return err
			}
			defer runtime.KeepAlive(make([]byte, ballast))
			node, err := app.Start(cmd.Context(), c, app.Options{})
			if err != nil {
				return err
			}
			defer node.Close()
			slog.Info("listening", "url", node.URL, "version", app.Version())
			if node.AwaitReady(cmd.Context()) == nil {
				slog.Info("ready")
				if node.Remaining.Dictionary() == nil {
					slog.Warn("there is no timetable yet: run railpool dictionary import, or upload one at /operator")
				}
			}
			<-cmd.Context().Done()
			slog.Info("stopping")
			return nil
		},
	}
}
