// Command railpool sells railway seats, leg by leg. Run `railpool demo` to see it.
package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"os/user"
	"syscall"

	"github.com/spf13/cobra"

	"railpool/internal/app"
	"railpool/internal/app/config"
	"railpool/internal/store/journal"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	if err := root().ExecuteContext(journal.As(ctx, journal.Actor{ID: operator(), Role: "command", Name: operator()})); err != nil {
		fmt.Fprintln(os.Stderr, "railpool:", err)
		os.Exit(1)
	}
}

func root() *cobra.Command {
	cmd := &cobra.Command{
		Use: "railpool", Short: "A railway seat-reservation system that sells each seat leg by leg",
		Version: app.Version(), SilenceErrors: true,
		// This runs once the flags and arguments have passed, so only a mistake in those shows the usage.
		PersistentPreRun: func(cmd *cobra.Command, _ []string) { cmd.SilenceUsage = true },
	}
	cmd.PersistentFlags().String("config", "", "the settings `file` (default ./"+config.File+", if there is one)")
	cmd.AddCommand(
		demoCommand(),
		serveCommand(),
		setupCommand(),
		dictionaryCommand(),
		rolloverCommand(),
		runCommand(),
		pricesCommand(),
		promotionsCommand(),
		reportCommand(),
		reconcileCommand(),
		keysCommand(),
		staffCommand(),
		agenciesCommand(),
		journalCommand(),
		auditCommand(),
		backupCommand(),
		restoreCommand(),
		versionCommand(),
	)
	return cmd
}

// group returns a command that only holds others, and fails on an unknown one.
func group(use, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() }}
	cmd.AddCommand(commands...)
	return cmd
}

// settings loads the settings and starts the log that they ask for.
func settings(cmd *cobra.Command) (config.Config, error) {
	c, err := config.Load(cmd.Flag("config").Value.String())
	startLog(c.Log)
	return c, err
}

func startLog(c config.Log) {
	options := &slog.HandlerOptions{Level: c.Level}
	var handler slog.Handler = slog.NewTextHandler(os.Stderr, options)
	if c.Format == "json" {
		handler = slog.NewJSONHandler(os.Stderr, options)
	}
	slog.SetDefault(slog.New(handler))
}

// withSystem turns work on the railway's databases into a command's RunE.
func withSystem(work func(ctx context.Context, s *app.System, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		c, err := settings(cmd)
		if err != nil {
			return err
		}
		return open(cmd.Context(), c, func(s *app.System) error { return work(cmd.Context(), s, args) })
	}
}

func open(ctx context.Context, c config.Config, work func(*app.System) error) error {
	c.SearchOnly = false
	s, err := app.Open(ctx, c, app.Options{})
	if err != nil {
		return err
	}
	defer s.Close()
	return work(s)
}

// operator names whoever runs a command, for the records of who did what.
func operator() string {
	if u, err := user.Current(); err == nil {
		return "command line: " + u.Username
	}
	return "command line"
}
