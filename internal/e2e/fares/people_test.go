package fares_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/internal/app/config"
	rw "railpool/internal/e2e/railway"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/rules"
)

func passport(number, country, born string) rw.Person {
	return rw.Person{Name: "Traveller " + country, IDType: "passport", IDNumber: number, Country: country, BirthDate: born}
}

// The examples are those under "Fares" in docs/rules.md.
func TestChinasFareTypes(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(10), "3,hard_seat,5,ABC-DF", "4,business,5,ABC-DF")})
	for class, want := range map[string]string{"hard_seat": "student 26900 true", "second": "student 40350 true", "business": "adult 53800 false"} {
		got := r.Window.Buy(rw.Through().In(class).For(rw.Born("2007-01-01")).At("student")).Tickets[0]
		require.Equal(t, want, fmt.Sprint(got.Fare, " ", got.Price, got.CheckProof))
	}
	require.Equal(t, "tickets[0].fare wrong_age", refusal(r.Window, rw.Through().For(rw.Born("1941-01-01")).At("student")))

	toddler := rw.Through().For(rw.Born("2025-01-01"))
	require.Equal(t, "tickets[0].passenger needs_adult", refusal(r.Window, toddler))
	require.Equal(t, "tickets[0].passenger needs_adult", refusal(r.Window, toddler.At("adult"), rw.Between("武汉", "长沙南")))
	held := r.Window.Hold(rw.Through(), toddler.At("child"))
	require.Equal(t, "needs_adult", r.Window.Post("/v1/tickets/"+held.Tickets[0].ID+"/drop", nil).Refused(409, "conflict").Reason)

	lap := func(born string) rw.Ride { return rw.Through().For(passport("AK1234567", "KE", born)).At("lap") }
	require.Equal(t, "tickets[0].passenger.birth_date birth_date_needed", refusal(r.Window, lap(""), rw.Through()))
	require.Equal(t, "tickets[0].fare too_old_for_lap", refusal(r.Window, lap("1990-01-01"), rw.Through()))
	require.Equal(t, 53800, r.Window.Buy(lap("2025-01-01"), rw.Through()).Total)

	liar := rw.Adult()
	liar.BirthDate = "2020-01-01"
	require.Equal(t, "tickets[0].passenger.birth_date", refusal(r.Window, rw.Through().For(liar)))
}

func TestARailwayAddsAndDropsFareTypes(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Configure: func(c *config.Config) {
		c.Rules.Fare.Types = []rules.FareKind{
			{Name: "senior", Percent: 70, FromAge: 65, Automatic: true, Proof: true},
			{Name: "staff", Percent: 10, Channels: []rules.Channel{rules.Window}},
			{Name: "veteran", Off: true},
		}
	}})
	listed := rw.As[struct{ Fares []struct{ Name string } }](r.Anyone.Get("/v1/railway")).Fares
	require.Equal(t, "[{adult} {lap} {child} {student} {senior} {staff}]", fmt.Sprint(listed))

	got := r.Window.Buy(rw.Through().For(rw.Born("1962-03-20")), rw.Through().For(rw.Born("1962-03-21")), rw.Through().At("staff")).Tickets
	for i, want := range []string{"senior 37650 true", "adult 53800 false", "staff 5400 false"} {
		require.Equal(t, want, fmt.Sprint(got[i].Fare, " ", got[i].Price, got[i].CheckProof))
	}
	require.Equal(t, "tickets[0].fare fare_not_here", refusal(r.Agency, rw.Through().At("staff")))
	require.Equal(t, "tickets[0].fare", refusal(r.Window, rw.Through().At("veteran")))
	require.Equal(t, "senior", r.Window.Change(got[0].ID, "G1013", rw.D).Tickets[0].Fare)
}

func TestWhoIsTheSamePerson(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(10))})
	clashes := func(p rw.Person) {
		t.Helper()
		r.Window.Post("/v1/orders", rw.Tickets(rw.Through().For(p))).Refused(409, "journey_conflict")
	}
	kenyan, french := passport("A1234567", "ke", ""), passport("A1234567", "FR", "")
	first, second := r.Window.Buy(rw.Through().For(kenyan)).Tickets[0], r.Window.Buy(rw.Through().For(french)).Tickets[0]
	require.Equal(t, "KE", first.Passenger.Country)
	clashes(kenyan)
	clashes(passport("A1234567", "", ""))
	require.Equal(t, "tickets[0].passenger.country", refusal(r.Window, rw.Through().For(passport("A1234567", "XX", ""))))

	atKiosk := kenyan.Document(second.ID)
	atKiosk["country"] = "KE"
	r.Kiosk.Post("/v1/kiosk/collect", atKiosk).Refused(404, "not_found")
	atKiosk["ticket"] = first.ID
	r.Kiosk.Post("/v1/kiosk/collect", atKiosk).Is(200)

	resident := rw.Adult()
	r.Window.Buy(rw.Through().For(resident))
	for _, resident.IDType = range []string{"passport", "foreign_resident", "taiwan_permit"} {
		resident.Country = "FR"
		clashes(resident)
	}
}

func TestARailwayListsItsOwnDocuments(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Configure: func(c *config.Config) {
		c.Documents = identity.Kinds{{Name: "national_id", Form: "[0-9]{7,8}"}, {Name: "passport"}}
	}})
	holder := rw.Person{Name: "Traveller", IDType: "national_id", IDNumber: "2345 6789"}
	ticket := r.Window.Buy(rw.Through().For(holder)).Tickets[0]
	holder.IDNumber = "23456789"
	r.Kiosk.Post("/v1/kiosk/collect", holder.Document(ticket.ID)).Is(200)
	holder.IDNumber = "234567"
	require.Equal(t, "tickets[0].passenger.id_number", refusal(r.Window, rw.Through().For(holder)))
	require.Equal(t, "tickets[0].passenger.id_type", refusal(r.Window, rw.Through()))
}

// Before format 4, a resident's number under another type was another person, with another hash.
func TestTheUpgradeJoinsAResidentsTicketsOfAnyType(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{})
	order, resident := r.Window.Buy(rw.Through().For(passport("C1234567", "", ""))), rw.Adult()
	for _, stored := range []struct{ pool, collection, id, field string }{
		{"orderpool", "orders", order.ID, "tickets.0.passenger.id_number"},
		{"pickuppool", "tickets", order.Tickets[0].ID, "passenger.id_number"},
	} {
		_, err := r.Mongo.Database(r.Prefix+"_"+stored.pool).Collection(stored.collection).UpdateByID(t.Context(), stored.id, bson.M{"$set": bson.M{stored.field: resident.IDNumber}})
		require.NoError(t, err)
	}
	require.NoError(t, r.App.Upkeep.Reidentify(t.Context()))
	r.Window.Post("/v1/orders", rw.Tickets(rw.Through().For(resident))).Refused(409, "journey_conflict")
	resident.IDType = "passport"
	r.Kiosk.Post("/v1/kiosk/collect", resident.Document(order.Tickets[0].ID)).Is(200)
}
