package app

import (
	"context"
	"errors"
)

// toFormat3 unpacks what each waitlist entry needs, and records which accounts have paid and which runs the timetable has
// dropped or renamed a station of. It sums the ledger again, as format 2 may have begun while an older node sold.
func toFormat3(ctx context.Context, s *System) error {
	return errors.Join(s.Orders.SpellOutNeeds(ctx), s.Orders.CountBought(ctx), s.Seats.RealignDays(ctx), toFormat2(ctx, s))
}
