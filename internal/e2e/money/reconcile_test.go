package money

import (
	"context"
	"encoding/json"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/internal/e2e/railway"
	"railpool/internal/ops/reconcile"
	"railpool/internal/outside/payment"
)

type difference struct{ Kind, Payment, Refund string }

type reconciled struct {
	Matched, Straddling, Foreign int
	Differences, Open            []difference
}

func (r *rig) reconcile(date string, exit int, flags ...string) reconciled {
	r.t.Helper()
	out := r.Try(append([]string{"reconcile", "--json", "--date", date, "--method", r.method}, flags...)...)
	require.Equal(r.t, exit, out.Exit, "%+v", out)
	var reports []reconciled
	require.NoError(r.t, json.Unmarshal([]byte(out.Stdout), &reports), "%+v", out)
	require.Len(r.t, reports, 1, "%+v", out)
	return reports[0]
}

func TestReconcileIsNotFooledByMidnight(t *testing.T) {
	each(t, every, 3, func(t *testing.T, r *rig) {
		r.Clock.Set(railway.At("03-10 23:59:58"))
		r.buy(railway.Through())
		order := r.Agency.Hold(railway.Through())
		p := r.begin(r.Agency, order.ID)
		require.True(t, r.payQuietly(p))
		want := 1
		if r.fake != nil { // a gateway whose clock is ahead
			r.fake.SetClock(func() time.Time { return r.Clock.Now().Add(3 * time.Second) })
			r.buy(railway.Through())
			want++
		}
		r.Clock.Set(railway.At("03-11 00:00:03"))
		require.True(t, r.announce(p))
		r.Agency.Refund(order.Tickets[0].ID)
		r.repaid(order.ID)
		for _, date := range []string{"2027-03-10", "2027-03-11"} {
			require.Equal(t, reconciled{Matched: want + 1, Straddling: want, Differences: []difference{}, Open: []difference{}}, r.reconcile(date, 0))
		}
		require.Contains(t, r.Command("reconcile"), r.method+" 2027-03-10: ")
	})
}

func TestReconcileListsDifferencesAndSettlesMissedMoney(t *testing.T) {
	each(t, every, 5, func(t *testing.T, r *rig) {
		_, byHand := r.buy(railway.Through())
		gateway := r.App.Gateways[r.method]
		r.Eventually("a refund is made by hand", func() bool {
			return gateway.Refund(t.Context(), payment.Refund{ID: "BYHAND", Payment: byHand.ID, Amount: 100, Currency: "CNY"}) == nil
		})

		missed := r.Agency.Hold(railway.Through())
		unheard := r.begin(r.Agency, missed.ID)
		require.True(t, r.payQuietly(unheard))

		invented := r.begin(r.Agency, r.Agency.Hold(railway.Through()).ID)
		require.NoError(t, r.App.Cashier.Settle(t.Context(), r.method, payment.Outcome{ID: invented.ID, State: payment.Paid, Amount: fare, Currency: "CNY"}))

		_, altered := r.buy(railway.Through())
		alter := func(by int) {
			_, err := r.Mongo.Database(r.Prefix+"_orderpool").Collection("ledger").
				UpdateOne(t.Context(), bson.M{"payment": altered.ID}, bson.M{"$inc": bson.M{"amount": by}})
			require.NoError(t, err)
		}
		alter(1)
		defer alter(-1)

		other, err := gateway.Start(t.Context(), payment.Charge{
			ID: "SHOP01", Amount: 100, Currency: "CNY", Subject: "Tea", Expires: time.Now().Add(time.Hour), ReturnURL: r.URL, NotifyURL: r.URL,
		})
		require.NoError(t, err)
		require.True(t, r.payQuietly(railway.Payment{ID: "SHOP01", URL: other.URL, QR: other.QR}))

		want := []difference{{"unknown", byHand.ID, "BYHAND"}, {"not_at_gateway", invented.ID, ""}, {"amount", altered.ID, ""}}
		report := r.reconcile("2027-03-10", 1)
		require.ElementsMatch(t, append(want, difference{"not_booked", unheard.ID, ""}), report.Differences)
		require.Equal(t, 1, report.Foreign)
		require.Contains(t, r.Try("reconcile", "--date", "2027-03-10").Stdout, "538.01 CNY")
		require.Equal(t, "unpaid", r.Agency.Order(missed.ID).Status)

		require.ElementsMatch(t, want, r.reconcile("2027-03-10", 1, "--settle").Differences)
		require.Equal(t, "paid", r.Agency.Order(missed.ID).Status)
		require.Contains(t, r.Try("reconcile", "--method", "cheque").Stderr, "cheque")
	})
}

// overnight is a gateway whose statements are ready only for the days before until.
type overnight struct {
	payment.Gateway
	until time.Time
}

func (g overnight) Statement(ctx context.Context, day time.Time) ([]payment.Entry, error) {
	if !day.Before(g.until) {
		return nil, errors.New("not ready")
	}
	return g.Gateway.Statement(ctx, day)
}

func TestReconcilePassesADayWithNoTrades(t *testing.T) {
	each(t, []string{"alipay", "wechat"}, 1, func(t *testing.T, r *rig) {
		r.fake.Overnight()
		r.Clock.Set(railway.At("03-11 08:00"))
		early := r.Try("reconcile", "--method", r.method)
		require.Equal(t, 1, early.Exit)
		require.Contains(t, early.Stderr, "not ready until 10:00")
		r.Clock.Set(railway.At("03-11 10:00"))
		require.Zero(t, r.reconcile("2027-03-10", 0).Matched)
	})
}

func TestReconcileWaitsForTheNextStatement(t *testing.T) {
	t.Parallel()
	r, midnight := start(t, "alipay", 1), railway.At("03-11 00:00")
	r.Clock.Set(midnight.Add(-time.Second))
	r.fake.SetClock(func() time.Time { return midnight })
	_, p := r.buy(railway.Through())
	report, err := reconcile.Day(t.Context(), r.App.Orders, r.method, overnight{r.App.Gateways[r.method], midnight}, railway.At("03-10 00:00"))
	require.NoError(t, err)
	require.Empty(t, report.Differences)
	require.Equal(t, []reconcile.Difference{{
		Kind: reconcile.Unconfirmed, Movement: reconcile.Movement{Payment: p.ID}, Books: reconcile.Sum{Amount: fare, Currency: "CNY"},
	}}, report.Open)
}
