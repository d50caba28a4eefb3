package running

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	rw "railpool/internal/e2e/railway"
)

// BenchmarkChart fetches the chart of a full 49-stop train, each of whose 1,500 seats is sold three times.
func BenchmarkChart(b *testing.B) {
	const seats, party, ride = 1500, 5, 16
	stops := "train,station,arrive,depart,km\n"
	for i := range 49 {
		at := rw.Departure.Add(time.Duration(i) * 10 * time.Minute).Format("15:04")
		stops += fmt.Sprintf("G1011,站%d,%s,%s,%d\n", i, at, at, 10*i)
	}
	files := rw.Line(rw.Seats(seats)).With("stops.csv", stops)
	files["trains.csv"], _, _ = strings.Cut(files["trains.csv"], "G1013")
	delete(files, "fares.csv")
	r := rw.Start(b, rw.Options{Timetable: files})
	rw.Together(30, func(i int) (order rw.Order) {
		for range seats / party / 10 {
			order = r.Window.Buy(rw.Between(fmt.Sprint("站", i%3*ride), fmt.Sprint("站", i%3*ride+ride)).Party(party)...)
		}
		return order
	})
	require.InDelta(b, 1, rw.As[run](r.Operator.Get(g1011)).Load, 0)

	request, err := http.NewRequestWithContext(b.Context(), http.MethodGet, r.URL+g1011+"/chart", nil)
	require.NoError(b, err)
	request.Header.Set("Authorization", "Bearer "+r.Operator.Token)
	for b.Loop() {
		response, err := http.DefaultClient.Do(request)
		require.NoError(b, err)
		size, err := io.Copy(io.Discard, response.Body)
		require.NoError(b, err)
		require.NoError(b, response.Body.Close())
		require.Equal(b, http.StatusOK, response.StatusCode)
		b.SetBytes(size)
	}
}
