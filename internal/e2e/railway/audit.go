package railway

import (
	"context"

	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/stretchr/testify/require"

	"railpool/internal/ops/audit"
	"railpool/internal/store/database"
)

// Audit ends the test unless the stored documents keep every invariant.
func (r *Railway) Audit() {
	r.t.Helper()
	// The test's own context has ended by the time of its last audit.
	report, err := audit.Run(context.Background(), r.Mongo, r.Prefix, audit.Options{Zone: r.settings.Zone.Location, RealName: r.settings.Rules.Order.RealName})
	require.NoError(r.t, err)
	require.Empty(r.t, report.Findings, "the audit")
}

// SalesAgree fails the test unless the sales book adds up to the orders. None may have been erased.
func (r *Railway) SalesAgree() {
	r.t.Helper()
	var want [3]int
	for _, name := range []string{"orders", "archive"} {
		err := database.Each(r.t.Context(), r.Mongo.Database(r.Prefix+"_orderpool").Collection(name), bson.M{}, func(o *struct {
			Fees, Waived int
			Tickets      []struct {
				State, Lap string
				Price      int
			}
		}) {
			want[2] += o.Fees - o.Waived
			for _, t := range o.Tickets {
				if t.State == "issued" && t.Lap == "" {
					want[0], want[1] = want[0]+1, want[1]+t.Price
				}
			}
		})
		require.NoError(r.t, err)
	}
	var got [3]int
	split := r.Operator.Get("/v1/reports/split", "by", "class", "date", "2020-01-01", "to", "2040-01-01")
	for _, line := range As[struct {
		Lines []struct{ Sold, Refunded, Fares, Fees int }
	}](split).Lines {
		got[0], got[1], got[2] = got[0]+line.Sold-line.Refunded, got[1]+line.Fares, got[2]+line.Fees
	}
	require.Equal(r.t, want, got, "tickets, fares and fees in the sales book")
}
