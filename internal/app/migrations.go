package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"railpool/internal/store/database"
)

// migrations[n] takes the data from format n to format n+1. Several processes may run one at the
// same time, and one may go on while another already sells, so each must be safe to repeat on a live railway.
var migrations = [database.FormatVersion]func(context.Context, *System) error{
	1: sumLedger,
	2: reviewKeptRunsAndBuyers,
}

// migrate applies the migrations from a format on. 0 needs none.
func (s *System) migrate(ctx context.Context, from int) error {
	if from == 0 {
		return nil
	}
	for format := from; format < database.FormatVersion; format++ {
		slog.Info("upgrading the stored data", "from_format", format)
		if err := migrations[format](ctx, s); err != nil {
			return fmt.Errorf("upgrade the data from format %d: %w", format, err)
		}
	}
	return database.EndUpgrade(ctx, s.Client, s.Config.Mongo.Prefix)
}

// sumLedger adds the turnover, which format 1 lacks.
func sumLedger(ctx context.Context, s *System) error {
	return s.Office.Orders.RecountTurnover(ctx, s.Config.Zone.Location)
}

// reviewKeptRunsAndBuyers adds what format 2 lacks: which runs the timetable has dropped or renamed a station
// of, and which accounts have paid. It sums the ledger again, as format 2 may have begun while an older node sold.
func reviewKeptRunsAndBuyers(ctx context.Context, s *System) error {
	return errors.Join(s.Seats.RealignDays(ctx), s.Office.Orders.CountBought(ctx), sumLedger(ctx, s))
}
