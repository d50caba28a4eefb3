package app

import (
	"context"
	"errors"

	"railpool/internal/people/account"
)

// toFormat4 names the places in each run's plan, and has kept runs stop selling the rides that the newest
// timetable lacks. It marks each order for the service desk's searches, says which are agencies',
// and has a resident's number stand for one person under any type.
func toFormat4(ctx context.Context, s *System) error {
	keys, err := s.Accounts.ListKeys(ctx, account.Agency)
	if err != nil {
		return err
	}
	var agencies []string
	for _, key := range keys {
		agencies = append(agencies, key.ID)
	}
	return errors.Join(s.Seats.NamePlaces(ctx), s.Seats.RealignDays(ctx), s.Orders.MarkOrders(ctx, agencies), s.Upkeep.Reidentify(ctx))
}
