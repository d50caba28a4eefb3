package e2e

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/dictionary/dictionarytest"
	"railpool/internal/e2e/railway"
)

func TestOddTrainsSellCountAndRefund(t *testing.T) {
	t.Parallel()
	stops := `train,station,arrive,depart,km
R1,Hub,,06:00,0
R1,St. Louis,07:00,07:05,10
R1,$x,08:00,08:05,20
R1,Hub,09:00,,30
`
	for i := range 71 {
		stops += fmt.Sprintf("L1,Halt %d,%02d:%d0,%02[2]d:%[3]d1,%[1]d\n", i, 6+i/6, i%6)
	}
	r := railway.Start(t, railway.Options{Timetable: dictionarytest.Files{
		"trains.csv":   "train,consist,tariff,first_date,last_date\nR1,one,flat,2027-03-20,2027-03-20\nL1,one,flat,2027-03-20,2027-03-20\n",
		"stops.csv":    stops,
		"consists.csv": "consist,car,class,places\none,1,second,1\n",
		"tariffs.csv":  "tariff,class,base,per_km\nflat,second,0,1\n",
	}})

	for _, c := range []struct {
		train              string
		ride, taken, spare [2]string
		price              int
	}{
		{"R1", [2]string{"St. Louis", "$x"}, [2]string{"Hub", "$x"}, [2]string{"$x", "Hub"}, 1000},
		{"R1", [2]string{"$x", "Hub"}, [2]string{"St. Louis", "Hub"}, [2]string{"Hub", "St. Louis"}, 1000},
		{"R1", [2]string{"Hub", "Hub"}, [2]string{"St. Louis", "$x"}, [2]string{}, 3000},
		{"L1", [2]string{"Halt 63", "Halt 66"}, [2]string{"Halt 65", "Halt 70"}, [2]string{"Halt 0", "Halt 63"}, 300},
		{"L1", [2]string{"Halt 0", "Halt 70"}, [2]string{"Halt 69", "Halt 70"}, [2]string{}, 7000},
	} {
		ride := func(ends [2]string) railway.Ride { return railway.Between(ends[0], ends[1]).By(c.train) }
		requireLeft := func(ends [2]string, want int) {
			t.Helper()
			require.Equal(t, want, r.Left(ride(ends)), "%v after %v", ends, c.ride)
			stored := r.Operator.Get("/v1/trains/"+c.train+"/remaining", "date", railway.D, "from", ends[0], "to", ends[1])
			require.Equal(t, want, railway.As[storedSeats](stored).pairs(), "%s", stored)
		}
		ticket := r.Window.Buy(ride(c.ride)).Tickets[0]
		require.Equal(t, c.price, ticket.Price)
		requireLeft(c.taken, 0)
		r.Window.Post("/v1/orders", railway.Tickets(ride(c.taken))).Refused(http.StatusConflict, "sold_out")
		if c.spare[0] != "" {
			requireLeft(c.spare, 1)
		}
		require.Equal(t, c.price, r.Window.Refund(ticket.ID).Refunded)
		requireLeft(c.taken, 1)
	}
}
