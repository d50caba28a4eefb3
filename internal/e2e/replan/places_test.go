package replan

import (
	"testing"

	"github.com/stretchr/testify/require"

	rw "railpool/internal/e2e/railway"
)

func TestAWithdrawnCarsPassengersAreSeatedByMovingOthers(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line("1,second,2,A-F", "2,second,1,A")})
	north, south := buy(r, at(rw.Between("武汉", "长沙南"), "01-01A")), buy(r, at(rw.Between("长沙南", "深圳北"), "01-01F"))
	through := buy(r, at(rw.Through(), "02-01A"))

	done := change(t, r, "withdraw", rw.JSON{"car": 2})
	require.Equal(t, tally{2, 0, counts{"moved": 2}, counts{}}, done.Effect)
	require.Equal(t, first(r, north).Seat, first(r, south).Seat)
	moved := r.Window.Ticket(through.Tickets[0].ID)
	require.Equal(t, []any{"02-01A", 53800, ""}, []any{moved.Was.Seat, moved.Price, moved.Right.Cause})
	require.Contains(t, string(r.Operator.Get(g1011+"/chart").Body), `"moved_from":"02-01A"`)
	require.Zero(t, r.Left(rw.Between("武汉", "咸宁北")))

	require.Equal(t, counts{"moved": 1}, change(t, r, "reinstate", rw.JSON{"car": 2}).Effect.Outcomes)
	require.Equal(t, "02-01A", first(r, through).Seat)
	require.Equal(t, 1, r.Left(rw.Through()))
}

func TestASmallerTrainsetUpgradesDowngradesAndDisplacesTheLatest(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line("1,first,3,A-F", rw.Seats(4))})
	hold := r.Window.Hold(rw.Through())
	late := rw.Through().In("first")
	firsts := []rw.Order{buy(r, rw.Through().In("first")), buy(r, late)}
	seconds := []rw.Order{buy(r, rw.Through()), buy(r, rw.Through()), buy(r, rw.Through())}

	// The hold is the oldest, but it is the last to get a place.
	done := change(t, r, "consist", cars("1,first,4,A-F", rw.Seats(1)))
	require.Equal(t, 1, done.Effect.Outcomes["released"])
	require.Equal(t, "replanned", r.Window.Order(hold.ID).Reason)
	classes := counts{}
	for _, order := range seconds {
		classes[first(r, order).Class]++
		require.Equal(t, []any{53800, ""}, []any{first(r, order).Price, first(r, order).Right.Cause})
	}
	require.Equal(t, counts{"first": 2, "second": 1}, classes)

	done = change(t, r, "consist", cars("5,first,1,A", "6,second,3,AB-F"))
	require.Equal(t, counts{"moved": 4, "displaced": 1}, done.Effect.Outcomes)
	require.Equal(t, "first", first(r, firsts[0]).Class)
	lost := first(r, firsts[1])
	require.Equal(t, []any{true, "", "displaced", 1}, []any{lost.Displaced, lost.Seat, lost.Right.Cause, done.Displaced})
	require.Equal(t, "displaced", r.Kiosk.Post("/v1/kiosk/collect", late.Passenger.Document(lost.ID)).Refused(409, "not_collectable").Reason)

	// The displaced come before the waitlist, even for a lower class.
	waiting := r.Window.Wait(rw.WaitFor([]rw.Person{rw.Adult()}, "G1011"))
	r.Window.Refund(seconds[0].Tickets[0].ID)
	down := r.Window.Order(firsts[1].ID)
	require.Equal(t, []any{"second", 53800, 53800, "downgraded"}, []any{down.Tickets[0].Class, down.Tickets[0].Price, down.Refunded(), down.Tickets[0].Right.Cause})
	require.Equal(t, "waiting", r.Window.Waiting(waiting.ID).Status)
	require.Equal(t, rw.Terms{Refunded: 53800}, quote(r.Window, down.Tickets[0]))
}

func TestAPartyAndItsLapChildMoveTogether(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(10))})
	buy(r, rw.Through())
	lap := rw.Through().For(rw.Born("2025-01-01"))
	party := buy(r, append(rw.Through().Party(3), lap)...)
	change(t, r, "consist", cars("7,second,2,A-F", "8,second,3,AB-F"))
	for _, ticket := range r.Window.Order(party.ID).Tickets[:3] {
		require.Equal(t, "08-01", ticket.Seat[:5])
	}
	change(t, r, "calls", closed("深圳北"))
	require.True(t, r.Window.Order(party.ID).Tickets[3].Displaced)
	change(t, r, "undo", nil)
	require.False(t, r.Window.Order(party.ID).Tickets[3].Displaced)
}

func TestADowngradedHoldCostsLessAndAnUndoGivesItsPlaceBack(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line("1,first,2,A-F", rw.Seats(2)), Configure: rw.Limited})
	buyer := r.Passenger().From("192.0.2.1")
	paying, idle := buyer.Hold(rw.Through().In("first")), r.Window.Hold(rw.Through().In("first"))
	buyer.Post("/v1/orders/"+paying.ID+"/payments", rw.JSON{"method": "sandbox"}).Is(201)
	change(t, r, "withdraw", rw.JSON{"car": 1})
	r.Audit()
	require.Equal(t, 53800, r.Window.Pay(idle.ID).Total)
	paid := buyer.Pay(paying.ID)
	require.Equal(t, []int{107600, 53800}, []int{paid.Total, paid.Refunded()})

	change(t, r, "undo", nil)
	back := first(r, paid)
	require.Equal(t, []any{paying.Tickets[0].Seat, "first", 53800, ""}, []any{back.Seat, back.Class, back.Price, back.Right.Cause})
}

func TestUnderWayThePastStaysAndThoseOnBoardKeepTheirPlaces(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line("1,second,2,A-F", "2,second,2,A-F")})
	over := buy(r, at(rw.Between("武汉", "岳阳东"), "01-01A"))
	gone := buy(r, at(rw.Between("武汉", "岳阳东"), "02-01F"))
	stays, moves := buy(r, at(rw.Through(), "01-01F")), buy(r, at(rw.Through(), "02-01A"))
	r.Clock.Set(rw.At("03-20 09:10"))

	require.Equal(t, counts{"moved": 1}, change(t, r, "consist", cars("1,second,2,A-F")).Effect.Outcomes)
	seats := []string{first(r, over).Seat, first(r, gone).Seat, first(r, stays).Seat, first(r, moves).Seat}
	require.Equal(t, []string{"01-01A", "02-01F", "01-01F", "01-01A"}, seats)
	r.Audit()

	require.Equal(t, "call_passed", r.Operator.Post(g1011+"/calls", closed("咸宁北")).Refused(422, "invalid").Reason)
	done := change(t, r, "calls", rw.JSON{"closed": []string{}, "end": "广州南"})
	require.Equal(t, tally{2, 0, counts{"cut_short": 2}, counts{"CNY": 2 * 7300}}, done.Effect)
	cut := first(r, moves)
	require.Equal(t, []any{"广州南", "深圳北", 46500, rw.At("03-20 12:00").Unix()}, []any{cut.To, cut.Was.To, cut.Price, cut.Arrives.Unix()})
	require.Empty(t, cut.Right.Cause)
}

func TestBlocksAndQuotasOutliveASwap(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(5))})
	standing := buy(r, at(rw.Through(), "02-01A"))
	change(t, r, "block", rw.JSON{"seat": "02-01A"})
	change(t, r, "block", rw.JSON{"seat": "02-01B"})
	r.Operator.Post("/v1/trains/G1011/quotas", rw.JSON{"class": "second", "places": 2, "channel": "window"}).Is(200)
	done := change(t, r, "consist", cars("1,first,2,A-F", "0,second,5,ABC-DF", rw.Seats(5)))
	require.Equal(t, []any{0, []string{"02-01A", "02-01B"}}, []any{done.Effect.Tickets, done.Blocked})
	require.Equal(t, "02-01A", first(r, standing).Seat)
	require.Equal(t, rw.Class{Class: "second", Price: 53800, Remaining: 6, HeldBack: 2}, r.Anyone.Offered(rw.Through()))
}

func TestBadChangesAreRefusedWhole(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{})
	for _, bad := range []struct {
		action, field string
		body          any
	}{
		{"consist", "cars", rw.JSON{"cars": []any{}}},
		{"consist", "cars[1]", cars("1,second,5,", "1,second,5,")},
		{"consist", "cars[0]", cars("1,second,20001,")},
		{"consist", "consist", rw.JSON{"consist": "none"}},
		{"calls", "closed[1]", closed("虎门", "北京")},
		{"calls", "closed", closed(rw.Stations[1:]...)},
		{"calls", "closed", rw.JSON{"closed": []string{}, "start": "虎门", "end": "长沙南"}},
		{"withdraw", "car", rw.JSON{"car": 9}},
		{"withdraw", "car", rw.JSON{}},
		{"withdraw", "seat", rw.JSON{"seat": "02-99A"}},
		{"cancel", "rebook_to[0]", rw.JSON{"rebook_to": []string{"K9001"}}},
		{"stop?through=2027-03-19", "through", nil},
		{"stop?through=2027-04-19", "through", nil},
		{"stop?through=soon", "through", nil},
	} {
		require.Equal(t, bad.field, r.Operator.Post(g1011+"/"+bad.action, bad.body).Refused(422, "invalid").Field, bad)
	}
	require.Equal(t, "nothing_to_undo", r.Operator.Post(g1011+"/undo", nil).Refused(409, "conflict").Reason)
	require.Equal(t, "not_kept", r.Operator.Post(g1011+"/update", nil).Refused(409, "conflict").Reason)
	require.Zero(t, rw.As[changed](r.Operator.Get(g1011)).Revision)
}

func TestARangeOfDatesChangesAllOrNoneAndIsUndoneInTurn(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.LineOn(rw.D, "2027-03-22", rw.Seats(5))})
	tomorrow := buy(r, rw.Between("武汉", "虎门").On(rw.NextDay))
	r.Operator.Post("/v1/runs/2027-03-22/G1011/cars", rw.JSON{"car": 3, "class": "second", "places": 1}).Is(200)
	refusal := r.Operator.Post(g1011+"/cars?through=2027-03-23", rw.JSON{"car": 3, "class": "second", "places": 2}).Refused(422, "invalid")
	require.Equal(t, "2027-03-22", refusal.Params["on"])
	require.Equal(t, 5, r.Left(rw.Through()))

	keyed := r.Operator.Keyed(rw.NewKey())
	for _, tickets := range []int{1, 0} {
		done := rw.As[changed](keyed.Post(g1011+"/calls?through=2027-03-23&expected_revision=0", closed("虎门")))
		require.Equal(t, []int{3, tickets, 1}, []int{len(done.Runs), done.Runs[1].Tickets, done.Revision})
	}
	require.True(t, first(r, tomorrow).Displaced)
	r.Window.Post("/v1/orders", rw.Tickets(rw.Between("虎门", "深圳北").On("2027-03-22"))).Refused(409, "not_on_sale")

	require.Contains(t, r.Command("run", "undo", rw.D, "G1011", "--through", "2027-03-22", "--dry-run"), "G1011 on 2027-03-21: 1 moved")
	require.True(t, first(r, tomorrow).Displaced)
	r.Command("run", "undo", rw.D, "G1011", "--through", "2027-03-22")
	restored := first(r, tomorrow)
	require.Equal(t, tomorrow.Tickets[0].Seat, restored.Seat)
	require.Equal(t, []any{false, ""}, []any{restored.Displaced, restored.Right.Cause})
	require.Equal(t, 5, rw.As[changed](r.Operator.Post("/v1/runs/2027-03-22/G1011/undo", nil)).Places)
}

func TestCommandsChangeARun(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(2))})
	order := buy(r, rw.Through())
	run := func(action string, args ...string) string {
		return r.Command(append([]string{"run", action, rw.D, "G1011"}, args...)...)
	}
	require.Regexp(t, order.Tickets[0].ID+` +moved .* second 02-01A .* second 04-01`, run("consist", "--car", "4,second,1", "--car", "5,first,2,A-F"))
	require.Contains(t, run("withdraw", "4"), "withdrawn: car 4")
	require.Equal(t, "first", first(r, order).Class)
	require.Contains(t, run("calls", "--start", "咸宁北", "--skip", "虎门"), "1 displaced, 1 with a free refund or change")
	require.NotContains(t, run("calls", "--all"), "not served")
	run("consist", "--name", "set")
	require.Contains(t, run("cancel", "--rebook"), "1 rebooked")
	require.Equal(t, "G1013", first(r, order).Train)
}
