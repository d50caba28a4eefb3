package fares_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	rw "railpool/internal/e2e/railway"
)

func TestNewSalesTakeTheNewestFares(t *testing.T) {
	t.Parallel()
	files := rw.Line(rw.Seats(5))
	r := rw.Start(t, rw.Options{Timetable: files})
	ride := rw.Through().By("G1013")
	sold, held := r.Window.Buy(ride), r.Window.Hold(ride.For(rw.Adult()))

	files["fares.csv"] = strings.Replace(files["fares.csv"], ",600", ",800", 1)
	r.Command("dictionary", "import", r.Folder(files))
	r.Eventually("search shows the new fare", func() bool { return r.Anyone.Offered(ride).Price == 80000 })
	require.Equal(t, 80000, r.Window.Buy(ride.For(rw.Adult())).Total)
	require.Equal(t, 60000, r.Window.Pay(held.ID).Total)
	require.Equal(t, 60000, r.Window.Refund(sold.Tickets[0].ID).Refunded)
	require.Equal(t, 3, r.Left(ride))
}

// The examples are those under "Prices" in docs/rules.md.
func TestPricesMoveByDateDaysAheadAndLoad(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(10)), Now: rw.At("03-10 12:00")})
	other := r.AddNode()
	setRules(r,
		rw.JSON{"name": "Saturday", "percent": 110, "weekdays": []string{"sat"}, "trains": []string{"g*"}},
		rw.JSON{"name": "Early", "percent": 80, "min_days": 10},
		rw.JSON{"name": "Demand", "percent": 125, "min_load": 80},
		rw.JSON{"name": "Demand", "percent": 110, "min_load": 50},
	)
	// sells requires that a search and an order agree, on either node.
	sells := func(ride rw.Ride, price int) rw.Ticket {
		t.Helper()
		r.Eventually("the other node shows the price", func() bool { return r.Anyone.On(other).Offered(ride).Price == price })
		require.Equal(t, price, r.Anyone.Offered(ride).Price)
		order := r.Window.Buy(ride)
		require.Equal(t, price, order.Total)
		return order.Tickets[0]
	}
	require.Equal(t, "{53800 [{rule Saturday 5400} {rule Early -11850}]}", parts(sells(rw.Through(), 47350)))
	sells(rw.Through().On(rw.NextDay), 43050)
	sells(rw.Between("A", "B").By("K9001"), 4000)

	r.Clock.Set(rw.At("03-12 00:00"))
	sunday := func(from, to string) rw.Ride { return rw.Between(from, to).On(rw.NextDay) }
	require.Equal(t, 4*4000, r.Window.Buy(sunday("武汉", "咸宁北").Party(4)...).Total, "an order has one price, whatever step it reaches")
	sells(sunday("长沙南", "深圳北"), 37300)
	dear := sells(sunday("武汉", "深圳北"), 59200)
	require.Equal(t, 2*59200, r.Window.Buy(sunday("武汉", "深圳北").Party(2)...).Total)
	require.Equal(t, "{53800 [{rule Demand 13450} {fare child -33600}]}", parts(r.Window.Buy(sunday("武汉", "深圳北").For(rw.Born("2017-01-01"))).Tickets[0]))

	setRules(r)
	require.Equal(t, 59200, r.Window.Refund(dear.ID).Refunded, "a sold ticket keeps its price")
	sells(sunday("武汉", "深圳北"), 53800)
}

func TestAPreviewAndAStaleEditChangeNothing(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{})
	draft := rw.JSON{"rules": []rw.JSON{{"name": "Demand", "percent": 150, "min_load": 50, "trains": []string{"G1011"}}}, "revision": 0}
	type line struct {
		Train      string
		Now, Price int
	}
	preview := r.Operator.Post("/v1/prices/preview", rw.JSON{"date": rw.D, "from": "武汉", "to": "深圳北", "load": 60, "prices": draft}).Is(200)
	require.Equal(t, []line{{"G1011", 53800, 80700}, {"G1013", 60000, 60000}, {"G1015", 46500, 46500}}, rw.As[struct{ Lines []line }](preview).Lines)

	r.Command("prices", "add", "Holiday", "--percent", "200", "--first-date", rw.NextDay, "--last-date", rw.NextDay)
	r.Operator.Put("/v1/prices", draft).Refused(409, "version_changed")
	require.Equal(t, "rules[0].percent", r.Operator.Put("/v1/prices", rw.JSON{"rules": []rw.JSON{{"name": "Free", "percent": 0}}}).Refused(422, "invalid").Field)
	require.Contains(t, r.Command("prices", "preview", rw.NextDay, "武汉", "深圳北"), "1076.00")
	holiday := rw.Through().On(rw.NextDay)
	r.Eventually("the node has the rule", func() bool { return r.Anyone.Offered(holiday).Price == 107600 })
	require.Equal(t, 53800+107600, r.Window.Buy(rw.Through(), holiday).Total)
	r.Command("prices", "remove", "Holiday")
	r.Eventually("the rule has gone", func() bool { return r.Anyone.Offered(holiday).Price == 53800 })
}

func TestAWaitlistRequestNeverPaysMoreThanItWasQuoted(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(1))})
	sold := r.Window.Buy(rw.Through())
	waiting := r.Window.Wait(rw.WaitFor([]rw.Person{rw.Adult()}, "G1011"))
	setRules(r, rw.JSON{"name": "Rise", "percent": 200})
	r.Window.Refund(sold.Tickets[0].ID)
	require.Equal(t, "{53800 [{rule Rise 53800} {waitlist  -53800}]}", parts(r.Window.Order(waiting.ID).Tickets[0]))
}

func TestTheReturnDiscountIsTakenBackWithTheWayOut(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: thereAndBack(10), Now: rw.At("03-10 12:00")})
	r.Command("prices", "return", "10")
	r.Eventually("the node has the discount", func() bool { return strings.Contains(string(r.Anyone.Get("/v1/railway").Body), `"return_percent":10`) })
	ways := func() []rw.Ride {
		out := rw.Through()
		return []rw.Ride{out, rw.Between("深圳北", "武汉").By("G1012").For(out.Passenger)}
	}
	both := r.Window.Buy(ways()...)
	require.Equal(t, 53800+48400, both.Total)
	require.Equal(t, "{53800 [{return  -5400}]}", parts(both.Tickets[1]))
	require.Equal(t, rw.Terms{Fee: 5400, Refunded: 48400}, r.Window.Refund(both.Tickets[0].ID))
	require.Equal(t, rw.Terms{Refunded: 53800}, r.Window.Refund(both.Tickets[1].ID), "whoever gives up both has had no discount")

	backFirst := r.Window.Buy(ways()...).Tickets
	require.Equal(t, 48400, r.Window.Refund(backFirst[1].ID).Refunded)
	require.Equal(t, 53800, r.Window.Refund(backFirst[0].ID).Refunded)

	changed := r.Window.Buy(ways()...).Tickets
	later := r.Window.Change(changed[1].ID, "G1012", rw.NextDay)
	require.Equal(t, []int{0, 48400}, []int{later.Total, later.Tickets[0].Price})
	require.Equal(t, 48400, r.Window.Refund(changed[0].ID).Refunded)
	require.Equal(t, 53800, r.Window.Refund(later.Tickets[0].ID).Refunded)

	held := r.Window.Hold(ways()...)
	require.Equal(t, 53800, rw.As[rw.Order](r.Window.Post("/v1/tickets/"+held.Tickets[0].ID+"/drop", nil).Is(200)).Total)
	r.Window.Pay(held.ID)
	require.Equal(t, 2*53800, r.Window.Buy(rw.Through(), ways()[1]).Total, "two people make no return")

	spoilt := r.Window.Buy(ways()...)
	r.Operator.Post("/v1/runs/"+rw.D+"/G1011/cancel", nil).Is(200)
	r.Eventually("the railway takes nothing back for its own fault", func() bool { return r.Window.Order(spoilt.ID).Refunded() == 53800 })
	r.SalesAgree()
}
