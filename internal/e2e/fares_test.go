package e2e

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/internal/e2e/railway"
)

func TestConcessionsFollowAgeOnTheDayOfTravel(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(20))})
	ride := func(born, fare string) railway.Ride {
		ride := railway.Through().For(railway.Born(born))
		ride.Fare = fare
		return ride
	}
	for _, c := range []struct {
		born, asked, fare string
		price             int
	}{
		{"2021-03-21", "", "lap", 0},
		{"2021-03-21", "child", "child", 26900},
		{"2021-03-20", "", "child", 26900},
		{"2013-03-21", "", "child", 26900},
		{"2013-03-20", "", "adult", 53800},
		{"2007-01-01", "student", "student", 40350},
		{"1950-01-01", "veteran", "veteran", 26900},
	} {
		order := r.Window.Buy(ride(c.born, c.asked), railway.Through())
		got := order.Tickets[0]
		require.Equal(t, []any{c.fare, c.price, c.fare != "adult"}, []any{got.Fare, got.Price, got.CheckProof}, "%+v", c)
		require.Equal(t, c.fare == "lap", got.Seat == "")
		require.Equal(t, 53800+c.price, order.Total)
	}
	require.Equal(t, 7, r.Left(railway.Through()))

	for _, rides := range [][]railway.Ride{
		{ride("2013-03-20", "child")},
		{ride("2021-03-20", "lap"), railway.Through()},
		{ride("2024-01-01", "lap")},
		{ride("2024-01-01", "lap"), ride("2017-01-01", "")},
		{ride("2024-01-01", "lap"), railway.Between("武汉", "长沙南")},
	} {
		require.Equal(t, "tickets[0].fare", r.Window.Post("/v1/orders", railway.Tickets(rides...)).Refused(http.StatusUnprocessableEntity, "invalid").Field)
	}
	twins := r.Window.Buy(railway.Through(), ride("2024-01-01", ""), ride("2024-01-01", "")).Tickets
	require.Equal(t, []string{"lap", "child"}, []string{twins[1].Fare, twins[2].Fare}, "an adult has one lap")

	seated := ride("2024-01-01", "").By("G1013")
	seated.Place = railway.JSON{"seat": "02-03F"}
	require.Equal(t, "02-03F", r.Window.Buy(seated, railway.Through().By("G1013")).Tickets[0].Seat)

	birthday := r.Window.Buy(ride("2013-03-21", "")).Tickets[0]
	grown := r.Window.Change(birthday.ID, "G1011", railway.NextDay)
	require.Equal(t, []any{"adult", 26900}, []any{grown.Tickets[0].Fare, grown.Total})
	carrier := r.Window.Buy(railway.Through(), ride("2021-03-21", "")).Tickets[0]
	r.Window.Post("/v1/tickets/"+carrier.ID+"/change", railway.JSON{"train": "G1011", "date": railway.NextDay}).Refused(http.StatusConflict, "not_changeable")
}

func TestALapChildGoesWhereTheAdultGoes(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(1))})
	buyer, child := r.Passenger(), railway.Through().For(railway.Born("2024-01-01"))
	old := buyer.Buy(railway.Through(), child).Tickets
	buyer.Post("/v1/tickets/"+old[1].ID+"/change", railway.JSON{"train": "G1013", "date": railway.D}).Refused(http.StatusConflict, "not_changeable")

	buyer.Cancel(buyer.Change(old[0].ID, "G1013", railway.D).ID)
	moved := buyer.Pay(buyer.Change(old[0].ID, "G1013", railway.D).ID)
	require.Equal(t, 6200, moved.Total)
	require.Equal(t, "changed", buyer.Ticket(old[1].ID).Status)
	carried := buyer.Ticket(moved.Tickets[1].ID)
	require.Equal(t, []string{"valid", "G1013", "lap", ""}, []string{carried.Status, carried.Train, carried.Fare, carried.Seat})

	require.Equal(t, 60000, buyer.Refund(moved.Tickets[0].ID).Refunded)
	require.Equal(t, "refunded", buyer.Ticket(carried.ID).Status)

	// The child is free to travel again, and can also stay at home.
	again := buyer.Buy(railway.Through(), child).Tickets
	require.Equal(t, railway.Terms{}, buyer.Refund(again[1].ID))
	require.Len(t, buyer.Change(again[0].ID, "G1015", railway.D).Tickets, 1)

	// On the waitlist the two need one seat, and prepay one fare.
	sold := r.Window.Buy(railway.Through()).Tickets[0]
	waiting := buyer.Wait(railway.WaitFor([]railway.Person{child.Passenger, railway.Adult()}, "G1011"))
	require.Equal(t, 53800, waiting.Total)
	r.Window.Refund(sold.ID)
	require.Len(t, buyer.Order(waiting.ID).Tickets, 2)
}
