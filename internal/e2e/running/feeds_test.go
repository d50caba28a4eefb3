package running

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	dt "railpool/dictionary/dictionarytest"
	"railpool/internal/app/config"
	rw "railpool/internal/e2e/railway"
)

// emptyRailway has no timetable, a zone, a time and a sale window.
func emptyRailway(t *testing.T, zone, now string, days int) *rw.Railway {
	at, err := time.Parse(time.RFC3339, now)
	require.NoError(t, err)
	location, err := time.LoadLocation(zone)
	require.NoError(t, err)
	return rw.Start(t, rw.Options{NoTimetable: true, Now: at, Configure: func(c *config.Config) { c.Zone.Location, c.Rules.Sale.Days = location, days }})
}

// sellFeed imports, opens and serves a feed with the program itself, to which the railway's callers then go.
func sellFeed(t *testing.T, r *rw.Railway, path string, rolloverFlags ...string) {
	r.Anyone.Get("/readyz").Is(200) // the callers take their OpenAPI document from the first node
	r.Stop()
	r.Command("dictionary", "import", path, "--defaults")
	r.Command(append([]string{"rollover"}, rolloverFlags...)...)

	serve := r.Cmd("serve")
	serve.Cancel = func() error { return serve.Process.Signal(os.Interrupt) }
	log, err := serve.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, serve.Start())
	t.Cleanup(func() {
		_, _ = io.Copy(io.Discard, log)
		_ = serve.Wait() // it reports the interrupt
	})
	listening, ready := regexp.MustCompile(`msg=listening url=(\S+)`), regexp.MustCompile(`msg=ready`)
	for lines := bufio.NewScanner(log); lines.Scan() && !ready.MatchString(lines.Text()); {
		if match := listening.FindStringSubmatch(lines.Text()); match != nil {
			r.URL = match[1]
		}
	}
}

func requireSold(t *testing.T, r *rw.Railway, ride rw.Ride, departs, arrives string) rw.Order {
	t.Helper()
	before := r.Left(ride)
	order := r.Window.Buy(ride)
	ticket := r.Window.Ticket(order.Tickets[0].ID)
	require.Equal(t, []string{departs, arrives}, []string{ticket.Departs.Format(time.RFC3339), ticket.Arrives.Format(time.RFC3339)})
	require.Equal(t, before-1, r.Left(ride))
	return order
}

func TestTheReferenceFeedSellsInAnyZone(t *testing.T) {
	t.Parallel()
	path := dt.Published(t, "reference-sample.zip")
	for _, zone := range []string{"America/Los_Angeles", "Asia/Shanghai"} {
		t.Run(zone, func(t *testing.T) {
			// It is already the 6th in Shanghai, and the evening's shuttles have still to run.
			r := emptyRailway(t, zone, "2008-03-05T12:00:00-08:00", 2)
			sellFeed(t, r, path)
			ride := rw.Between("BEATTY_AIRPORT", "BULLFROG").By("AB1").On("2008-03-06")
			require.Equal(t, 125, requireSold(t, r, ride, "2008-03-06T08:00:00-08:00", "2008-03-06T08:10:00-08:00").Total)
			shuttle := rw.Between("STAGECOACH", "BEATTY_AIRPORT").By("STBA_1800").On("2008-03-05")
			requireSold(t, r, shuttle, "2008-03-05T18:00:00-08:00", "2008-03-05T18:20:00-08:00")
		})
	}
}

func TestAmtrakSellsAcrossZonesAndAChangeOfTheClocks(t *testing.T) {
	t.Parallel()
	path := dt.Published(t, "amtrak-2025.zip")
	r := emptyRailway(t, "Asia/Shanghai", "2025-11-01T09:00:00-05:00", 3)
	sellFeed(t, r, path)
	// The feed has train 3 leave Chicago at 15:25 and Albuquerque at 41:34, and reach Los Angeles at 58:57, all in
	// New York's time. The clocks go back early on 2 November.
	chief := func(from, date string) rw.Ride { return rw.Between(from, "LAX").By("3").On(date) }
	requireSold(t, r, chief("CHI", "2025-11-01"), "2025-11-01T14:25:00-05:00", "2025-11-03T06:57:00-08:00")
	requireSold(t, r, chief("ABQ", "2025-11-02"), "2025-11-02T14:34:00-07:00", "2025-11-03T06:57:00-08:00")
	requireSold(t, r, chief("CHI", "2025-11-02"), "2025-11-02T14:25:00-06:00", "2025-11-04T07:57:00-08:00")
	// The run of 31 October is already on its way.
	requireSold(t, r, chief("ABQ", "2025-11-01"), "2025-11-01T15:34:00-06:00", "2025-11-02T06:57:00-08:00")
}

func TestCaltrainsSearchEqualsAnIndependentReading(t *testing.T) {
	t.Parallel()
	path := dt.Published(t, "caltrain-2016.zip")
	r := emptyRailway(t, "America/Los_Angeles", "2016-06-14T22:00:00-07:00", 2)
	r.Env = []string{"RAILPOOL_RATE_LIMIT_ENABLED=false"}
	sellFeed(t, r, path, "--extra", "2016-06-18,2016-06-19,2016-07-03,2016-07-04")
	for _, day := range dt.CaltrainDays {
		want, got, searched := dt.CaltrainRides(t, path, day), map[dt.Ride]string{}, map[dt.Ride]bool{}
		var sample dt.Ride
		for sample = range want {
			pair := dt.Ride{From: sample.From, To: sample.To}
			if searched[pair] {
				continue
			}
			searched[pair] = true
			for _, o := range r.Anyone.Search(day, pair.From, pair.To) {
				got[dt.Ride{Train: o.Train, From: o.From, To: o.To}] = dt.Facts(o.Departs, o.Arrives, fmt.Sprintf("%.2f", float64(o.Classes[0].Price)/100))
			}
		}
		require.Equal(t, want, got, day)
		sold := r.Window.Buy(rw.Between(sample.From, sample.To).By(sample.Train).On(day)).Tickets[0]
		require.Equal(t, want[sample], dt.Facts(sold.Departs, sold.Arrives, fmt.Sprintf("%.2f", float64(sold.Price)/100)))
	}
}
