package replan

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	rw "railpool/internal/e2e/railway"
)

func TestMain(m *testing.M) { rw.Main(m) }

const g1011 = "/v1/runs/" + rw.D + "/G1011"

// changed is the answer to a change of a run.
type changed struct {
	State, Undo                                   string
	Revision, Places, Peak, Displaced, Dictionary int
	Kept                                          bool
	Barred                                        int  `json:"barred_rides"`
	DryRun                                        bool `json:"dry_run"`
	Blocked                                       []string
	Effect                                        tally
	Runs                                          []struct {
		Date, Train string
		Tickets     int
		Cancelled   bool
	}
	Affected []struct {
		Ticket, Outcome string
		Refund          int
		Now             struct{ Train, Class, Seat string }
	}
}

type tally struct {
	Tickets, Entitled int
	Outcomes, Refunds map[string]int
}

type counts = map[string]int

// change previews a change to G1011 on D, makes it, and requires that the preview changed nothing and was right.
func change(t *testing.T, r *rw.Railway, action string, body any) changed {
	t.Helper()
	look := func() string { return string(r.Operator.Get(g1011).Body) + string(r.Operator.Get(g1011+"/chart").Body) }
	before := look()
	preview := rw.As[changed](r.Operator.Post(g1011+"/"+action+"?dry_run=true", body))
	require.True(t, preview.DryRun)
	require.Equal(t, before, look())
	done := rw.As[changed](r.Operator.Post(fmt.Sprint(g1011, "/", action, "?expected_revision=", preview.Revision), body))
	require.Equal(t, preview.Effect, done.Effect)
	require.ElementsMatch(t, preview.Affected, done.Affected)
	return done
}

// cars returns the body of a new trainset. Each car is "car,class,places,layout".
func cars(list ...string) rw.JSON {
	var cars []rw.JSON
	for _, text := range list {
		fields := strings.Split(text, ",")
		cars = append(cars, rw.JSON{"car": json.Number(fields[0]), "class": fields[1], "places": json.Number(fields[2]), "layout": fields[3]})
	}
	return rw.JSON{"cars": cars}
}

func closed(stations ...string) rw.JSON { return rw.JSON{"closed": append([]string{}, stations...)} }

// buy sells a ride at the window a second after the last, so that buyers have an order.
func buy(r *rw.Railway, rides ...rw.Ride) rw.Order {
	r.Clock.Advance(time.Second)
	return r.Window.Buy(rides...)
}

func at(ride rw.Ride, seat string) rw.Ride {
	ride.Place = rw.JSON{"seat": seat}
	return ride
}

// first returns an order's first ticket as it now stands.
func first(r *rw.Railway, order rw.Order) rw.Ticket { return r.Window.Order(order.ID).Tickets[0] }

func quote(c *rw.Caller, ticket rw.Ticket) rw.Terms {
	return rw.As[rw.Terms](c.Get("/v1/tickets/" + ticket.ID + "/refund"))
}
