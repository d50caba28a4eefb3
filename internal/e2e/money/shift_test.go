package money

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/internal/e2e/railway"
	"railpool/internal/store/commit"
	"railpool/orderpool"
)

type shift struct {
	Window, Currency                                string
	Number, Cash, Card, Fees, Sales, Refunds, Voids int
}

func openShift(window *railway.Caller) shift {
	return railway.As[shift](window.Get("/v1/window/shift"))
}

func closeShift(window *railway.Caller) shift {
	return railway.As[shift](window.Post("/v1/window/shift/close", nil))
}

func TestAShiftClosesOnItsTotals(t *testing.T) {
	t.Parallel()
	r := start(t, "sandbox", 5)
	r.Clock.Set(railway.Departure.Add(-10 * time.Hour))
	w, other := r.Window, r.Key("window", "window 2")
	kept := w.Buy(railway.Through())
	short := w.Buy(railway.Between("武汉", "长沙南"))
	w.Post("/v1/orders/"+w.Hold(railway.Between("长沙南", "深圳北")).ID+"/payments", railway.JSON{"method": "card"}).Is(http.StatusCreated)
	void := "/v1/orders/" + w.Buy(railway.Between("武汉", "咸宁北")).ID + "/void"
	other.Post(void, nil).Refused(409, "not_refundable")
	w.Post(void, nil).Is(http.StatusOK)
	w.Post(void, nil).Refused(409, "not_refundable")
	w.Refund(short.Tickets[0].ID)
	other.Buy(railway.Through())
	r.pay(w, w.Hold(railway.Through()).ID) // no money crosses the counter

	want := shift{Window: "window 1", Currency: "CNY", Number: 1, Cash: 57100, Card: 37300, Fees: 3300, Sales: 111600, Refunds: 13200, Voids: 4000}
	require.Equal(t, want, openShift(w))
	require.Equal(t, want, closeShift(w.Keyed("evening")))
	require.Equal(t, shift{Window: "window 1", Currency: "CNY", Number: 2}, openShift(w))

	r.Clock.Advance(31 * time.Minute)
	w.Post("/v1/orders/"+kept.ID+"/void", nil).Refused(409, "not_refundable")
	w.Buy(railway.Through())
	r.Restart()
	require.Equal(t, want, closeShift(w.Keyed("evening")))
	second := closeShift(w)
	require.Equal(t, shift{Window: "window 1", Currency: "CNY", Number: 2, Cash: fare, Sales: fare}, second)
	third := closeShift(other)
	require.Equal(t, []shift{second, want}, pages[shift](w, "/v1/window/shifts"))
	require.ElementsMatch(t, []shift{third, second, want}, pages[shift](r.Operator, "/v1/window/shifts"))
	r.Agency.Get("/v1/window/shifts").Refused(403, "forbidden")
}

func TestEachSaleIsInOneShiftHoweverClosingsFall(t *testing.T) {
	t.Parallel()
	const sales = 60
	r := start(t, "sandbox", sales)
	windows := []*railway.Caller{r.Window, r.Window.On(r.AddNode())}
	orders := make([]string, sales)
	for i := range orders {
		orders[i] = r.Window.Hold(railway.Through()).ID
	}
	answers := railway.Together(sales+20, func(i int) *railway.Answer {
		if i < sales {
			time.Sleep(time.Duration(i) * 3 * time.Millisecond)
			return windows[i%2].Post("/v1/orders/"+orders[i]+"/payments", railway.JSON{"method": "cash"})
		}
		time.Sleep(time.Duration(i-sales) / 2 * 18 * time.Millisecond)
		return windows[i%2].Post("/v1/window/shift/close", nil)
	})
	require.Equal(t, map[string]int{"ok": sales + 20}, railway.Tally(answers))
	cash, numbers := openShift(r.Window).Cash, map[int]bool{}
	for _, s := range pages[shift](r.Window, "/v1/window/shifts") {
		cash, numbers[s.Number] = cash+s.Cash, true
	}
	require.Equal(t, sales*fare, cash)
	require.Len(t, numbers, 20)
}

func TestALongShiftSurvivesAClosingThatStopsHalfWay(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{NoAudit: true}) // its entries belong to no order
	till := railway.As[struct{ Till string }](r.Window.Get("/v1/window/shift")).Till
	entries := make([]orderpool.Entry, 3500)
	for i := range entries {
		entries[i] = orderpool.Entry{At: r.Clock.Now(), Kind: orderpool.MoneyIn, Amount: 100, Currency: "CNY", Method: "cash", Till: till}
	}
	ledger := r.Mongo.Database(r.Prefix + "_orderpool").Collection("ledger")
	_, err := ledger.InsertMany(t.Context(), entries)
	require.NoError(t, err)

	// The first step of a closing, and no more.
	pipeline, err := commit.Start(r.App.Client, commit.DefaultSettings(), func(tx *commit.Tx) *orderpool.Batch { return r.App.Orders.Begin(tx, r.Clock.Now()) })
	require.NoError(t, err)
	defer pipeline.Close()
	more, err := commit.Do(t.Context(), pipeline, 0, func(*orderpool.Batch) {}, func(b *orderpool.Batch) (bool, error) {
		_, more := b.Gather(till)
		return more, nil
	})
	require.NoError(t, err)
	require.True(t, more)

	r.Restart()
	require.Equal(t, 350000, openShift(r.Window).Cash)
	require.Equal(t, 350000, closeShift(r.Window).Cash)
	stamped, err := ledger.CountDocuments(t.Context(), bson.M{"shift": till + "-000001"})
	require.NoError(t, err)
	require.EqualValues(t, len(entries), stamped)
}
