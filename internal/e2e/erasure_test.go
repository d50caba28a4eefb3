package e2e

import (
	"fmt"
	"net"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/internal/app/config"
	"railpool/internal/e2e/railway"
	"railpool/internal/store/database"
)

func TestOfAnErasureAndAnOrderOneWins(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(100))})
	other := r.AddNode()
	for round := range 12 {
		buyer := r.Passenger()
		buyer.On(other).Get("/v1/orders").Is(http.StatusOK) // so that the other node remembers the session
		answers := railway.Together(2, func(i int) *railway.Answer {
			if i == 0 {
				return buyer.Post("/v1/account/erase", railway.JSON{"password": railway.Password})
			}
			time.Sleep(time.Duration(round*round) * 2 * time.Millisecond) // on either side of the password's check
			return buyer.On(other).Post("/v1/orders", railway.Tickets(railway.Through()))
		})
		require.NotEqual(t, answers[0].OK(), answers[1].OK(), "%v", answers)
	}
}

func TestAnErasureTakesUnsentNoticesWithIt(t *testing.T) {
	t.Parallel()
	closed, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, closed.Close())
	r := railway.Start(t, railway.Options{Configure: func(c *config.Config) {
		c.Notice.SMTP.Host, c.Notice.SMTP.Port, c.Notice.SMTP.From = "127.0.0.1", closed.Addr().(*net.TCPAddr).Port, "tickets@example.com"
	}})
	buyers := map[string]*railway.Caller{}
	for _, name := range []string{"leaves", "stays"} {
		r.Anyone.Post("/v1/accounts", railway.JSON{"username": name, "password": railway.Password, "email": name + "@example.com"}).Is(http.StatusCreated)
		r.Anyone.Post("/v1/password-resets", railway.JSON{"username": name}).Is(http.StatusAccepted)
		buyers[name] = r.SignIn(name)
		buyers[name].Cancel(buyers[name].Hold(railway.Through()).ID)
	}
	buyers["leaves"].Post("/v1/account/erase", railway.JSON{"password": railway.Password}).Is(http.StatusNoContent)

	queued, err := database.All[struct{ Payload struct{ Email string } }](t.Context(), r.Mongo.Database(r.Prefix+"_outbox").Collection("tasks"), bson.M{})
	require.NoError(t, err)
	require.Equal(t, "[{{stays@example.com}} {{stays@example.com}}]", fmt.Sprint(queued))
}
