package running

import (
	"testing"

	"github.com/stretchr/testify/require"

	dt "railpool/dictionary/dictionarytest"
	rw "railpool/internal/e2e/railway"
)

// nights has N1 call at Birch at 24:10 on Friday's run and at 23:30 on Saturday's.
var nights = dt.Files{
	"trains.csv": "train,variant,consist,tariff,weekdays\nN1,late,set,km,fri\nN1,early,set,km,sat\nD2,,set,km,\n",
	"stops.csv": "train,variant,station,arrive,depart,km\n" +
		"N1,late,Alder,,23:00,0\nN1,late,Birch,24:08,24:10,50\nN1,late,Cedar,25:00,,100\n" +
		"N1,early,Alder,,22:20,0\nN1,early,Birch,23:28,23:30,50\nN1,early,Cedar,24:20,,100\n" +
		"D2,,Cedar,,09:00,0\nD2,,Birch,09:58,10:00,50\nD2,,Dogwood,11:00,,100\n",
	"stations.csv": "station,code\nAlder,ALD\nBirch,BIR\nCedar,CED\n",
	"consists.csv": "consist,car,class,places,layout\nset,1,second,2,AB\n",
	"tariffs.csv":  "tariff,class,base,per_km\nkm,*,0,1\n",
}

func TestEachRunThatSearchOffersCanBeHad(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: nights})
	offers := r.Anyone.Search(rw.D, "Birch", "Cedar")
	require.Len(t, offers, 2)

	vague := offers[0].Ride()
	vague.Run = ""
	choices := []struct{ Run string }{{"20270319-N1"}, {"20270320-N1"}}
	for _, answer := range []*rw.Answer{
		r.Window.Post("/v1/orders", rw.Tickets(vague)),
		r.Window.Post("/v1/waitlist", rw.JSON{"from": "Birch", "to": "Cedar", "passengers": []rw.Person{rw.Adult()}, "choices": []rw.JSON{{"train": "N1", "date": rw.D, "class": "second"}}}),
		r.Anyone.Get("/v1/trains/N1/seats", "date", rw.D, "from", "Birch", "to", "Cedar"),
		r.Anyone.Get("/v1/trains/N1", "date", rw.D, "from", "Birch"),
	} {
		require.Equal(t, choices, answer.Refused(422, "invalid").Runs)
	}
	require.Equal(t, "tickets[0].date", r.Window.Post("/v1/orders", rw.Tickets(offers[0].Ride().On(rw.NextDay))).Refused(422, "invalid").Field)
	require.Equal(t, "tickets[0].train", r.Window.Post("/v1/orders", rw.Tickets(offers[0].Ride().By("D2"))).Refused(422, "invalid").Field)

	for i, o := range offers {
		require.Equal(t, o.Departs, rw.As[rw.Offer](r.Anyone.Get("/v1/trains/N1/seats", "date", rw.D, "from", "Birch", "to", "Cedar", "run", o.Run)).Departs)
		require.Equal(t, o.Run, rw.As[rw.Offer](r.Anyone.Get("/v1/trains/N1", "date", rw.D, "from", "Birch", "run", o.Run)).Run)
		waited := r.Window.Wait(rw.JSON{"from": "Birch", "to": "Cedar", "passengers": []rw.Person{rw.Adult()}, "choices": []rw.JSON{{"run": o.Run, "class": "second"}}})
		require.Equal(t, o.Departs, waited.Tickets[0].Departs)
		r.Window.Refund(waited.Tickets[0].ID)

		sold := r.Window.Buy(o.Ride()).Tickets[0]
		require.Equal(t, []any{o.Run, o.Departs}, []any{sold.Run, sold.Departs})
		require.Equal(t, choices, r.Window.Post("/v1/tickets/"+sold.ID+"/change", rw.JSON{"train": "N1", "date": rw.D}).Refused(422, "invalid").Runs)
		changed := rw.As[rw.Order](r.Window.Post("/v1/tickets/"+sold.ID+"/change", rw.JSON{"run": offers[1-i].Run}))
		require.Equal(t, offers[1-i].Departs, changed.Tickets[0].Departs)
		r.Window.Refund(changed.Tickets[0].ID)
	}

	journey := rw.As[struct{ Journeys []struct{ Rides []rw.Offer } }](r.Anyone.Get("/v1/transfers", "date", "2027-03-19", "from", "Alder", "to", "Dogwood")).Journeys[0]
	for i, ticket := range r.Window.Buy(journey.Rides[0].Ride(), journey.Rides[1].Ride()).Tickets {
		require.Equal(t, journey.Rides[i].Departs, ticket.Departs)
	}
}

func TestARunThatIsRetimedOntoItsSuccessorsDateCanStillBeHad(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{})
	r.Operator.Post(g1011+"/retime", rw.JSON{"minutes": 1500}).Is(200)
	r.Window.Post("/v1/orders", rw.Tickets(rw.Through().On(rw.NextDay))).Refused(422, "invalid")
	offers := r.Anyone.Search(rw.NextDay, "武汉", "深圳北")
	require.Len(t, offers, 4)
	for _, o := range offers {
		require.Equal(t, o.Departs, r.Window.Buy(o.Ride()).Tickets[0].Departs)
	}
}

func TestARenamedStationKeepsItsRunsTicketsAndQuotas(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: nights})
	ride := rw.Ride{Train: "D2", Date: rw.D, From: "Birch", To: "Dogwood", Class: "second", Passenger: rw.Adult()}
	sold := r.Window.Buy(ride.Party(2)...).Tickets
	waiting := r.Window.Wait(rw.JSON{"from": "Birch", "to": "Dogwood", "passengers": []rw.Person{rw.Adult()}, "choices": []rw.JSON{{"train": "D2", "date": rw.D, "class": "second"}}})
	r.Operator.Post("/v1/trains/D2/quotas", rw.JSON{"class": "second", "places": 1, "from": "Cedar", "to": "Birch"}).Is(200)

	for _, name := range []string{"Beech", "Elm"} {
		renamed := edited(t, edited(t, nights, "stops.csv", "Birch", name), "stations.csv", "Birch", name)
		require.Equal(t, 1, upload(t, r, renamed).Runs.Kept)
		for _, typed := range []string{name, "BIR", "Birch"} {
			offers := r.Anyone.Search(rw.D, typed, "Dogwood")
			require.Len(t, offers, 1, typed)
			require.Equal(t, name, offers[0].From)
		}
		require.Equal(t, 1, r.Anyone.Search(rw.NextDay, name, "Dogwood")[0].Classes[0].HeldBack, "the quota")
		r.Restart()
	}
	require.Equal(t, "Elm", r.Window.Change(sold[0].ID, "D2", rw.NextDay).Tickets[0].From)
	require.Equal(t, "Elm", r.Window.Order(waiting.ID).Tickets[0].From)
	r.Window.Refund(sold[1].ID)
	require.Equal(t, 1, r.Anyone.Search(rw.D, "Elm", "Dogwood")[0].Classes[0].HeldBack, "the quota")
	r.Operator.Do("PUT", "/v1/trains/D2/quotas", rw.JSON{"quotas": []any{}}).Is(200)
	ride.From = "BIR"
	r.Window.Buy(ride)
}

func TestAHoldKeepsARunOnlyWhileItLasts(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: withTrain(line, "G2000")})
	dropped, changed := r.Window.Hold(rw.Through().By("G2000")), r.Window.Hold(rw.Through())
	require.Equal(t, 2, upload(t, r, revised(t)).Runs.Kept)
	r.Window.Post("/v1/orders", rw.Tickets(rw.Through().By("G2000"))).Refused(409, "not_on_sale")

	r.Window.Cancel(dropped.ID)
	require.Zero(t, offer(r.Anyone, rw.Through().By("G2000")))
	r.Clock.Set(changed.ExpiresAt)
	r.Window.AwaitStatus(changed.ID, "expired")
	require.Equal(t, rw.Class{Class: "second", Price: 70000, Remaining: 20}, r.Anyone.Offered(rw.Through()))
}

func TestAStoppedRunStaysStoppedWhenItIsDroppedAndRestored(t *testing.T) {
	t.Parallel()
	both, ride := withTrain(line, "G2000"), rw.Through().By("G2000")
	r := rw.Start(t, rw.Options{Timetable: both})
	r.Operator.Post("/v1/runs/"+rw.D+"/G2000/stop", nil).Is(200)
	upload(t, r, line)
	upload(t, r, both)
	require.Equal(t, "stopped", offer(r.Anyone, ride).Status)
	r.Operator.Post("/v1/runs/"+rw.D+"/G2000/resume", nil).Is(200)
	upload(t, r, line)
	upload(t, r, both)
	r.Window.Buy(ride)
}
