package boarding

import (
	"crypto/sha256"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/internal/app/config"
	rw "railpool/internal/e2e/railway"
)

func TestAConductorChecksEachTicketOnce(t *testing.T) {
	t.Parallel()
	s := start(t, rw.Options{})
	check := func(body rw.JSON) *rw.Answer { return s.conductor.Post("/v1/boardings", body) }
	ride := rw.Through()
	gated, short, other := s.sell(ride), s.sell(rw.Between("武汉", "咸宁北")), s.sell(rw.Through().By("G1013"))
	s.enter(byCode("武汉", gated)).Is(201)
	s.Clock.Set(rw.At("03-20 08:30"))
	require.Equal(t, ride.Passenger.Name, rw.As[rw.Ticket](check(byID(runID, ride.Passenger))).Passenger.Name)
	check(byCode(runID, gated)).Refused(409, "already_boarded")
	check(byCode(runID, short)).Refused(409, "gone")
	check(byCode(runID, other)).Refused(409, "wrong_train")
}

func TestARoundWithNoSignalSyncsAndReportsSecondUses(t *testing.T) {
	t.Parallel()
	s := start(t, rw.Options{})
	rides := rw.Through().Party(4)
	tickets := s.Window.Buy(rides...).Tickets
	list := rw.As[struct {
		Salt    string
		Tickets []struct {
			ID     string
			Code   string `json:"code_hash"`
			Holder string `json:"holder_hash"`
		}
	}](s.conductor.Get(g1011 + "/manifest"))
	hash := func(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(list.Salt+text))) }
	require.Equal(t, []string{tickets[0].ID, hash(tickets[0].Code)[:16], hash(rides[0].Passenger.IDNumber)[:6]},
		[]string{list.Tickets[0].ID, list.Tickets[0].Code, list.Tickets[0].Holder})

	s.enter(byCode("武汉", tickets[0])).Is(201)
	s.Clock.Advance(10 * time.Minute)
	var scans []rw.JSON
	for _, ticket := range tickets {
		scans = append(scans, rw.JSON{"ticket": ticket.ID, "at": s.Clock.Now()})
	}
	s.Clock.Advance(time.Minute)
	s.enter(byCode("武汉", tickets[1])).Is(201)
	s.Window.Refund(tickets[2].ID)
	type synced struct {
		Conflict string
		OtherIn  string `json:"other_in"`
	}
	for range 2 {
		got := rw.As[struct{ Scans []synced }](s.conductor.Post(g1011+"/scans", rw.JSON{"scans": scans})).Scans
		require.Equal(t, []synced{{}, {"used_twice", "gate 1"}, {"not_valid", ""}, {}}, got)
	}
	require.Equal(t, "boarded", s.Window.Ticket(tickets[3].ID).Boarding)
	second := rw.As[struct{ Scans []synced }](s.Key("conductor", "conductor 2").Post(g1011+"/scans", rw.JSON{"scans": scans[3:]}))
	require.Equal(t, []synced{{"used_twice", "conductor 1"}}, second.Scans)
	require.Len(t, rw.As[struct{ Conflicts []synced }](s.Operator.Get(g1011+"/boardings")).Conflicts, 3)
}

type sold struct {
	Due    int
	Ticket rw.Ticket
}

func TestAConductorSellsExtendsAndUpgradesIntoAShift(t *testing.T) {
	t.Parallel()
	s := start(t, rw.Options{Timetable: rw.Line("1,first,1,A", rw.Seats(2))})
	s.sell(rw.Between("武汉", "岳阳东"))
	buyer, ride := s.Passenger(), rw.Between("武汉", "长沙南")
	order := buyer.Buy(ride)
	ticket := order.Tickets[0]
	sale := rw.JSON{"from": "武汉", "to": "广州南", "class": "second", "passenger": rw.Adult(), "method": "cash"}
	s.Clock.Set(rw.At("03-20 08:30"))
	s.conductor.Post(g1011+"/sales", sale).Refused(409, "sold_out")

	// The first leg was full, and only those still to come matter.
	s.Clock.Set(rw.At("03-20 09:00"))
	require.Equal(t, 46500, rw.As[sold](s.conductor.Post(g1011+"/sales?dry_run=true", sale)).Due)
	keyed := s.conductor.Keyed(rw.NewKey())
	first := rw.As[sold](keyed.Post(g1011+"/sales", sale))
	require.Equal(t, first, rw.As[sold](keyed.Post(g1011+"/sales", sale)))
	require.Equal(t, "boarded", s.Window.Ticket(first.Ticket.ID).Boarding)
	sale["to"], sale["passenger"] = "岳阳东", rw.Adult()
	require.Equal(t, "not_on_board", s.conductor.Post(g1011+"/sales", sale).Refused(409, "not_on_sale").Reason)

	extend := "/v1/tickets/" + ticket.ID + "/extend"
	s.conductor.Post(extend, rw.JSON{"method": "cash"}).Refused(422, "invalid")
	s.conductor.Post(extend, rw.JSON{"to": "岳阳东", "method": "cash"}).Refused(422, "invalid")
	s.conductor.Post(extend, rw.JSON{"to": "广州南", "method": "cash", "expected_total": 1}).Refused(409, "price_changed")
	further := rw.JSON{"to": "广州南", "method": "cash"}
	quote := rw.As[sold](s.conductor.Post(extend+"?dry_run=true", further))
	for range 2 {
		require.Equal(t, quote, rw.As[sold](keyed.Post(extend, further)))
	}
	require.Equal(t, []any{30000, ticket.Seat, "广州南"}, []any{quote.Due, quote.Ticket.Seat, quote.Ticket.To})
	upgrade := rw.As[sold](s.conductor.Post(extend, rw.JSON{"class": "first", "method": "card"}))
	require.Equal(t, []any{46500, "01-01A", 93000}, []any{upgrade.Due, upgrade.Ticket.Seat, buyer.Ticket(ticket.ID).Price})
	s.conductor.Post(extend, rw.JSON{"class": "second", "method": "cash"}).Refused(422, "invalid")
	require.Equal(t, 1, s.Left(rw.Between("长沙南", "广州南")))
	s.exit(byCode("广州南", ticket)).Is(201)

	shift := rw.As[struct{ Cash, Card int }](s.conductor.Post("/v1/window/shift/close", nil))
	require.Equal(t, []int{76500, 46500}, []int{shift.Cash, shift.Card})
	s.Operator.Post(g1011+"/cancel", nil).Is(200)
	require.Equal(t, 93000, buyer.Order(order.ID).Refunded())
	s.SalesAgree()
}

func TestAConductorSeatsSomebodyWhoWasTakenForANoShow(t *testing.T) {
	t.Parallel()
	s := start(t, rw.Options{Timetable: rw.Line(rw.Seats(3)), Configure: func(c *config.Config) { c.Rules.Boarding.Resell = time.Minute }})
	first, second := s.sell(rw.Through()), s.sell(rw.Through())
	s.enter(byCode("武汉", s.sell(rw.Through()))).Is(201)
	s.Clock.Set(rw.At("03-20 08:30"))
	require.NoError(t, s.App.Boarding.Resell(t.Context(), func(int) bool { return true }))
	resold := s.sell(rw.Between("长沙南", "深圳北"))

	seated := rw.As[rw.Ticket](s.conductor.Post("/v1/boardings", byCode(runID, first)))
	require.Equal(t, []any{"boarded", 53800}, []any{seated.Boarding, seated.Price})
	require.NotEqual(t, resold.Seat, seated.Seat)
	s.conductor.Post("/v1/boardings", byCode(runID, second)).Refused(409, "sold_out")
}
