package e2e

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/internal/e2e/railway"
	"railpool/internal/office/dispatch"
	"railpool/seatpool"
)

// offeredTicket is a section of a split, or a longer ticket.
type offeredTicket struct {
	Train, Date, From, To string
	Price, Extra          int
}

func (o offeredTicket) ride(p railway.Person) railway.Ride {
	return railway.Between(o.From, o.To).By(o.Train).On(o.Date).For(p)
}

type searchedClass struct {
	Remaining int
	HeldBack  int `json:"held_back"`
	Split     *struct{ Sections []offeredTicket }
	Longer    *offeredTicket
}

func askRide(c *railway.Caller, path, from, to string, more ...string) *railway.Answer {
	return c.Get(path, append([]string{"date", railway.D, "from", from, "to", to}, more...)...)
}

// searchG1011 returns what a search shows of G1011's only class.
func searchG1011(c *railway.Caller, to string, more ...string) searchedClass {
	answer := askRide(c, "/v1/availability", "武汉", to, append(more, "kinds", "G1011")...)
	return railway.As[struct {
		Trains []struct{ Classes []searchedClass }
	}](answer).Trains[0].Classes[0]
}

func TestSearchOffersASplitThatCanBeBooked(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(2))})
	first, second := railway.Between("武汉", "长沙南"), railway.Between("长沙南", "深圳北")
	first.Place, second.Place = railway.JSON{"seat": "02-01A"}, railway.JSON{"seat": "02-01B"}
	r.Window.Buy(first, second)

	class := searchG1011(r.Anyone, "深圳北")
	require.Zero(t, class.Remaining)
	require.Equal(t, []offeredTicket{{"G1011", railway.D, "武汉", "长沙南", 16500, 0}, {"G1011", railway.D, "长沙南", "深圳北", 37300, 0}}, class.Split.Sections)

	require.Nil(t, searchG1011(r.Anyone, "深圳北", "party", "2").Split, "each section has one seat")
	require.Nil(t, searchG1011(r.Anyone, "长沙南").Split, "one person needs none")
	require.Empty(t, railway.As[struct{ Trains []any }](askRide(r.Anyone, "/v1/availability", "武汉", "长沙南", "kinds", "G1011", "party", "2", "available", "true")).Trains)

	traveller := railway.Adult()
	require.Equal(t, 53800, r.Passenger().Buy(class.Split.Sections[0].ride(traveller), class.Split.Sections[1].ride(traveller)).Total)
	require.Equal(t, searchedClass{}, searchG1011(r.Anyone, "深圳北"))
}

func TestSearchTellsHeldBackFromSoldOut(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{})
	quota := seatpool.Quota{Class: "second", Places: 8, From: "武汉", To: "深圳北", UntilMinutes: 48 * 60}
	require.NoError(t, r.App.Dispatch.SetQuotas(t.Context(), dispatch.Edit{By: "test"}, "G1011", []seatpool.Quota{quota}))
	require.Equal(t, searchedClass{Remaining: 2, HeldBack: 8}, searchG1011(r.Anyone, "咸宁北"))

	r.Window.Buy(railway.Between("武汉", "咸宁北").Party(2)...)
	longer := searchG1011(r.Anyone, "咸宁北").Longer
	require.Equal(t, &offeredTicket{"G1011", railway.D, "武汉", "深圳北", 53800, 49800}, longer)
	require.Equal(t, 53800, r.Window.Buy(longer.ride(railway.Adult())).Total)

	r.Clock.Set(railway.Departure.Add(-48*time.Hour - time.Second))
	require.Equal(t, 7, searchG1011(r.Anyone, "咸宁北").HeldBack)
	r.Clock.Advance(time.Second)
	require.Equal(t, searchedClass{Remaining: 7}, searchG1011(r.Anyone, "咸宁北"))
}

func TestSearchCountsForAChannel(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{})
	require.NoError(t, r.App.Dispatch.SetQuotas(t.Context(), dispatch.Edit{By: "test"}, "G1011", []seatpool.Quota{{Class: "second", Places: 3, Channel: "window"}}))
	require.Equal(t, searchedClass{Remaining: 7, HeldBack: 3}, searchG1011(r.Window, "深圳北"))
	for _, c := range []*railway.Caller{r.Window, r.Operator} {
		require.Equal(t, searchedClass{Remaining: 10}, searchG1011(c, "深圳北", "channel", "window"))
	}
	askRide(r.Anyone, "/v1/availability", "武汉", "深圳北", "channel", "window").Refused(http.StatusUnauthorized, "unauthenticated")
	askRide(r.Agency, "/v1/availability", "武汉", "深圳北", "channel", "window").Refused(http.StatusForbidden, "forbidden")
}

func TestTransfersKeepTheStationsTimeAndCanBeBooked(t *testing.T) {
	t.Parallel()
	files := railway.Line(railway.Seats(10))
	for train, departs := range map[string]string{"G44": "09:44", "G45": "09:45"} {
		files["trains.csv"] += train + ",set,line," + railway.D + "," + railway.D + "\n"
		files["stops.csv"] += train + ",长沙南,," + departs + ",0\n" + train + ",贵阳北,13:00,,300\n"
	}
	r := railway.Start(t, railway.Options{Timetable: files})
	journeys := railway.As[struct {
		Journeys []struct {
			WaitMinutes int `json:"wait_minutes"`
			Price       int
			Rides       []offeredTicket
		}
	}](askRide(r.Anyone, "/v1/transfers", "武汉", "贵阳北")).Journeys
	require.Len(t, journeys, 1)
	j, traveller := journeys[0], railway.Adult()
	require.Equal(t, []any{"G1011", "G45", 15, 46500}, []any{j.Rides[0].Train, j.Rides[1].Train, j.WaitMinutes, j.Price})
	require.Equal(t, j.Price, r.Passenger().Buy(j.Rides[0].ride(traveller), j.Rides[1].ride(traveller)).Total)
}

func TestASeatMapAndTheLoadLeaveOutWhatIsSoldBlockedOrKept(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(5))})
	sold, run := railway.Between("武汉", "长沙南"), "/v1/runs/"+railway.D+"/G1011"
	sold.Place = railway.JSON{"seat": "02-01B"}
	r.Operator.Post("/v1/trains/G1011/quotas", railway.JSON{"class": "second", "places": 1, "channel": "window"}).Is(200)
	r.Operator.Post(run+"/block", railway.JSON{"seat": "02-01C"}).Is(200)
	r.Window.Buy(sold)
	free := func(from, to string) (letters string) {
		type place struct {
			Letter string
			Free   bool
		}
		for _, p := range railway.As[struct {
			Cars []struct{ Rows []struct{ Places []place } }
		}](askRide(r.Anyone, "/v1/trains/G1011/seats", from, to)).Cars[0].Rows[0].Places {
			if p.Free {
				letters += p.Letter
			}
		}
		return letters
	}
	require.Equal(t, []string{"AD", "ABD"}, []string{free("武汉", "深圳北"), free("长沙南", "深圳北")})
	type load struct{ Places, Taken, Free int }
	legs := railway.As[struct{ Legs []struct{ Classes []load } }](r.Operator.Get(run + "/load")).Legs
	require.Equal(t, []load{{5, 1, 3}, {5, 0, 4}}, []load{legs[0].Classes[0], legs[len(legs)-1].Classes[0]})
}

func TestSearchEndpoints(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(3))})
	ride := railway.Between("岳阳东", "株洲西")
	ride.Place = railway.JSON{"seat": "02-01B"}
	r.Window.Buy(ride)

	t.Run("cities, filters and order", func(t *testing.T) {
		answer := askRide(r.Anyone, "/v1/availability", "WHN", "深圳", "city", "true", "after", "09:00", "sort", "price")
		offers := railway.As[struct{ Trains []railway.Offer }](answer).Trains
		require.Len(t, offers, 2)
		require.Equal(t, []string{"G1015", "G1013", "深圳北"}, []string{offers[0].Train, offers[1].Train, offers[0].To})
	})
	t.Run("bad input", func(t *testing.T) {
		for field, value := range map[string]string{"from": "深圳", "to": "北京南", "date": "9999-12-31", "before": "noon", "sort": "luck"} {
			answer := r.Anyone.Get("/v1/availability", field, value, "date", railway.D, "from", "武汉", "to", "深圳北")
			require.Equal(t, field, answer.Refused(http.StatusUnprocessableEntity, "invalid").Field)
		}
	})
	t.Run("dates", func(t *testing.T) {
		type date struct{ Trains, Remaining, Price int }
		dates := railway.As[struct{ Dates []date }](askRide(r.Anyone, "/v1/availability/dates", "武汉", "深圳北", "days", "3")).Dates
		require.Equal(t, []date{{3, 8, 46500}, {3, 9, 46500}, {}}, dates)
	})
	t.Run("stations", func(t *testing.T) {
		for _, typed := range []string{"长沙", "cwq", "changshanan", "csn"} {
			stations := railway.As[struct{ Stations []struct{ Name string } }](r.Anyone.Get("/v1/stations", "q", typed)).Stations
			require.Equal(t, "长沙南", stations[0].Name)
		}
	})
	t.Run("timetable", func(t *testing.T) {
		table := railway.As[struct {
			Date  string
			Calls []struct{ Station, Departs string }
		}](r.Anyone.Get("/v1/trains/k9001", "date", railway.NextDay, "from", "C"))
		require.Equal(t, []string{railway.D, "2027-03-21T08:15:00+08:00"}, []string{table.Date, table.Calls[2].Departs})
		r.Anyone.Get("/v1/trains/G9", "date", railway.D).Refused(http.StatusNotFound, "not_found")
	})
	t.Run("seat map", func(t *testing.T) {
		type place struct {
			Seat string
			Free bool
		}
		seats := railway.As[struct {
			Cars []struct{ Rows []struct{ Places []place } }
		}](askRide(r.Anyone, "/v1/trains/G1011/seats", "武汉", "长沙南", "class", "second"))
		require.Equal(t, []place{{"02-01A", true}, {"02-01B", false}, {"02-01C", true}}, seats.Cars[0].Rows[0].Places)
	})
	t.Run("remaining document", func(t *testing.T) {
		type document struct {
			Remaining map[string]map[string]map[string]struct{ Seats []string }
		}
		const path = "/v1/trains/G1011/remaining"
		whole := railway.As[document](r.Operator.Get(path, "date", railway.D)).Remaining
		require.Equal(t, []string{"02:01A-01C"}, whole["武汉"]["岳阳东"]["second"].Seats)
		require.Equal(t, []string{"02:01A,01C"}, whole["武汉"]["深圳北"]["second"].Seats)
		pair := railway.As[document](askRide(r.Window, path, "WHN", "深圳北")).Remaining
		require.Len(t, pair["武汉"], 1)
		require.Equal(t, []string{"02-01A", "02-01C"}, pair["武汉"]["深圳北"]["second"].Seats)
		r.Agency.Get(path, "date", railway.D).Refused(http.StatusForbidden, "forbidden")
	})
}
