package staff_test

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/require"

	"railpool/internal/app/config"
	rw "railpool/internal/e2e/railway"
	"railpool/internal/outside/notice"
)

type funds struct{ Balance, Commission int }

type statement struct {
	Opening, Closing                         funds
	Deposits, Withdrawals, Payments, Refunds int
	Earned                                   int `json:"commission_earned"`
	Lines                                    []struct {
		Kind, Reference string
		funds
	}
	Next string
}

func onAccount(c *rw.Caller, order string) *rw.Answer {
	return c.Post("/v1/orders/"+order+"/payments", rw.JSON{"method": "account"})
}

func fundsOf(c *rw.Caller) funds { return rw.As[funds](c.Get("/v1/agency")) }

func TestAnAgencyPaysFromItsCreditAndIsPaidBackThere(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Now: rw.At("03-17 10:00")})
	first := rw.As[rw.Order](r.Agency.Post("/v1/orders", with(rw.Tickets(rw.Through()), rw.JSON{"reference": "=TOUR 7"})))
	onAccount(r.Agency, first.ID).Refused(409, "no_credit")
	onAccount(r.Window, first.ID).Refused(403, "forbidden")
	require.Contains(t, r.Command("agencies", "set", "agency 1", "--credit", "1100.00", "--commission", "2.5"), "1100.00")
	second, third := r.Agency.Hold(rw.Through()), r.Agency.Hold(rw.Through())
	for range 2 {
		onAccount(r.Agency.Keyed("first"), first.ID).Is(201)
	}
	onAccount(r.Agency, second.ID).Is(201)
	onAccount(r.Agency, third.ID).Refused(409, "no_credit")
	require.Equal(t, funds{-107600, 1345}, fundsOf(r.Agency), "the first order was placed before there was a commission")
	require.Equal(t, "credit_in_use", r.Operator.Do("PATCH", "/v1/agencies/agency 1", rw.JSON{"credit": 100000}).Problem().Reason)
	require.Len(t, rw.As[struct{ Orders []rw.Order }](r.Agency.Get("/v1/orders", "reference", "=TOUR 7")).Orders, 1)

	// The next day a window refunds one, less 10%, and the agency changes the other to a dearer train.
	r.Clock.Set(rw.At("03-18 10:00"))
	require.Equal(t, 48400, r.Window.Refund(second.Tickets[0].ID).Refunded)
	require.Equal(t, "paid", r.Agency.Order(second.ID).Refunds[0].Status)
	require.Equal(t, funds{-59200, 0}, fundsOf(r.Agency))
	require.Zero(t, rw.As[shift](r.Window.Get("/v1/window/shift")).Cash)
	onAccount(r.Agency, r.Agency.Change(first.Tickets[0].ID, "G1013", rw.D).ID).Is(201)
	require.Equal(t, funds{-65400, 1500}, fundsOf(r.Agency))

	transfer := func(kind string, amount int) *rw.Answer {
		return r.Operator.Post("/v1/agencies/agency 1/transfers", rw.JSON{"kind": kind, "amount": amount})
	}
	for range 2 {
		r.Command("agencies", "deposit", "agency 1", "700", "--reference", "bank 1", "--idempotency-key", "bank 1")
	}
	transfer("withdrawal", 4601).Refused(409, "no_credit")
	transfer("commission_paid", 1501).Refused(409, "no_credit")
	transfer("deposit", -1).Refused(422, "invalid")
	transfer("commission_paid", 0).Is(201)
	transfer("withdrawal", 6000).Is(201)
	require.Equal(t, funds{100, 0}, fundsOf(r.Agency))

	today := rw.As[statement](r.Agency.Get("/v1/agency/statement"))
	require.Equal(t, []any{funds{-107600, 1345}, 70000, 6000, 6200, 48400, 155, funds{100, 0}},
		[]any{today.Opening, today.Deposits, today.Withdrawals, today.Payments, today.Refunds, today.Earned, today.Closing})
	require.Equal(t, today.Opening, rw.As[statement](r.Operator.Get("/v1/agencies/agency 1/statement", "date", "2027-03-17")).Closing)
	var sum funds
	for page, lines := (statement{}), 0; lines == 0 || page.Next != ""; lines++ {
		page = rw.As[statement](r.Agency.Get("/v1/agency/statement", "date", "2027-03-01", "to", "2027-03-31", "limit", "1", "after", page.Next))
		sum = funds{sum.Balance + page.Lines[0].Balance, sum.Commission + page.Lines[0].Commission}
	}
	require.Equal(t, today.Closing, sum)
	file := r.Command("agencies", "statement", "agency 1", "2027-03-17")
	require.Equal(t, string(r.Agency.Get("/v1/agency/statement.csv", "date", "2027-03-17").Body), file)
	require.Equal(t, []string{"payment", first.ID, "'=TOUR 7", "CNY", "-538.00", "0.00"}, rows(t, file)[1][1:])
	require.Equal(t, 65400, rw.As[struct{ Totals []struct{ Net int } }](r.Operator.Get("/v1/reports/sales", "date", "2027-03-17", "to", "2027-03-18")).Totals[0].Net)
	r.SalesAgree()
}

func TestTwoNodesCannotOverdrawOneCredit(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(80))})
	nodes := []*rw.Node{r.Node, r.AddNode()}
	r.Operator.Do("PATCH", "/v1/agencies/agency 1", rw.JSON{"credit": 20*53800 + 53799, "commission_percent": 1}).Is(200)
	orders := make([]rw.Order, 80)
	for i := range orders {
		orders[i] = r.Agency.Hold(rw.Through())
	}
	pay := func(i int) *rw.Answer { return onAccount(r.Agency.On(nodes[i%2]), orders[i].ID) }
	answers := rw.Together(50, pay)
	require.Equal(t, map[string]int{"ok": 20, "no_credit": 30}, rw.Tally(answers))

	// Refunds on both nodes race with payments, which can spend what they bring back and no more.
	raced := rw.Together(80, func(i int) *rw.Answer {
		if i < 50 && answers[i].OK() {
			return r.Agency.On(nodes[i%2]).Post("/v1/tickets/"+orders[i].Tickets[0].ID+"/refund", nil)
		}
		return pay(i)
	})
	paid := rw.Tally(raced)["ok"] - 20
	require.LessOrEqual(t, paid, 20)
	require.Equal(t, funds{-53800 * paid, 538 * paid}, fundsOf(r.Agency))
}

func TestWhatLanesHaveDrawnStillCountsForTheCreditAndTheCap(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(40)), Configure: func(c *config.Config) { c.Rules.Order.AgencySeats = 2 }})
	nodes := []*rw.Node{r.Node, r.AddNode()}
	credit := func(fares int) *rw.Answer {
		return r.Operator.Do("PATCH", "/v1/agencies/agency 1", rw.JSON{"credit": fares * 53800})
	}
	buy := func(i int) *rw.Answer { return onAccount(r.Agency.On(nodes[i%2]), r.Agency.Hold(rw.Through()).ID) }
	credit(1000).Is(200)
	for i := range 10 {
		buy(i).Is(201)
		require.Equal(t, funds{-53800 * (i + 1), 0}, fundsOf(r.Agency))
		if i%3 == 0 {
			r.Audit()
		}
	}
	credit(9).Refused(409, "no_credit")
	credit(30).Is(200)
	for i := range 20 {
		buy(i).Is(201)
	}
	buy(0).Refused(409, "no_credit")
	buy(1).Refused(409, "no_credit")
	r.Agency.Post("/v1/orders", rw.Tickets(rw.Through())).Refused(409, "limit_reached")
}

func TestAnAgencyHearsOfItsOwnOrdersAtItsOwnWebhook(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{})
	type delivery struct {
		header http.Header
		body   []byte
	}
	deliveries := make(chan delivery, 16)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body) // a short one fails its signature
		deliveries <- delivery{request.Header, body}
	}))
	defer server.Close()
	set := func(terms rw.JSON) *rw.Answer { return r.Operator.Do("PATCH", "/v1/agencies/agency 1", terms) }
	set(rw.JSON{"webhook_url": "ftp://127.0.0.1/hook"}).Refused(422, "invalid")
	secret := rw.As[map[string]any](set(rw.JSON{"webhook_url": server.URL + "/?token=hidden", "credit": 100000}))["webhook_secret"].(string)
	require.NotRegexp(t, "hidden|whsec", string(r.Operator.Get("/v1/agencies").Is(200).Body)+string(r.Operator.Get("/v1/journal").Body))

	r.Key("agency", "agency 2").Buy(rw.Through())
	order := rw.As[rw.Order](r.Agency.Post("/v1/orders", with(rw.Tickets(rw.Through()), rw.JSON{"reference": "R1"})))
	onAccount(r.Agency, order.ID).Is(201)
	r.Operator.Post("/v1/runs/"+rw.D+"/G1011/cancel", nil).Is(200)
	r.Eventually("three notices have come", func() bool { return len(deliveries) >= 3 })
	verifier, err := standardwebhooks.NewWebhook(secret)
	require.NoError(t, err)
	var heard []string
	for range len(deliveries) {
		d, hook := <-deliveries, notice.Payload{}
		require.NoError(t, errors.Join(verifier.Verify(d.body, d.header), json.Unmarshal(d.body, &hook)))
		require.Equal(t, []string{order.ID, "R1"}, []string{hook.Data.Order, hook.Data.Reference})
		heard = append(heard, string(hook.Type))
	}
	require.ElementsMatch(t, []string{"order.held", "order.paid", "train.cancelled"}, heard)
	require.Zero(t, fundsOf(r.Agency).Balance)
}

func TestAQuotaCanBeOneAgencysOnSomeDates(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(3))})
	rival := r.Key("agency", "agency 2")
	add := func(q rw.JSON) *rw.Answer {
		return r.Operator.Post("/v1/trains/G1011/quotas", with(q, rw.JSON{"class": "second", "places": 2}))
	}
	require.Equal(t, "agency", add(rw.JSON{"agency": "window 1"}).Refused(422, "invalid").Field)
	add(rw.JSON{"agency": "agency 1", "first_date": rw.NextDay, "last_date": rw.D}).Refused(422, "invalid")
	add(rw.JSON{"agency": "agency 1", "last_date": rw.D}).Is(200)
	left := func(c *rw.Caller, date string) int {
		a := c.Get("/v1/availability", "date", date, "from", "武汉", "to", "深圳北", "channel", "agency")
		return rw.As[struct{ Trains []rw.Offer }](a).Trains[0].Classes[0].Remaining
	}
	require.Equal(t, []int{3, 1, 3}, []int{left(r.Agency, rw.D), left(rival, rw.D), left(rival, rw.NextDay)})
	rival.Buy(rw.Through())
	passedOver := rival.Wait(rw.WaitFor([]rw.Person{rw.Adult()}, "G1011"))
	r.Agency.Buy(rw.Through())
	served := r.Agency.Wait(rw.WaitFor([]rw.Person{rw.Adult()}, "G1011"))
	require.Equal(t, []string{"waiting", "served"}, []string{rival.Waiting(passedOver.ID).Status, r.Agency.Waiting(served.ID).Status})
	r.Command("run", "quota", "add", "G1013", "--class", "second", "--places", "1", "--channel", "window", "--first-date", rw.NextDay)
	r.Eventually("the node has heard", func() bool { return r.Left(rw.Through().By("G1013").On(rw.NextDay)) == 2 })
	require.Equal(t, 3, r.Left(rw.Through().By("G1013")))
}
