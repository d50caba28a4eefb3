// Package demo runs a small railway from nothing: the sample timetable, some
// seats already sold, sandbox money, and a key for each role.
package demo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"railpool/dictionary"
	"railpool/dictionary/sample"
	"railpool/internal/app"
	"railpool/internal/app/config"
	"railpool/internal/kit/brand"
	"railpool/internal/outside/notice"
	"railpool/internal/rail/rules"
)

// Run serves the demo until ctx ends, and tells out how to use it. start sets
// the clock unless it is zero. The data lives in a folder that Run removes.
func Run(ctx context.Context, listen string, start time.Time, out io.Writer) (err error) {
	c := config.Default()
	c.Listen, c.Clock, c.Payment.Sandbox.Enabled = listen, start, true
	c.Receipt.Address, c.Receipt.TaxID = "1 Sample Street", "SAMPLE-0001"
	c.Railway = brand.Settings{Name: "Sample Railway", Colour: "#0b5cad", Contact: "help@example.com", Terms: "Tickets from this demo are not good for travel."}
	c.Rules.Fare.Types = []rules.FareKind{{Name: "senior", Label: rules.Label{Zh: "长者", En: "Senior"}, Percent: 70, FromAge: 65, Proof: true}}
	if address, err := net.ResolveTCPAddr("tcp", listen); err != nil || !address.IP.IsLoopback() {
		return fmt.Errorf("the demo prints its keys and takes sandbox money, so it listens on loopback only, not on %q", listen)
	}
	if c.DataDir, err = os.MkdirTemp("", "railpool-demo-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(c.DataDir)) }()
	c.Railway.Logo = filepath.Join(c.DataDir, "logo.svg")
	if err := os.WriteFile(c.Railway.Logo, []byte(logo), 0o600); err != nil {
		return err
	}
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
	if err := cmp.Or(movePrices(ctx, s), sellSome(ctx, s), holdForGroup(ctx, s)); err != nil {
		return err
	}
	return disrupt(ctx, s)
}
