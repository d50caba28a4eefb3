// Package bill makes a statement from the daily bills of Alipay or WeChat Pay.
// Both run by Beijing's days, and both promise a day's bill by ten the next morning.
package bill

import (
	"context"
	"errors"
	"fmt"
	"time"

	"railpool/dictionary"
	"railpool/internal/outside/payment"
)

// Beijing is the zone of every time that these gateways read or write.
var Beijing = time.FixedZone("CST", 8*60*60)

// The limits of one day's bill, packed and unpacked: some 30 million rows.
const (
	MaxPacked = 1 << 30
	MaxText   = 8 << 30
)

// due is how long after the start of its day a bill is ready.
const due = 34 * time.Hour

// ErrNone is a gateway's word that it has no bill for a day. It says so both before the bill is ready and after a day with no trades.
var ErrNone = errors.New("it is not ready until 10:00 the next day, Beijing time")

// Statement returns the entries of the day that starts at the given midnight, which outside China spans two bills.
func Statement(
	ctx context.Context, gateway string, day, now time.Time, read func(ctx context.Context, date string) ([]payment.Entry, error),
) ([]payment.Entry, error) {
	var entries []payment.Entry
	for d := dictionary.Midnight(day.In(Beijing), 0); d.Before(dictionary.Midnight(day, 1)); d = d.AddDate(0, 0, 1) {
		billed, err := read(ctx, d.Format(time.DateOnly))
		if noTrades := errors.Is(err, ErrNone) && now.Sub(d) >= due; err != nil && !noTrades {
			return nil, fmt.Errorf("read %s's bill for %s: %w", gateway, d.Format(time.DateOnly), err)
		}
		entries = append(entries, billed...)
	}
	return payment.OnDay(entries, day), nil
}
