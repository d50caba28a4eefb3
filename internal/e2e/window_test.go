package e2e

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/internal/app/config"
	"railpool/internal/e2e/railway"
	"railpool/internal/rail/rules"
)

func TestSalesOpenAndCloseToTheSecond(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{
		Now:       railway.At("03-06 08:14:59"),
		Configure: func(c *config.Config) { c.Rules.Sale.ChannelOpens.Phone = rules.TimeOfDay(9 * time.Hour) },
	})
	buyer := r.Passenger()
	refused := func(c *railway.Caller, ride railway.Ride) (opensAt string) {
		t.Helper()
		return c.Post("/v1/orders", railway.Tickets(ride)).Refused(http.StatusConflict, "not_on_sale").OpensAt
	}

	require.Equal(t, "2027-03-06T08:15:00+08:00", refused(buyer, railway.Through()))
	require.Equal(t, "2027-03-07T08:15:00+08:00", refused(r.Window, railway.Through().On(railway.NextDay)))
	require.WithinDuration(t, railway.At("03-06 08:15"), r.Anyone.Search(railway.D, "武汉", "深圳北")[0].OpensAt, 0)
	require.Equal(t, railway.Class{Class: "second", Price: 53800, HeldBack: 10}, r.Anyone.Offered(railway.Through()))
	buyer.Buy(railway.Between("长沙南", "深圳北")) // a station with no time of its own opens at 08:00

	r.Clock.Set(railway.At("03-06 08:15"))
	buyer.Buy(railway.Through())
	require.Equal(t, "2027-03-06T09:00:00+08:00", refused(r.Phone, railway.Through()))
	r.Clock.Set(railway.At("03-06 09:00"))
	r.Phone.Cancel(r.Phone.Hold(railway.Through()).ID)

	r.Clock.Set(railway.At("03-20 07:30"))
	last := buyer.Hold(railway.Through())
	require.WithinDuration(t, railway.At("03-20 07:40"), last.ExpiresAt, 0)
	buyer.Pay(last.ID)
	r.Clock.Set(railway.At("03-20 07:30:01"))
	for _, online := range []*railway.Caller{buyer, r.Agency, r.Phone} {
		require.Empty(t, refused(online, railway.Through()))
	}
	require.Zero(t, r.Left(railway.Through()))

	r.Clock.Set(railway.At("03-20 07:55"))
	last = r.Window.Hold(railway.Through())
	require.WithinDuration(t, railway.Departure, last.ExpiresAt, 0)
	r.Clock.Set(railway.At("03-20 07:55:01"))
	refused(r.Window, railway.Through())
	r.Window.Pay(last.ID)

	r.Clock.Set(railway.At("03-20 09:00"))
	buyer.Buy(railway.Between("长沙南", "深圳北"))
}

func TestQuotasKeepSeatsUntilTheyFallBack(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{})
	setQuota := func(train string, quota railway.JSON) {
		quota["class"], quota["places"], quota["until_minutes"] = "second", 8, 48*60
		a := r.Operator.Put("/v1/trains/"+train+"/quotas", railway.JSON{"quotas": []railway.JSON{quota}})
		require.True(t, a.OK(), "%s", a)
	}
	short, forWindows := railway.Between("武汉", "咸宁北"), railway.Through().By("G1013")
	setQuota("G1011", railway.JSON{"from": "武汉", "to": "深圳北"})
	setQuota("G1013", railway.JSON{"channel": "window"})

	require.Equal(t, railway.Class{Class: "second", Price: 4000, Remaining: 2, HeldBack: 8}, r.Anyone.Offered(short))
	require.Equal(t, 10, r.Left(railway.Through()))
	r.Agency.Post("/v1/orders", railway.Tickets(short.Party(3)...)).Refused(http.StatusConflict, "sold_out")
	long := r.Agency.Hold(railway.Through().Party(8)...)
	require.Equal(t, 2, r.Left(short), "long rides use their quota first")
	r.Agency.Cancel(long.ID)

	r.Agency.Buy(forWindows.Party(2)...)
	r.Agency.Post("/v1/orders", railway.Tickets(forWindows)).Refused(http.StatusConflict, "sold_out")
	r.Window.Refund(r.Window.Buy(forWindows.Party(2)...).Tickets[0].ID)
	require.Equal(t, railway.Class{Class: "second", Price: 60000, HeldBack: 7}, r.Anyone.Offered(forWindows), "a refund returns to its quota")
	waiting := r.Agency.Wait(railway.WaitFor([]railway.Person{railway.Adult()}, "G1013"))
	require.Equal(t, "waiting", r.Agency.Waiting(waiting.ID).Status)

	r.Clock.Set(railway.At("03-18 07:59:59"))
	require.Equal(t, 2, r.Left(short))
	r.Clock.Set(railway.At("03-18 08:00"))
	require.Equal(t, 10, r.Left(short))
	r.Agency.Buy(short.Party(9)...)

	r.Clock.Set(railway.At("03-18 10:00"))
	r.Eventually("the waitlist has a seat of the quota", func() bool { return r.Agency.Waiting(waiting.ID).Status == "served" })
	r.Eventually("the public has the rest", func() bool { return r.Left(forWindows) == 6 })
}
