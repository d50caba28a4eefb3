package app

import "context"

// toFormat2 adds the turnover, which is the ledger summed by the hour.
func toFormat2(ctx context.Context, s *System) error {
	return s.Orders.RecountTurnover(ctx, s.Config.Zone.Location)
}
