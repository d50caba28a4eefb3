package running

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	dt "railpool/dictionary/dictionarytest"
	"railpool/internal/app/config"
	rw "railpool/internal/e2e/railway"
	"railpool/internal/outside/notice"
)

// inZone starts a railway on which N1 leaves daily at 00:30 and L1 at 01:00, for 30 hours.
func inZone(t *testing.T, name, now string, board *notice.Board) *rw.Railway {
	zone, err := dictionary.LoadZone(name)
	require.NoError(t, err)
	return rw.Start(t, rw.Options{Now: instant(t, now), Board: board, Configure: func(c *config.Config) { c.Zone.Location, c.Rules.Sale.Days = zone, 5 }, Timetable: nights.
		With("trains.csv", "train,consist,tariff\nN1,set,km\nL1,set,km\n").With("settings.csv", "timezone\n"+name+"\n").
		With("stops.csv", "train,station,arrive,depart,km\nN1,Alder,,00:30,0\nN1,Birch,05:00,,50\nL1,Birch,,01:00,0\nL1,Cedar,31:00,,50\n")})
}

func instant(t *testing.T, text string) time.Time {
	at, err := time.Parse(time.RFC3339, text)
	require.NoError(t, err)
	return at
}

func TestEveryRunIsSoldAcrossAChangeOfTheClocks(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ zone, day string }{
		{"Europe/Berlin", "2027-03-28"}, {"Europe/Berlin", "2027-10-31"}, {"America/Santiago", "2027-09-05"}, {"America/Santiago", "2027-04-04"}, {"America/Havana", "2027-11-07"},
	} {
		t.Run(c.zone+" "+c.day, func(t *testing.T) {
			day := dt.Date(t, c.day)
			r := inZone(t, c.zone, (day-2).String()+"T15:00:00Z", nil)
			var runs []string
			for date := day - 1; date <= day+1; date++ {
				for _, o := range r.Anyone.Search(date.String(), "Alder", "Birch") {
					require.Equal(t, o.Departs, r.Window.Buy(o.Ride()).Tickets[0].Departs)
					runs = append(runs, o.Run)
				}
			}
			require.Equal(t, []string{(day - 1).Compact() + "-N1", day.Compact() + "-N1", (day + 1).Compact() + "-N1"}, runs)
		})
	}
}

func TestADayOfDepartureEndsByTheStationsClocks(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ bought, run, midnight string }{
		{"2027-03-26T12:00:00Z", "20270328-L1", "2027-03-29T00:00:00+02:00"}, // it leaves in winter time
		{"2027-03-26T12:00:00Z", "20270327-L1", "2027-03-28T00:00:00+01:00"},
		{"2027-10-29T12:00:00Z", "20271031-L1", "2027-11-01T00:00:00+01:00"}, // it leaves in summer time
	} {
		r := inZone(t, "Europe/Berlin", c.bought, nil)
		ticket := r.Window.Buy(rw.Ride{Run: c.run, From: "Birch", To: "Cedar", Class: "second", Passenger: rw.Adult()}).Tickets[0]
		change := rw.JSON{"train": "L1", "date": (dt.Date(t, c.midnight[:10]) + 1).String()}
		r.Clock.Set(instant(t, c.midnight).Add(-time.Second))
		r.Window.Post("/v1/tickets/"+ticket.ID+"/change/quote", change).Is(200)
		r.Clock.Advance(time.Second)
		r.Window.Post("/v1/tickets/"+ticket.ID+"/change", change).Refused(409, "not_changeable")
	}
}

func TestTheNightlyJobIsDueOnceANight(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ zone, now, next string }{
		{"America/Santiago", "2027-09-04T23:00:00-04:00", "2027-09-05T01:00:00-03:00"}, // 00:05 is skipped
		{"America/Santiago", "2027-09-05T01:00:01-03:00", "2027-09-06T00:05:00-03:00"},
		{"America/Havana", "2027-11-06T23:00:00-04:00", "2027-11-07T00:05:00-04:00"}, // 00:05 comes twice
		{"America/Havana", "2027-11-07T00:01:00-05:00", "2027-11-08T00:05:00-05:00"},
	} {
		require.Equal(t, c.next, overviewOf(inZone(t, c.zone, c.now, nil)).NextRun.Format(time.RFC3339))
	}
}

func TestSalesAndDeadlinesAcrossAChangeOfTheClocks(t *testing.T) {
	t.Parallel()
	type line struct {
		Start   string
		Tickets int
	}
	sell := func(r *rw.Railway, date string, times ...string) {
		for _, at := range times {
			r.Clock.Set(instant(t, at))
			r.Window.Refund(r.Window.Buy(r.Anyone.Search(date, "Alder", "Birch")[0].Ride()).Tickets[0].ID)
		}
	}
	report := func(r *rw.Railway, from, to string) []line {
		return rw.As[struct{ Periods []line }](r.Operator.Get("/v1/reports/sales", "date", from, "to", to)).Periods
	}

	board := &notice.Board{}
	r := inZone(t, "Europe/Berlin", "2027-10-30T12:00:00Z", board)
	sell(r, "2027-11-02", "2027-10-31T02:30:00+02:00")
	r.Window.Hold(r.Anyone.Search("2027-11-02", "Alder", "Birch")[0].Ride())
	r.Eventually("the deadline is given as the clocks will then show it", func() bool {
		return strings.Contains(fmt.Sprint(board.Recent()), "2027-10-31 02:15 (UTC+01:00)")
	})
	sell(r, "2027-11-02", "2027-10-31T02:30:00+01:00")
	require.Equal(t, []line{{"2027-10-31T02:00:00+02:00", 1}, {"2027-10-31T02:00:00+01:00", 1}}, report(r, "2027-10-31", "2027-10-31"))

	r = inZone(t, "America/Santiago", "2027-09-04T15:00:00Z", nil)
	sell(r, "2027-09-07", "2027-09-04T23:30:00-04:00", "2027-09-05T01:00:00-03:00", "2027-09-05T23:30:00-03:00")
	require.Equal(t, []line{{"2027-09-04T00:00:00-04:00", 1}, {"2027-09-05T01:00:00-03:00", 2}}, report(r, "2027-09-04", "2027-09-05"))
	require.Len(t, report(r, "2027-09-04", "2027-09-04"), 1)
}
