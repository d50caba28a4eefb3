package running

import (
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	rw "railpool/internal/e2e/railway"
)

func TestSalesStopAndResume(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{})
	held, sold := r.Window.Hold(rw.Through()), r.Window.Buy(rw.Through())
	require.Equal(t, "stopped", rw.As[run](r.Operator.Post(g1011+"/stop", nil)).State)
	require.Equal(t, "stopped", offer(r.Anyone, rw.Through()).Status)
	r.Window.Post("/v1/orders", rw.Tickets(rw.Through())).Refused(409, "not_on_sale")
	r.Window.Pay(held.ID)
	r.Window.Refund(sold.Tickets[0].ID)

	upload(t, r, line.With("stations.csv", line["stations.csv"]+"A,AAA,,,\n"))
	require.Equal(t, "stopped", rw.As[run](r.Operator.Get(g1011)).State)
	resumed := printed[run](t, r, "run", "resume", rw.D, "g1011")
	require.Equal(t, "selling", resumed.State)
	require.Len(t, resumed.Actions, 2)
	require.Regexp(t, "^command line.*/resumed sales$", resumed.Actions[0].By+"/"+resumed.Actions[0].What)
	require.Regexp(t, "^operator 1.*/stopped sales$", resumed.Actions[1].By+"/"+resumed.Actions[1].What)
	r.Window.Buy(rw.Through())
}

func TestABlockedPlaceIsNotSold(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(2))})
	require.Equal(t, []string{"02-01A"}, rw.As[run](r.Operator.Post(g1011+"/block", rw.JSON{"seat": "02-01a"})).Blocked)
	require.Equal(t, "seat", r.Operator.Post(g1011+"/block", rw.JSON{"seat": "09-01A"}).Refused(422, "invalid").Field)
	require.Equal(t, []string{"20270320-G1011"}, upload(t, r, rw.Line(rw.Seats(3))).Runs.KeptRuns)
	require.Equal(t, "02-01B", r.Window.Buy(rw.Through()).Tickets[0].Seat)
	r.Window.Post("/v1/orders", rw.Tickets(rw.Through())).Refused(409, "sold_out")

	waiting := r.Window.Wait(rw.WaitFor([]rw.Person{rw.Adult()}, "G1011"))
	require.Empty(t, rw.As[run](r.Operator.Post(g1011+"/unblock", rw.JSON{"seat": "02-01A"})).Blocked)
	require.Equal(t, "02-01A", r.Window.Waiting(waiting.ID).Order.Tickets[0].Seat)
}

func TestAnAddedCarGoesToTheWaitlistFirst(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(1))})
	r.Window.Buy(rw.Through())
	waiting := r.Window.Wait(rw.WaitFor([]rw.Person{rw.Adult(), rw.Adult()}, "G1011"))
	car := func(number int, class string, places int) *rw.Answer {
		return r.Operator.Post(g1011+"/cars", rw.JSON{"car": number, "class": class, "places": places, "layout": "ABC-DF"})
	}
	require.Contains(t, car(2, "second", 5).Refused(422, "invalid").Detail, "already has a car 2")
	car(3, "second", 0).Refused(422, "invalid")

	require.Equal(t, 6, rw.As[run](car(1, "second", 5)).Places)
	require.Equal(t, "served", r.Window.Waiting(waiting.ID).Status)
	require.Equal(t, 3, r.Left(rw.Through()))
	r.Command("run", "add-car", rw.D, "G1011", "--car", "9", "--class", "Sleeper", "--places", "6", "--layout", "lower/middle/upper")
	r.Restart()
	require.Regexp(t, "^09-", r.Window.Buy(rw.Through().In("sleeper")).Tickets[0].Seat)
	require.Equal(t, 1, r.Left(rw.Through().On(rw.NextDay)))
}

func TestTicketsFollowARetimingAcrossMidnight(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{})
	const k9001 = "/v1/runs/" + rw.D + "/K9001"
	person := rw.Adult()
	night := rw.Between("A", "B").By("K9001")
	ticket := r.Window.Buy(night.For(person)).Tickets[0]
	held := r.Window.Hold(rw.Between("B", "C").By("K9001").On(rw.NextDay))

	late := rw.As[run](r.Operator.Post(k9001+"/retime", rw.JSON{"minutes": 600}))
	require.True(t, late.Retimed)
	require.Equal(t, 600, late.Calls[3].Delay)
	moved := r.Window.Ticket(ticket.ID)
	require.Equal(t, rw.NextDay, moved.Date)
	requireAt(t, "03-21 08:00", moved.Departs)
	requireAt(t, "03-21 10:47", r.Window.Pay(held.ID).Tickets[0].Departs)
	requireAt(t, "03-21 10:45", rw.As[struct{ Tickets []rw.Ticket }](r.Kiosk.Post("/v1/kiosk/lookup", person.Document())).Tickets[0].Arrives)
	require.Empty(t, r.Anyone.Search(rw.D, "A", "B"))
	both := r.Anyone.Search(rw.NextDay, "A", "B")
	require.Len(t, both, 2)
	requireAt(t, "03-21 08:00", both[0].Departs)
	requireAt(t, "03-21 22:00", both[1].Departs)
	morning := rw.Tickets(rw.Through().On(rw.NextDay).For(person))
	r.Window.Post("/v1/orders", morning).Refused(409, "journey_conflict")

	require.False(t, printed[run](t, r, "run", "retime", rw.D, "K9001", "--minutes", "0").Retimed)
	requireAt(t, "03-20 22:00", r.Window.Ticket(ticket.ID).Departs)
	r.Window.Post("/v1/orders", morning).Is(201)
}

func TestARetimingFromOneStation(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{})
	ticket := r.Window.Buy(rw.Through()).Tickets[0]
	retime := func(from string, minutes int) *rw.Answer {
		return r.Operator.Post(g1011+"/retime", rw.JSON{"from": from, "minutes": minutes})
	}
	require.Equal(t, "from", retime("A", 5).Refused(422, "invalid").Field)
	require.Contains(t, retime("长沙南", -60).Refused(422, "invalid").Detail, "before it leaves 岳阳东")
	require.Equal(t, "minutes", retime("", 2881).Refused(422, "invalid").Field)
	retime("CWQ", 30).Is(200)
	retime("长沙南", 30).Is(200)
	moved := r.Window.Ticket(ticket.ID)
	requireAt(t, "03-20 08:00", moved.Departs)
	requireAt(t, "03-20 13:15", moved.Arrives)
}

func TestQuotasByAPIAndCommand(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{})
	const path = "/v1/trains/G1011/quotas"
	put := func(quotas ...rw.JSON) *rw.Answer { return r.Operator.Put(path, rw.JSON{"quotas": quotas}) }
	require.JSONEq(t, `{"quotas":[],"revision":0}`, string(r.Operator.Get(path).Is(200).Body))
	r.Operator.Get("/v1/trains/G9/quotas").Refused(404, "not_found")
	window := rw.JSON{"class": "second", "places": 3, "channel": "window"}
	require.Equal(t, "quotas[1].places", put(window, rw.JSON{"class": "second", "places": 11, "channel": "phone"}).Refused(422, "invalid").Field)
	require.Equal(t, 10, r.Left(rw.Through()))

	put(window).Is(200)
	require.Equal(t, rw.Class{Class: "second", Price: 53800, Remaining: 7, HeldBack: 3}, r.Anyone.Offered(rw.Through().On(rw.NextDay)))
	require.Contains(t, r.Try("run", "quota", "add", "G1011", "--class", "second", "--places", "2", "--channel", "kiosk").Stderr, "channel: must be")
	listed := r.Command("run", "quota", "add", "g1011", "--class", "second", "--places", "2", "--from", "武汉", "--to", "IOQ")
	require.Contains(t, listed, "3 second for window")
	require.Contains(t, listed, "2 second over 武汉→深圳北")
	shown := rw.As[run](r.Operator.Get(g1011))
	require.Len(t, shown.Quotas, 2)
	require.Contains(t, shown.Actions[1].By, "operator 1")
	require.Contains(t, shown.Actions[1].What, "3 second for window")
	r.Eventually("short rides lose two more", func() bool { return r.Left(rw.Between("武汉", "长沙南")) == 5 })

	require.Equal(t, "No quotas.\n", r.Command("run", "quota", "clear", "G1011"))
	r.Eventually("all are back", func() bool { return r.Left(rw.Through()) == 10 })
}

func TestAQuotaReachesRunsThatOpenWhileItIsSet(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.LineOn("2027-03-10", "2027-04-30", rw.Seats(10))})
	other := r.Operator.On(r.AddNode())
	for night := range 12 {
		r.Clock.Advance(24 * time.Hour)
		places := 1 + night%9
		rw.Together(2, func(i int) bool {
			if i == 0 {
				r.Rollover()
				return true
			}
			time.Sleep(time.Duration(2*night) * time.Millisecond)
			return other.Put("/v1/trains/G1011/quotas", rw.JSON{"quotas": []rw.JSON{{"class": "second", "places": places, "channel": "window"}}}).Is(200).OK()
		})
		newest := "/v1/runs/" + r.Clock.Now().AddDate(0, 0, 14).Format(time.DateOnly) + "/G1011"
		require.Equal(t, []struct{ Places int }{{places}}, rw.As[struct{ Quotas []struct{ Places int } }](r.Operator.Get(newest)).Quotas)
	}
}

func TestRunsAreListedInPagesAndNamedAnyhow(t *testing.T) {
	t.Parallel()
	const odd = "游 1+2%?#"
	r := rw.Start(t, rw.Options{Timetable: withTrain(withTrain(line, odd), "C2901/C2904")})
	r.Window.Buy(rw.Between("武汉", "长沙南").Party(2)...)
	type page struct {
		Runs  []run
		Total int
		Next  string
	}
	list := func(query ...string) page {
		return rw.As[page](r.Operator.Get("/v1/runs", append(query, "date", rw.D)...))
	}
	first := list("train", "g10", "limit", "2")
	require.Equal(t, 3, first.Total)
	require.Equal(t, run{Train: "G1011", State: "selling", Dictionary: 1, Places: 10, Peak: 2, Load: 0.075}, first.Runs[0])
	last := list("train", "g10", "limit", "2", "after", first.Next)
	require.Equal(t, page{Runs: []run{{Train: "G1015", State: "selling", Dictionary: 1, Places: 10}}, Total: 3}, last)
	require.Len(t, list().Runs, 6)

	for typed, name := range map[string]string{odd: odd, "C2904": "C2901", "C2901/C2904": "C2901"} {
		path := "/v1/runs/" + rw.D + "/" + url.PathEscape(typed)
		require.Equal(t, name, rw.As[run](r.Operator.Post(path+"/stop", nil)).Train)
		r.Operator.Get(path + "/load.csv").Is(200)
	}
	require.Contains(t, r.Command("run", "show", rw.D, odd), odd+" on "+rw.D+": stopped")
	require.Contains(t, r.Try("run", "stop", rw.D, "G9").Stderr, "run 20270320-G9 is not open")
	r.Operator.Post("/v1/runs/2027-03-22/G1011/stop", nil).Refused(404, "not_found")
	require.Equal(t, "date", r.Operator.Get("/v1/runs/tomorrow/G1011").Refused(422, "invalid").Field)
	r.Window.Post(g1011+"/stop", nil).Refused(403, "forbidden")
}
