package fares_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/dictionary/dictionarytest"
	rw "railpool/internal/e2e/railway"
)

// accessible has five seats, of which 02-01A is for a wheelchair and 02-01B for a companion.
func accessible() dictionarytest.Files {
	files := rw.Line(rw.Seats(5))
	files["consists.csv"] = "consist,car,class,places,layout,wheelchair,companion\nset,2,second,5,ABC-DF,1a,01B\n"
	return files
}

func asking(access string) rw.Ride {
	ride := rw.Through()
	ride.Place = rw.JSON{"access": access}
	return ride
}

// The example is the one under "Places" in docs/rules.md.
func TestAccessiblePlacesAreKeptForThoseWhoAsk(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: accessible()})
	require.Equal(t, rw.Class{Class: "second", Price: 53800, Remaining: 3, HeldBack: 2}, r.Anyone.Offered(rw.Through()))
	named := rw.Through()
	named.Place = rw.JSON{"seat": "02-01A"}
	r.Window.Post("/v1/orders", rw.Tickets(named)).Refused(409, "sold_out")
	r.Window.Buy(rw.Through().Party(3)...)
	r.Window.Post("/v1/orders", rw.Tickets(rw.Through())).Refused(409, "sold_out")
	require.Equal(t, "tickets[0].place.access needs_wheelchair", refusal(r.Window, asking("companion")))

	pair := r.Window.Buy(asking("wheelchair"), asking("companion")).Tickets
	require.Equal(t, []string{"02-01A", "wheelchair", "02-01B", ""}, []string{pair[0].Seat, pair[0].Assistance, pair[1].Seat, pair[1].Assistance})
	r.Window.Post("/v1/orders", rw.Tickets(asking("wheelchair"))).Refused(409, "sold_out")
	moved := r.Window.Pay(r.Window.Change(pair[0].ID, "G1013", rw.D).ID).Tickets[0]
	require.Equal(t, []string{"02-01A", "wheelchair"}, []string{moved.Seat, moved.Assistance})

	waiting := r.Window.Wait(rw.WaitFor([]rw.Person{rw.Adult()}, "G1011"))
	require.Equal(t, "waiting", r.Window.Waiting(waiting.ID).Status)
	r.Clock.Set(rw.At("03-20 07:00"))
	r.Eventually("the place goes to the waitlist", func() bool { return r.Window.Waiting(waiting.ID).Status == "served" })
}

func TestAssistanceReachesThePassengerListAndTheConductor(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: accessible()})
	buyer, blind := r.Passenger(), rw.Through()
	blind.Assistance = "sight"
	tickets := buyer.Buy(blind, rw.Through()).Tickets
	lists := func() []string {
		return []string{
			string(r.Operator.Get("/v1/runs/" + rw.D + "/G1011/passengers").Is(200).Body),
			string(r.As("conductor").Get("/v1/runs/" + rw.D + "/G1011/manifest").Is(200).Body),
		}
	}
	for _, list := range lists() {
		require.Contains(t, list, `"assistance":"sight"`)
	}
	buyer.Put("/v1/tickets/"+tickets[0].ID+"/assistance", rw.JSON{}).Is(200)
	buyer.Put("/v1/tickets/"+tickets[1].ID+"/assistance", rw.JSON{"assistance": "mobility"}).Is(200)
	for _, list := range lists() {
		require.NotContains(t, list, "sight")
		require.Contains(t, list, `"assistance":"mobility"`)
	}
}
