package e2e

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/internal/e2e/railway"
)

func TestPassengersChooseTheirPlaces(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line("1,first,4,AC-DF", railway.Seats(15), "2,standing,2,", "9,sleeper,3,lower/middle/upper")})
	wishing := func(class string, place railway.JSON) railway.Ride {
		ride := railway.Through().In(class)
		ride.Place = place
		return ride
	}
	order := func(rides ...railway.Ride) *railway.Answer {
		return r.Window.Post("/v1/orders", railway.Tickets(rides...))
	}

	exact := wishing("second", railway.JSON{"seat": "02-01F"})
	require.Equal(t, "02-01F", r.Window.Buy(exact).Tickets[0].Seat)
	order(exact.For(railway.Adult())).Refused(http.StatusConflict, "sold_out")

	pair := r.Window.Buy(wishing("second", railway.JSON{"letter": "D"}), wishing("second", railway.JSON{"letter": "F"})).Tickets
	row := pair[0].Seat[:len("02-02")]
	require.Equal(t, []string{row + "D", row + "F"}, []string{pair[0].Seat, pair[1].Seat})
	require.Regexp(t, "[AF]$", r.Window.Buy(wishing("first", railway.JSON{"side": "window"})).Tickets[0].Seat)
	require.Regexp(t, "[CD]$", r.Window.Buy(wishing("first", railway.JSON{"side": "aisle"})).Tickets[0].Seat)
	require.Contains(t, order(wishing("first", railway.JSON{"letter": "B"})).Refused(http.StatusUnprocessableEntity, "invalid").Field, "tickets[0].place")

	lower := railway.JSON{"level": "lower", "required": true}
	berth := r.Window.Buy(wishing("sleeper", lower)).Tickets[0]
	require.Equal(t, []any{"lower", 65800}, []any{berth.Level, berth.Price})
	order(wishing("sleeper", lower)).Refused(http.StatusConflict, "sold_out")
	berth = r.Window.Buy(wishing("sleeper", railway.JSON{"level": "lower"})).Tickets[0]
	require.NotEqual(t, "lower", berth.Level)
	require.Equal(t, 63800, berth.Price)

	r.Window.Buy(railway.Through().Party(9)...)
	r.Window.Buy(railway.Through().Party(3)...)
	order(railway.Through()).Refused(http.StatusConflict, "sold_out") // nobody stands unasked
	require.Equal(t, "02-S01", r.Window.Buy(railway.Through().In("standing")).Tickets[0].Seat)
}
