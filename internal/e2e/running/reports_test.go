package running

import (
	"encoding/csv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	rw "railpool/internal/e2e/railway"
)

func rows(t *testing.T, a *rw.Answer) [][]string {
	require.Equal(t, "text/csv; charset=utf-8", a.Is(200).Header.Get("Content-Type"))
	text, marked := strings.CutPrefix(string(a.Body), "\ufeff")
	require.True(t, marked, "Excel needs a byte order mark")
	all, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	require.NoError(t, err)
	return all
}

func TestThePassengerListOutlivesItsRun(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(2))})
	formula := rw.Adult()
	formula.Name = "=1+2"
	second := r.Window.Buy(rw.Between("长沙南", "深圳北")).Tickets[0]
	first := r.Window.Buy(rw.Between("武汉", "长沙南").For(formula)).Tickets[0]
	r.Window.Refund(r.Window.Buy(rw.Through()).Tickets[0].ID)
	r.Window.Hold(rw.Through())
	r.Window.Buy(rw.Through().By("G1013"))

	listed := rw.As[struct {
		Passengers []struct {
			Ticket string
			rw.Person
		}
	}](r.Operator.Get(g1011 + "/passengers")).Passengers
	require.Len(t, listed, 2)
	require.Equal(t, []string{first.ID, second.ID}, []string{listed[0].Ticket, listed[1].Ticket})
	require.Equal(t, first.Passenger, listed[0].Person)

	file := r.Operator.Get(g1011 + "/passengers.csv")
	require.Equal(t, []string{
		rw.D, "G1011", first.Seat, "second", "武汉", "长沙南", "2027-03-20T08:00:00+08:00", "2027-03-20T09:30:00+08:00",
		"'=1+2", "resident", first.Passenger.IDNumber, "adult", "165.00", "CNY", first.ID, "false", "", "", "",
	}, rows(t, file)[1])
	r.Operator.Get("/v1/runs/"+rw.D+"/G9/passengers.csv").Refused(404, "not_found")
	require.Len(t, rows(t, r.Operator.Get("/v1/runs/"+rw.D+"/G1015/passengers.csv")), 1)

	r.Clock.Set(rw.At("03-25 00:05"))
	r.Rollover()
	r.Operator.Get(g1011).Refused(404, "not_found")
	require.Equal(t, string(file.Body), r.Command("report", "passengers", rw.D, "g1011"))
}

func TestLoadAndChartShowEachLeg(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(3))})
	r.Operator.Post(g1011+"/block", rw.JSON{"seat": "02-01B"}).Is(200)
	r.Operator.Put("/v1/trains/G1011/quotas", rw.JSON{"quotas": []rw.JSON{{"class": "second", "places": 1, "channel": "phone"}}}).Is(200)
	sold, held := r.Window.Buy(rw.Between("武汉", "长沙南")).Tickets[0], r.Window.Hold(rw.Between("长沙南", "广州南")).Tickets[0]

	require.JSONEq(t, `{"stations": ["`+strings.Join(rw.Stations, `","`)+`"], "classes": [{"class": "second", "places": [
		{"seat": "02-01A", "spans": [{"from": 0, "to": 3, "ticket": "`+sold.ID+`"}, {"from": 3, "to": 6, "ticket": "`+held.ID+`", "held": true}]},
		{"seat": "02-01B", "blocked": true}, {"seat": "02-01C", "quota": true}]}]}`, string(r.Operator.Get(g1011+"/chart").Is(200).Body))

	file := r.Operator.Get(g1011 + "/load.csv")
	load := rows(t, file)
	require.Len(t, load, 9)
	require.Equal(t, []string{rw.D, "G1011", "郴州西", "广州南", "second", "3", "1", "1", "1"}, load[6])
	require.Equal(t, []string{rw.D, "G1011", "广州南", "虎门", "second", "3", "0", "2", "1"}, load[7])
	require.Equal(t, string(file.Body), r.Command("report", "load", rw.D, "G1011"))
	require.JSONEq(t, string(r.Operator.Get(g1011+"/load").Body), r.Command("report", "load", rw.D, "G1011", "--json"))
}

func TestSalesAreSummedByTheRailwaysDays(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Now: rw.At("03-18 00:00")})
	party := r.Window.Buy(rw.Through().Party(2)...)
	r.Clock.Set(rw.At("03-18 23:59:59"))
	r.Passenger().Buy(rw.Between("武汉", "长沙南"))
	r.Window.Hold(rw.Through())
	r.Clock.Advance(time.Second)
	require.Equal(t, rw.Terms{Fee: 5400, Refunded: 48400}, r.Window.Refund(party.Tickets[0].ID))

	type sums struct {
		Method                                 string
		Tickets, Received, Refunded, Net, Fees int
	}
	type sales struct{ Totals, Methods, Periods []sums }
	day := rw.As[sales](r.Operator.Get("/v1/reports/sales", "date", "2027-03-18"))
	require.Equal(t, []sums{{"", 3, 124100, 0, 124100, 0}}, day.Totals)
	require.Equal(t, []sums{{"cash", 2, 107600, 0, 107600, 0}, {"sandbox", 1, 16500, 0, 16500, 0}}, day.Methods)
	require.Len(t, day.Periods, 2)
	require.Equal(t, []sums{{"", 0, 0, 48400, -48400, 5400}}, printed[sales](t, r, "report", "sales").Totals)

	file := r.Operator.Get("/v1/reports/sales.csv", "date", "2027-03-01", "to", "2027-03-31")
	require.Equal(t, [][]string{
		{"start", "currency", "tickets", "payments", "received", "refunds", "refunded", "net", "fees", "method", "disputed"},
		{"2027-03-18T00:00:00+08:00", "CNY", "2", "1", "1076.00", "0", "0.00", "1076.00", "0.00", "cash", "0.00"},
		{"2027-03-18T00:00:00+08:00", "CNY", "1", "1", "165.00", "0", "0.00", "165.00", "0.00", "sandbox", "0.00"},
		{"2027-03-19T00:00:00+08:00", "CNY", "0", "0", "0.00", "1", "484.00", "-484.00", "54.00", "cash", "0.00"},
	}, rows(t, file))
	require.Equal(t, string(file.Body), r.Command("report", "sales", "2027-03-01", "2027-03-31"))
	require.Empty(t, rw.As[sales](r.Operator.Get("/v1/reports/sales", "date", "2027-03-17")).Totals)
	for _, to := range []string{"2027-03-18", "2027-04-19", "soon"} {
		require.Equal(t, "to", r.Operator.Get("/v1/reports/sales", "to", to, "by", "hour").Refused(422, "invalid").Field)
	}
}
