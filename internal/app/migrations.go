package app

import (
	"context"
	"fmt"
	"log/slog"

	"railpool/internal/store/database"
)

// migrations[n] takes the data from format n to format n+1. Several processes may run one at the
// same time, and one may go on while another already sells, so each must be safe to repeat on a live railway.
var migrations = [database.FormatVersion]func(context.Context, *System) error{
	1: toFormat2,
	2: toFormat3,
	3: toFormat4,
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
