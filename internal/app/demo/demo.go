// Package demo runs a small railway from nothing: the sample timetable, some
// seats already sold, sandbox money, and a key for each role.
package demo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"syscall"
	"time"

	"railpool/dictionary"
	"railpool/dictionary/sample"
	"railpool/internal/app"
	"railpool/internal/app/config"
	"railpool/internal/outside/notice"
)

// Run serves the demo until ctx ends, and tells out how to use it. start sets
// the clock unless it is zero. The data lives in a folder that Run removes.
func Run(ctx context.Context, listen string, start time.Time, out io.Writer) (err error) {
	c := config.Default()
	c.Listen, c.Clock, c.Payment.Sandbox.Enabled = listen, start, true
	if address, err := net.ResolveTCPAddr("tcp", listen); err != nil || !address.IP.IsLoopback() {
		return fmt.Errorf("the demo prints its keys and takes sandbox money, so it listens on loopback only, not on %q", listen)
	}
	if c.DataDir, err = os.MkdirTemp("", "railpool-demo-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(c.DataDir)) }()
	options := app.Options{Board: &notice.Board{}, Prepare: stock}
	node, err := app.Start(ctx, c, options)
	if errors.Is(err, syscall.EADDRINUSE) && listen == config.Default().Listen {
		c.Listen = "127.0.0.1:0"
		node, err = app.Start(ctx, c, options)
	}
	if err != nil {
		return err
	}
	defer node.Close()
	if node.AwaitReady(ctx) == nil {
		if err := welcome(ctx, node, out); err != nil {
			return err
		}
	}
	<-ctx.Done()
	return nil
}

// stock puts the sample timetable on sale, sells some of it, and changes one run.
func stock(ctx context.Context, s *app.System) error {
	d, err := sample.Dictionary(s.Config.Zone.Location)
	if err != nil {
		return err
	}
	if _, err := s.Dictionaries.Import(ctx, d, dictionary.Importer{By: "demo"}); err != nil {
		return err
	}
	if _, err := s.Rollover.Run(ctx, false, nil); err != nil {
		return err
	}
	if _, err := s.Refresh(ctx); err != nil {
		return err
	}
	if err := sellSome(ctx, s); err != nil {
		return err
	}
	return disrupt(ctx, s)
}
