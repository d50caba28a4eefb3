package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/internal/app/config"
	"railpool/internal/e2e/railway"
	"railpool/internal/outside/notice"
	"railpool/internal/outside/payment"
	"railpool/internal/rail/money"
)

func TestAClashIsReportedOnlyForAnOrderThatWouldSucceed(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(10), "1,first,1,")})
	travelling, stranger := railway.Adult(), r.Passenger()
	r.Window.Buy(railway.Through().For(travelling))
	r.Window.Buy(railway.Through().By("G1013").In("first"))
	own := stranger.Buy(railway.Through().On(railway.NextDay).For(travelling)).Tickets[0].ID

	for _, p := range []railway.Person{travelling, railway.Adult()} {
		ride := railway.Through().By("G1013").For(p)
		seated := ride
		seated.Place = railway.JSON{"seat": "02-01A"}
		stranger.Post("/v1/orders", railway.Tickets(seated, seated.For(railway.Adult()))).Refused(http.StatusConflict, "sold_out")
		stranger.Post("/v1/orders", railway.Tickets(ride.In("first"))).Refused(http.StatusConflict, "sold_out")
		stranger.Post("/v1/orders", railway.JSON{"tickets": []railway.Ride{ride}, "expected_total": 1}).Refused(http.StatusConflict, "price_changed")
		stranger.Post("/v1/orders/quote", railway.Tickets(ride)).Is(http.StatusOK)
		wait := railway.WaitFor([]railway.Person{p}, "G1013")
		stranger.Post("/v1/waitlist/quote", wait).Is(http.StatusOK)
		wait["deadline"] = railway.At("03-01 00:00")
		stranger.Post("/v1/waitlist", wait).Refused(http.StatusUnprocessableEntity, "invalid")
	}
	change := railway.JSON{"train": "G1013", "date": railway.D}
	stranger.Post("/v1/tickets/"+own+"/change/quote", change).Is(http.StatusOK)
	stranger.Post("/v1/tickets/"+own+"/change", change).Refused(http.StatusConflict, "journey_conflict")
}

func TestClashesWithOtherBuyersAreLimited(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Configure: railway.Limited})
	const address = "203.0.113.7"
	ride, customer := railway.Through(), r.Passenger().From(address)
	customer.Buy(ride)
	probe := func(c *railway.Caller, to int) *railway.Answer {
		return c.Post("/v1/orders", railway.Tickets(railway.Between("武汉", railway.Stations[to]).For(ride.Passenger)))
	}
	for to := 1; to <= 8; to++ {
		probe(customer, to).Refused(http.StatusConflict, "journey_conflict") // her own ticket is no secret
	}

	first, second := r.Passenger().From(address), r.Passenger().From(address)
	for range 7 {
		probe(first, 1).Refused(http.StatusConflict, "journey_conflict") // a repeat tells nothing new
	}
	require.Equal(t, map[string]int{"journey_conflict": 4, "too_fast": 3}, railway.Tally(railway.Together(7, func(i int) *railway.Answer { return probe(first, i+2) })))
	first.Post("/v1/orders", railway.Tickets(railway.Through())).Refused(http.StatusTooManyRequests, "too_fast")
	for to := 1; to <= 5; to++ {
		probe(second, to).Refused(http.StatusConflict, "journey_conflict")
	}

	third := r.Passenger()
	probe(third.From(address), 1).Refused(http.StatusTooManyRequests, "too_fast")
	probe(third.From("203.0.113.8"), 1).Refused(http.StatusConflict, "journey_conflict")
	customer.Buy(railway.Through())
	r.Clock.Advance(time.Hour)
	third.From(address).Buy(railway.Through())
	probe(first, 1).Refused(http.StatusTooManyRequests, "too_fast")
	r.Clock.Set(railway.At("03-11 00:00"))
	first.Buy(railway.Through())
}

func TestTheFirstToPayForAPassengerWins(t *testing.T) {
	t.Parallel()
	board := &notice.Board{}
	r := railway.Start(t, railway.Options{Board: board})
	ride, stranger := railway.Through(), r.Passenger()
	hold := stranger.Hold(ride.By("G1013"), railway.Through().By("G1013"))
	page := railway.As[railway.Payment](stranger.Post("/v1/orders/"+hold.ID+"/payments", railway.JSON{"method": "sandbox"}))
	r.Agency.Hold(ride)
	r.Agency.Post("/v1/orders", railway.Tickets(ride)).Refused(http.StatusConflict, "journey_conflict")

	r.Window.Buy(ride)
	lost := stranger.Order(hold.ID)
	require.Equal(t, []any{"cancelled", true}, []any{lost.Status, lost.Outbid})
	require.Equal(t, []int{9, 10}, []int{r.Left(ride), r.Left(ride.By("G1013"))})
	awaitNotice(r, board, notice.Outbid, hold.ID)

	late := payment.Outcome{ID: page.ID, State: payment.Paid, Amount: money.Amount(hold.Total), Currency: "CNY"}
	require.NoError(t, r.App.Cashier.Settle(t.Context(), "sandbox", late))
	require.Equal(t, []any{"cancelled", hold.Total}, []any{stranger.Order(hold.ID).Status, stranger.Order(hold.ID).Refunded()})

	for range 3 { // losing is not cancelling
		ride = railway.Through()
		stranger.Hold(ride)
		r.Window.Buy(ride)
	}
	stranger.Hold(railway.Through())
}

func awaitNotice(r *railway.Railway, board *notice.Board, event notice.Event, order string) (found notice.Message) {
	r.Eventually("there is a notice "+string(event), func() bool {
		recent := board.Recent()
		at := slices.IndexFunc(recent, func(m notice.Message) bool { return m.Event == event && m.Order == order })
		if at >= 0 {
			found = recent[at]
		}
		return at >= 0
	})
	return found
}

func TestOfRivalPaymentsOnTwoNodesOneWins(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(20))})
	windows := []*railway.Caller{r.Window, r.Key("window", "window 2").On(r.AddNode())}
	for range 10 {
		ride := railway.Through()
		holds := railway.Together(2, func(i int) *railway.Answer {
			return windows[i].Post("/v1/orders", railway.Tickets(ride.By([]string{"G1011", "G1013"}[i])))
		})
		ids := []string{railway.As[railway.Order](holds[0]).ID, railway.As[railway.Order](holds[1]).ID}
		require.Equal(t, map[string]int{"ok": 1, "order_closed": 1}, railway.Tally(railway.Together(2, func(i int) *railway.Answer {
			return windows[i].Post("/v1/orders/"+ids[i]+"/payments", railway.JSON{"method": "cash"})
		})))
	}
}

func TestMoreRivalHoldsThanOneBatchReleasesAreAllReleased(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(400))})
	ride := railway.Through()
	agencies := make([]*railway.Caller, 300)
	for i := range agencies {
		agencies[i] = r.Key("agency", "agency")
	}
	require.Equal(t, map[string]int{"ok": 300}, railway.Tally(railway.Together(300, func(i int) *railway.Answer {
		return agencies[i].Post("/v1/orders", railway.Tickets(ride))
	})))
	r.Window.Buy(ride)
	r.Eventually("only the ticket is left", func() bool { return r.Left(ride) == 399 })
}

func TestAStrangersHoldDoesNotPassOverAWaiter(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(1))})
	sold, ride := r.Window.Buy(railway.Through()), railway.Through().By("G1013")
	hold := r.Agency.Hold(ride)
	waiting := r.Window.Wait(railway.WaitFor([]railway.Person{ride.Passenger}, "G1011"))
	next := r.Window.Wait(railway.WaitFor([]railway.Person{railway.Adult()}, "G1013"))
	r.Window.Refund(sold.Tickets[0].ID)
	require.Equal(t, "served", r.Window.Waiting(waiting.ID).Status)
	require.True(t, r.Agency.Order(hold.ID).Outbid)
	require.Equal(t, "served", r.Window.Waiting(next.ID).Status, "the released seat goes to its own queue")
}

func TestTheBuyerHearsOfAPrint(t *testing.T) {
	t.Parallel()
	board := &notice.Board{}
	r := railway.Start(t, railway.Options{Board: board})
	ride := railway.Through()
	order := r.Passenger().Buy(ride)
	r.Kiosk.Post("/v1/kiosk/collect", ride.Passenger.Document(order.Tickets[0].ID)).Is(http.StatusOK)
	require.Contains(t, awaitNotice(r, board, notice.Printed, order.ID).Text, "kiosk 1")
}

func TestNewAccountsAtOneAddressHoldATenthOfAClass(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(200)), Configure: railway.Limited})
	const address = "2001:db8::1"
	customer := r.Passenger().From(address)
	customer.Buy(railway.Through().By("G1013"))
	reformed := r.Passenger().From(address)
	reformed.Refund(reformed.Buy(railway.Through().By("G1013")).Tickets[0].ID)

	accounts := []*railway.Caller{reformed}
	for i := range 7 {
		accounts = append(accounts, r.Passenger().From(fmt.Sprint("2001:db8::", i+2)))
	}
	answers := railway.Together(len(accounts), func(i int) *railway.Answer {
		return accounts[i].Post("/v1/orders", railway.Tickets(railway.Through().Party(5)...))
	})
	require.Equal(t, map[string]int{"ok": 4, "too_fast": 4}, railway.Tally(answers))
	require.Equal(t, 180, r.Left(railway.Through()))

	refused := accounts[slices.IndexFunc(answers, func(a *railway.Answer) bool { return !a.OK() })]
	refused.Cancel(refused.From("2001:db8:1::1").Hold(railway.Through()).ID)
	refused.Cancel(refused.Hold(railway.Through().By("G1015")).ID)
	customer.Hold(railway.Through())
	r.Clock.Advance(time.Hour)
	r.Eventually("the holds lapse", func() bool { return r.Left(railway.Through()) == 200 })
	refused.Hold(railway.Through())
}

func TestPromptPayersAtOneAddressAreAllServed(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(100)), Configure: railway.Limited})
	accounts := make([]*railway.Caller, 25)
	for i := range accounts {
		accounts[i] = r.Passenger().From("203.0.113.7")
	}
	railway.Together(len(accounts), func(i int) bool {
		for range 10 { // as a client that heeds Retry-After would
			answer := accounts[i].Post("/v1/orders", railway.Tickets(railway.Through().Party(2)...))
			if answer.OK() {
				return r.Window.Post("/v1/orders/"+railway.As[railway.Order](answer).ID+"/payments", railway.JSON{"method": "cash"}).OK()
			}
			time.Sleep(time.Second)
		}
		return false
	})
	require.Equal(t, 50, r.Left(railway.Through()))
}

func TestErasingAnAccountDoesNotLiftItsBlock(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Configure: railway.Limited})
	ride, buyer := railway.Through(), r.Passenger()
	for range 3 {
		buyer.Cancel(buyer.Hold(ride).ID)
	}
	buyer.Post("/v1/account/erase", railway.JSON{"password": railway.Password}).Is(http.StatusNoContent)
	r.Anyone.Post("/v1/accounts", railway.JSON{"username": strings.ToUpper(buyer.Username), "password": railway.Password}).Is(http.StatusCreated)
	again, neighbour := r.SignIn(buyer.Username), r.Passenger()
	again.From("203.0.113.9").Post("/v1/orders", railway.Tickets(railway.Through())).Refused(http.StatusConflict, "buying_blocked")
	neighbour.Post("/v1/orders", railway.Tickets(ride)).Refused(http.StatusConflict, "buying_blocked")
	neighbour.Buy(railway.Through())
	r.Passenger().From("203.0.113.9").Buy(ride)
	r.Clock.Set(railway.At("03-11 00:00"))
	again.Hold(railway.Through())
}

func TestSpentTicketsHideNoValidOne(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(210)), Configure: func(c *config.Config) { c.Rules.Order.RealName = false }})
	ride := railway.Through()
	valid := r.Window.Buy(ride).Tickets[0].ID
	r.Clock.Advance(time.Minute)
	var orders []string
	for range 23 {
		orders = append(orders, r.Window.Buy(slices.Repeat([]railway.Ride{ride.On(railway.NextDay)}, 9)...).ID)
	}
	type page struct {
		Tickets []railway.Ticket
		Next    string
		More    bool
	}
	atKiosk := railway.As[page](r.Kiosk.Post("/v1/kiosk/lookup", ride.Passenger.Document()))
	require.Equal(t, []any{valid, 200, true}, []any{atKiosk.Tickets[0].ID, len(atKiosk.Tickets), atKiosk.More})

	for _, order := range orders {
		r.Window.Post("/v1/orders/"+order+"/void", nil).Is(http.StatusOK)
	}
	first := railway.As[page](r.Window.Post("/v1/window/find", ride.Passenger.Document()))
	second := railway.As[page](r.Window.Post("/v1/window/find?after="+first.Next, ride.Passenger.Document()))
	require.Equal(t, []any{valid, 200, 8, ""}, []any{first.Tickets[0].ID, len(first.Tickets), len(second.Tickets), second.Next})
	seen := map[string]bool{}
	for _, ticket := range append(first.Tickets, second.Tickets...) {
		seen[ticket.ID] = true
	}
	require.Len(t, seen, 208)
}
