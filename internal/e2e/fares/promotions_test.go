package fares_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	rw "railpool/internal/e2e/railway"
)

func promoted(code string, rides ...rw.Ride) rw.JSON {
	return rw.JSON{"tickets": rides, "promotion": code}
}

func uses(r *rw.Railway) int {
	return rw.As[struct{ Promotions []struct{ Uses int } }](r.Operator.Get("/v1/promotions")).Promotions[0].Uses
}

func TestAPromotionHasDatesAScopeAndALimit(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(10)), Now: rw.At("03-10 12:00")})
	r.Operator.Put("/v1/promotions/spring", rw.JSON{"percent": 20, "limit": 2, "from": "2027-03-11", "until": "2027-03-12", "trains": []string{"G1011"}}).Is(200)
	refused := func(code string, ride rw.Ride) string {
		return r.Window.Post("/v1/orders", promoted(code, ride)).Refused(409, "promotion_refused").Reason
	}
	hold := func(rides ...rw.Ride) rw.Order {
		return rw.As[rw.Order](r.Window.Post("/v1/orders", promoted(" Ｓpring", rides...)).Is(201))
	}
	require.Equal(t, "no_such_promotion", refused("SPRING", rw.Through()))
	r.Clock.Set(rw.At("03-11 00:00"))
	require.Equal(t, "no_such_promotion", refused("AUTUMN", rw.Through()))
	require.Equal(t, "promotion_not_for_this", refused("SPRING", rw.Through().By("G1013")))

	paid := r.Window.Pay(hold(rw.Through(), rw.Through().By("G1013")).ID)
	require.Equal(t, 43050+60000, paid.Total)
	require.Equal(t, "{53800 [{promotion SPRING -10750}]}", parts(paid.Tickets[0]))
	held := hold(rw.Through())
	require.Equal(t, "promotion_used_up", refused("SPRING", rw.Through()))
	require.Equal(t, "limit_below_uses", r.Operator.Put("/v1/promotions/SPRING", rw.JSON{"percent": 20, "limit": 1}).Problem().Reason)

	r.Window.Cancel(held.ID)
	lapsing := hold(rw.Through())
	r.Clock.Advance(time.Hour)
	r.Window.AwaitStatus(lapsing.ID, "expired")
	require.Equal(t, 43050, r.Window.Refund(paid.Tickets[0].ID).Refunded)
	require.Equal(t, 1, uses(r), "an unpaid order gives its use back, and a refund does not")

	r.Clock.Set(rw.At("03-13 00:00"))
	require.Equal(t, "promotion_over", refused("SPRING", rw.Through()))
	r.Command("promotions", "set", "GIFT", "--amount", "600")
	require.Equal(t, 50, rw.As[rw.Order](r.Window.Post("/v1/orders", promoted("gift", rw.Through())).Is(201)).Total, "a place is never free")
	r.Command("promotions", "end", "GIFT")
	require.Equal(t, "promotion_over", refused("GIFT", rw.Through()))
	require.Contains(t, r.Command("promotions", "list"), "SPRING")
}

func TestFiveHundredBuyersOnTwoNodesGetExactlyTheUsesOfACode(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(200))})
	nodes := []*rw.Node{r.Node, r.AddNode()}
	r.Operator.Put("/v1/promotions/RACE", rw.JSON{"percent": 50, "limit": 100}).Is(200)
	answers := rw.Together(500, func(i int) *rw.Answer {
		return r.Agency.On(nodes[i%2]).Post("/v1/orders", promoted("RACE", rw.Through().By([]string{"G1011", "G1013", "G1015"}[i%3])))
	})
	require.Equal(t, map[string]int{"ok": 100, "promotion_refused": 400}, rw.Tally(answers))
	require.Equal(t, 100, uses(r))
}
