package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"railpool/dictionary"
	"railpool/internal/app"
	"railpool/internal/ops/rollover"
)

func rolloverCommand() *cobra.Command {
	var extra []string
	cmd := &cobra.Command{
		Use: "rollover", Short: "Do the nightly job now: open the sale window, archive and retire what is over", Args: cobra.NoArgs,
		RunE: withSystem(func(ctx context.Context, s *app.System, _ []string) error {
			dates := make([]dictionary.Date, len(extra))
			for i, text := range extra {
				if err := dates[i].UnmarshalText([]byte(text)); err != nil {
					return fmt.Errorf("--extra: %w", err)
				}
			}
			if err := s.Rollover.AddExtra(ctx, dates, operator()); err != nil {
				return err
			}
			return runRollover(ctx, s)
		}),
	}
	cmd.Flags().StringSliceVar(&extra, "extra", nil, "also open the runs that start on these `dates` beyond the sale window, and sell them at once")
	return cmd
}

func runRollover(ctx context.Context, s *app.System) error {
	var bars progressBars
	result, err := s.Rollover.Run(ctx, true, bars.show)
	if err == nil {
		bars.show(rollover.Progress{Step: "writing remaining documents"})
		err = s.Remaining.Flush(ctx)
	}
	bars.show(rollover.Progress{})
	switch {
	case err != nil:
		return err
	case result.Dictionary == 0 && result.SourceError == "":
		return errors.New("there is no timetable to open: run railpool dictionary import first")
	}
	fmt.Printf("Dictionary version %d, in %s.\n", result.Dictionary, s.Clock().Sub(result.Started).Round(100*time.Millisecond))
	printChanges(result.Runs)
	fmt.Printf("Orders: %d archived, %d erased. Days: %d retired.\n", result.Archived, result.Erased, result.Retired)
	if result.SourceError != "" {
		return fmt.Errorf("rollover.dictionary.path was refused, so the last good timetable is on sale: %s", result.SourceError)
	}
	return nil
}

func printChanges(c rollover.Changes) {
	fmt.Printf("Runs: %d opened, %d updated, %d withdrawn, %d kept on an earlier version.\n", c.Opened, c.Updated, c.Withdrawn, c.Kept)
	for _, run := range c.KeptRuns {
		start, _ := run.Start() // the ID came from the job, so it is well formed
		fmt.Printf("  %s %s has tickets, a waitlist or an operator's changes\n", start, run.Train())
	}
	if more := c.Kept - len(c.KeptRuns); more > 0 {
		fmt.Printf("  and %d more\n", more)
	}
}

// progressBars shows each step on stderr: as a bar on a terminal, and as a line in a log.
type progressBars struct {
	step string
	bar  *progressbar.ProgressBar
}

func (b *progressBars) show(p rollover.Progress) {
	if p.Step != b.step {
		if b.bar != nil {
			_ = b.bar.Finish() // a bar that cannot be drawn is no reason to stop
			fmt.Fprintln(os.Stderr)
		}
		b.step, b.bar = p.Step, nil
		if p.Total > 0 && term.IsTerminal(int(os.Stderr.Fd())) {
			b.bar = progressbar.NewOptions(p.Total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(p.Step),
				progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionShowCount(), progressbar.OptionSetWidth(30))
		} else if p.Step != "" {
			fmt.Fprintln(os.Stderr, p.Step)
		}
	}
	if b.bar != nil {
		_ = b.bar.Set(p.Done)
	}
}
