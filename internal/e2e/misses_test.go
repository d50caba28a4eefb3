package e2e

import (
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"railpool/internal/e2e/railway"
	"railpool/internal/outside/notice"
)

// misses returns how many documents this process's jobs have read on their own, by collection.
func misses(t *testing.T) map[string]float64 {
	families, err := prometheus.DefaultGatherer.Gather()
	require.NoError(t, err)
	counts := map[string]float64{}
	for _, family := range families {
		if family.GetName() == "railpool_commit_misses_total" {
			for _, metric := range family.GetMetric() {
				counts[metric.GetLabel()[0].GetValue()] = metric.GetCounter().GetValue()
			}
		}
	}
	return counts
}

// It is not parallel, as the counter belongs to the whole process.
func TestCommonOperationsLoadAllThatTheyReadWithTheirBatch(t *testing.T) {
	r := railway.Start(t, railway.Options{Board: &notice.Board{}, Configure: railway.Limited})
	none := func(what string, do func()) {
		before := misses(t)
		do()
		assert.Equal(t, before, misses(t), what)
	}
	for _, buyer := range []*railway.Caller{r.Passenger().From("192.0.2.1"), r.Window, r.Key("agency", "agency")} {
		var order railway.Order
		rides := railway.Through().Party(3)
		none("order", func() { order = buyer.Keyed(railway.NewKey()).Hold(rides...) })
		none("cancel", func() { buyer.Cancel(order.ID) })
		order = buyer.Hold(rides...)
		none("pay", func() { buyer.Pay(order.ID) })
		none("refund", func() { buyer.Keyed(railway.NewKey()).Refund(order.Tickets[0].ID) })
		none("change", func() { buyer.Pay(buyer.Change(order.Tickets[1].ID, "G1013", railway.D).ID) })
		none("collect", func() { r.Kiosk.Post("/v1/kiosk/collect", rides[2].Passenger.Document(order.Tickets[2].ID)).Is(200) })
		none("wait", func() {
			buyer.Post("/v1/waitlist", railway.WaitFor([]railway.Person{railway.Adult()}, "G1011")).Is(201)
		})
	}
	r.Operator.Do("PATCH", "/v1/agencies/agency 1", railway.JSON{"credit": 100000, "commission_percent": 2}).Is(200)
	none("pay on account, correct and refund", func() {
		order := r.Agency.Hold(railway.Through())
		r.Agency.Post("/v1/orders/"+order.ID+"/payments", railway.JSON{"method": "account"}).Is(201)
		r.Window.Post("/v1/tickets/"+order.Tickets[0].ID+"/correct", railway.Adult().Document()).Is(200)
		r.Agency.Refund(order.Tickets[0].ID)
	})
	order := r.Window.Hold(railway.Through())
	none("expire", func() {
		r.Clock.Advance(time.Hour)
		r.Eventually("the hold lapses", func() bool { return r.Window.Order(order.ID).Status == "expired" })
	})

	boarder := railway.Through().By("G1015")
	code := r.Window.Buy(boarder).Tickets[0].Code
	r.Clock.Set(railway.At("03-20 11:00"))
	none("board", func() { r.Window.Post("/v1/boardings", railway.JSON{"station": "武汉", "code": code}).Is(201) })
	leaving := boarder.Passenger.Document()
	leaving["station"] = "深圳北"
	none("alight", func() { r.Window.Post("/v1/exits", leaving).Is(201) })

	// The control: a rival's order is not known until the passenger's journeys have been read.
	ride := railway.Through().On(railway.NextDay)
	r.Window.Buy(ride)
	before := misses(t)
	r.Window.Post("/v1/orders", railway.Tickets(ride)).Refused(409, "journey_conflict")
	require.Equal(t, before["orders"]+1, misses(t)["orders"])
}
