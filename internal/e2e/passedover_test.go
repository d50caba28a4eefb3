package e2e

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/internal/e2e/railway"
)

func TestAWaiterIsServedAsSoonAsHerClashHasGone(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*railway.Railway, railway.Order){
		"cancelled": func(r *railway.Railway, o railway.Order) { r.Window.Cancel(o.ID) },
		"expired": func(r *railway.Railway, o railway.Order) {
			r.Clock.Set(o.ExpiresAt)
			r.Window.AwaitStatus(o.ID, "expired")
		},
		"refunded": func(r *railway.Railway, o railway.Order) { r.Window.Refund(r.Window.Pay(o.ID).Tickets[0].ID) },
		"changed": func(r *railway.Railway, o railway.Order) {
			r.Window.Change(r.Window.Pay(o.ID).Tickets[0].ID, "G1015", railway.NextDay)
		},
		"the other train is retimed": func(r *railway.Railway, _ railway.Order) {
			r.Operator.Post("/v1/runs/"+railway.D+"/G1013/retime", railway.JSON{"minutes": 300}).Is(http.StatusOK)
		},
		"her own train is retimed": func(r *railway.Railway, _ railway.Order) {
			r.Operator.Post("/v1/runs/"+railway.D+"/G1011/retime", railway.JSON{"minutes": 600}).Is(http.StatusOK)
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(1))})
			sold, other := r.Window.Buy(railway.Through()), railway.Through().By("G1013")
			waiting := r.Window.Wait(railway.WaitFor([]railway.Person{other.Passenger}, "G1011"))
			clash := r.Window.Hold(other)
			r.Window.Refund(sold.Tickets[0].ID)
			require.Equal(t, []int{1, 1}, []int{r.Window.Waiting(waiting.ID).Position, r.Left(railway.Through())})
			r.Audit()
			end(r, clash)
			require.Equal(t, "served", r.Window.Waiting(waiting.ID).Status)
		})
	}
}

func TestThePrepaidPriceIsHonoured(t *testing.T) {
	t.Parallel()
	line := railway.Line(railway.Seats(5))
	r := railway.Start(t, railway.Options{Timetable: line})
	unpaid := railway.As[railway.Order](r.Window.Post("/v1/waitlist", railway.WaitFor([]railway.Person{railway.Adult(), railway.Born("2018-01-01")}, "G1011", "G1013")))
	r.Operator.Post("/v1/dictionaries", line.With("fares.csv", line["fares.csv"]+"G1011,武汉,深圳北,second,700\n").Zip(t)).Is(http.StatusOK)
	served := r.Window.Pay(unpaid.ID)
	require.Equal(t, []any{"G1011", 53800, 26900, 9300}, []any{served.Tickets[0].Train, served.Tickets[0].Price, served.Tickets[1].Price, served.Refunded()})
}

func TestADefaultDeadlineFollowsARetiming(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(1))})
	r.Window.Buy(railway.Through())
	request := railway.WaitFor([]railway.Person{railway.Adult()}, "G1011")
	automatic := r.Window.Wait(request)
	request["deadline"] = railway.At("03-20 07:00")
	named := r.Window.Wait(request)
	r.Operator.Post("/v1/runs/"+railway.D+"/G1011/retime", railway.JSON{"minutes": 1200}).Is(http.StatusOK)
	require.Contains(t, string(r.Window.Get("/v1/orders/"+automatic.ID).Body), `"deadline":"2027-03-21T03:40:00+08:00"`)
	require.Contains(t, string(r.Window.Get("/v1/orders/"+named.ID).Body), `"deadline":"2027-03-20T07:00:00+08:00"`)
}

// More requests are passed over, and later recalled, than one batch looks at.
func TestALongPassedOverQueueIsLookedAtOnce(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(2))})
	sold, busy := r.Window.Buy(railway.Through().Party(2)...).Tickets, railway.Through().By("G1013")
	request := railway.WaitFor([]railway.Person{busy.Passenger}, "G1011")
	first := r.Window.Wait(request)
	railway.Together(20, func(int) (paid bool) {
		for range 30 {
			id := railway.As[railway.Order](r.Window.Post("/v1/waitlist", request)).ID
			paid = r.Window.Post("/v1/orders/"+id+"/payments", railway.JSON{"method": "cash"}).OK()
		}
		return paid
	})
	last, clash := r.Window.Wait(railway.WaitFor([]railway.Person{railway.Adult()}, "G1011")), r.Window.Buy(busy)

	r.Window.Refund(sold[0].ID)
	r.Window.Post("/v1/orders", railway.Tickets(railway.Through())).Refused(http.StatusConflict, "sold_out")
	require.Equal(t, "served", r.Window.Waiting(last.ID).Status, "the public must not overtake a queue that is still being served")

	r.Window.Refund(sold[1].ID)
	inView := func() int64 {
		count, err := r.Mongo.Database(r.Prefix+"_orderpool").Collection("waiting").CountDocuments(t.Context(), bson.M{"need": bson.M{"$gt": bson.M{}}})
		require.NoError(t, err)
		return count
	}
	require.Zero(t, inView(), "a sale has no entry to look at")
	require.Equal(t, 1, r.Left(railway.Through()))

	r.Window.Refund(clash.Tickets[0].ID)
	r.Eventually("the first is served, and the rest are recalled", func() bool { return r.Window.Waiting(first.ID).Status == "served" && inView() == 600 })
}
