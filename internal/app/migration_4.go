package app

import (
	"context"
	"errors"
)

// toFormat4 names the places in each run's plan, and has kept runs stop selling the rides that the newest timetable lacks.
func toFormat4(ctx context.Context, s *System) error {
	return errors.Join(s.Seats.NamePlaces(ctx), s.Seats.RealignDays(ctx))
}
