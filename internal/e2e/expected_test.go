package e2e

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/internal/app/config"
	"railpool/internal/e2e/railway"
	"railpool/internal/outside/notice"
)

func TestASumThatHasChangedIsRefusedWithTheNewOne(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Now: railway.Departure.Add(-48 * time.Hour)})
	party := []railway.Ride{railway.Through(), railway.Through().For(railway.Born("2018-01-01"))}
	require.Equal(t, 80700, railway.As[railway.Order](r.Agency.Post("/v1/orders/quote", railway.Tickets(party...))).Total)
	for _, wrong := range []int{0, 107600} {
		require.Equal(t, 80700, r.Agency.Post("/v1/orders", railway.JSON{"tickets": party, "expected_total": wrong}).Refused(http.StatusConflict, "price_changed").Total)
	}
	require.Equal(t, 10, r.Left(party[0]))
	order := r.Agency.Pay(railway.As[railway.Order](r.Agency.Post("/v1/orders", railway.JSON{"tickets": party, "expected_total": 80700})).ID)

	wait := railway.WaitFor([]railway.Person{railway.Adult()}, "G1011", "G1013")
	require.Equal(t, 60000, railway.As[railway.Order](r.Agency.Post("/v1/waitlist/quote", wait)).Total)
	wait["expected_total"] = 53800
	require.Equal(t, 60000, r.Agency.Post("/v1/waitlist", wait).Refused(http.StatusConflict, "price_changed").Total)

	ticket := "/v1/tickets/" + order.Tickets[0].ID
	change := railway.JSON{"train": "G1015", "date": railway.NextDay}
	require.Equal(t, 6950, railway.As[railway.Terms](r.Agency.Post(ticket+"/change/quote", change)).Refunded)
	r.Clock.Advance(time.Second)
	change["expected_total"], change["expected_refund"] = 0, 6950
	require.Equal(t, 4200, r.Agency.Post(ticket+"/change", change).Refused(http.StatusConflict, "price_changed").Refund)
	require.Equal(t, 48400, r.Agency.Post(ticket+"/refund", railway.JSON{"expected_refund": 51100}).Refused(http.StatusConflict, "price_changed").Refund)
	require.Equal(t, "valid", r.Agency.Ticket(order.Tickets[0].ID).Status)
	change["expected_refund"] = 4200
	require.Equal(t, 4200, railway.As[railway.Order](r.Agency.Post(ticket+"/change", change)).Refunded())
}

func TestABackupPlanMattersOnlyWhenItIsNeeded(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(3))})
	order := func(backup railway.Ride) *railway.Answer {
		return r.Window.Post("/v1/orders", railway.JSON{"tickets": []railway.Ride{railway.Through()}, "backup": []railway.Ride{backup}})
	}
	mistyped := railway.Through()
	mistyped.Passenger.IDNumber = "1"
	require.Equal(t, "backup[0].passenger.id_number", order(mistyped).Refused(http.StatusUnprocessableEntity, "invalid").Field)
	for _, backup := range []railway.Ride{railway.Through().On("2027-03-22"), railway.Through().By("G9"), railway.Through().By("K9001")} {
		require.Equal(t, "main", railway.As[railway.Order](order(backup)).Plan)
	}
	order(railway.Through().On("2027-03-22")).Refused(http.StatusConflict, "not_on_sale")
	require.Equal(t, "backup[0].train", order(railway.Through().By("G9")).Refused(http.StatusUnprocessableEntity, "invalid").Field)
}

func TestSmallFaresInEuros(t *testing.T) {
	t.Parallel()
	line := railway.Line(railway.Seats(5)).With("settings.csv", "currency\nEUR\n").With("fares.csv", "train,from,to,class,price\nG1011,武汉,深圳北,second,2.30\n")
	r := railway.Start(t, railway.Options{Timetable: line, Now: railway.Departure.Add(-2 * time.Hour)})
	tickets := r.Window.Buy(railway.Through(), railway.Through().For(railway.Born("2018-01-01"))).Tickets
	require.Equal(t, 115, tickets[1].Price)
	require.Equal(t, railway.Terms{Fee: 46, Refunded: 184}, r.Window.Refund(tickets[0].ID))
}

func TestAnAccountThatChoseNoLanguageGetsTheRailways(t *testing.T) {
	t.Parallel()
	board := &notice.Board{}
	r := railway.Start(t, railway.Options{Board: board, Configure: func(c *config.Config) { c.Notice.Language = "en" }})
	buyer := r.Passenger()
	require.Equal(t, "en", railway.As[struct{ Language string }](buyer.Get("/v1/account")).Language)
	require.Contains(t, awaitNotice(r, board, notice.Paid, buyer.Buy(railway.Through()).ID).Subject, "is paid")
	buyer.Do(http.MethodPatch, "/v1/account", railway.JSON{"language": "zh"}).Is(http.StatusOK)
	require.Contains(t, awaitNotice(r, board, notice.Paid, buyer.Buy(railway.Through()).ID).Subject, "购票成功")
}
