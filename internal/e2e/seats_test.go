package e2e

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/internal/e2e/railway"
)

func TestLastSeatsGoToTenOfTwoHundred(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(10))})
	answers := railway.Together(200, func(int) *railway.Answer { return r.Agency.Post("/v1/orders", railway.Tickets(railway.Through())) })
	require.Equal(t, map[string]int{"ok": 10, "sold_out": 190}, railway.Tally(answers))
	seats := map[string]bool{}
	for _, a := range answers {
		if a.OK() {
			seats[railway.As[railway.Order](a).Tickets[0].Seat] = true
		}
	}
	require.Len(t, seats, 10)
	require.Zero(t, r.Left(railway.Through()))
}

// storedSeats is a run's remaining document: what is free by from, to and class.
type storedSeats struct {
	Remaining map[string]map[string]map[string]struct {
		Count int
		Seats []string
	}
}

func (s storedSeats) pairs() (n int) {
	for _, to := range s.Remaining {
		for _, classes := range to {
			n += min(1, classes["second"].Count)
		}
	}
	return n
}

func TestOneSeatSellsInSections(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(1))})
	stored := func(query ...string) storedSeats {
		return railway.As[storedSeats](r.Window.Get("/v1/trains/G1011/remaining", append(query, "date", railway.D)...))
	}
	requirePairs := func(want int) {
		t.Helper()
		searched := 0
		for i, from := range railway.Stations {
			for _, to := range railway.Stations[i+1:] {
				searched += r.Left(railway.Between(from, to))
			}
		}
		require.Equal(t, want, searched)
		require.Equal(t, want, stored().pairs())
	}

	requirePairs(36)
	first := r.Window.Buy(railway.Between("岳阳东", "株洲西")).Tickets[0]
	requirePairs(13)
	second := r.Window.Buy(railway.Between("郴州西", "深圳北")).Tickets[0]
	requirePairs(4)
	require.Equal(t, []string{"02-01A", "02-01A"}, []string{first.Seat, second.Seat})
	require.Equal(t, []int{9000, 22300}, []int{first.Price, second.Price})
	require.Equal(t, []string{"02-01A"}, stored("from", "株洲西", "to", "郴州西").Remaining["株洲西"]["郴州西"]["second"].Seats)

	r.Window.Refund(second.ID)
	requirePairs(13)
	r.Window.Post("/v1/orders", railway.Tickets(railway.Through())).Refused(http.StatusConflict, "sold_out")
}

func TestAdjoiningRidesShareASeat(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(2))})
	r.Window.Buy(railway.Between("武汉", "长沙南"))
	r.Window.Buy(railway.Between("长沙南", "深圳北"))
	require.Equal(t, 1, r.Left(railway.Through()))
	require.Equal(t, 2, r.Left(railway.Through().On(railway.NextDay)))
	require.Equal(t, 2, r.Left(railway.Through().By("G1013")))

	byCode := r.Window.Buy(railway.Between("WHN", "ioq")).Tickets[0]
	require.Equal(t, []string{"武汉", "深圳北"}, []string{byCode.From, byCode.To})
}

func TestOrdersAreAllOrNothing(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(3))})
	first, later := railway.Through(), railway.Through().By("G1013")
	r.Window.Buy(first)

	party := first.Party(3)
	r.Agency.Post("/v1/orders", railway.Tickets(party...)).Refused(http.StatusConflict, "sold_out")
	require.Equal(t, 2, r.Left(first))

	backup := []railway.Ride{party[0].By("G1013"), party[1].By("G1013"), party[2].By("G1013")}
	unneeded := railway.As[railway.Order](r.Agency.Post("/v1/orders", railway.JSON{"tickets": party[:2], "backup": backup[:2]}))
	require.Equal(t, "main", unneeded.Plan)
	require.Equal(t, 3, r.Left(later))
	r.Agency.Cancel(unneeded.ID)

	order := railway.As[railway.Order](r.Agency.Post("/v1/orders", railway.JSON{"tickets": party, "backup": backup}).Is(http.StatusCreated))
	require.Equal(t, "backup", order.Plan)
	require.Equal(t, 180000, order.Total)
	require.Len(t, order.Tickets, 3)
	require.Equal(t, []int{2, 0}, []int{r.Left(first), r.Left(later)})

	r.Agency.Post("/v1/orders", railway.Tickets(railway.Through(), later)).Refused(http.StatusConflict, "sold_out")
	require.Equal(t, 2, r.Left(first), "a full second train leaves nothing held on the first")

	r.Agency.Post("/v1/orders", railway.JSON{"tickets": []railway.Ride{first}, "backup": []railway.Ride{first.By("G1015")}}).
		Refused(http.StatusConflict, "journey_conflict") // only sold_out leads to the backup
}

func TestOrdersForTwoTrainsInEitherOrderAllFinish(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(20))})
	nodes, trains := []*railway.Node{r.Node, r.AddNode()}, []string{"G1011", "G1013"}
	answers := railway.Together(20, func(i int) *railway.Answer {
		return r.Agency.On(nodes[i/10]).Post("/v1/orders", railway.Tickets(railway.Through().By(trains[i%2]), railway.Through().By(trains[1-i%2])))
	})
	require.Equal(t, map[string]int{"ok": 20}, railway.Tally(answers))
	r.Eventually("both trains are full", func() bool { return r.Left(railway.Through())+r.Left(railway.Through().By("G1013")) == 0 })
}
