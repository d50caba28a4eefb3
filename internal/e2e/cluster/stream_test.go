package cluster_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/internal/app/config"
	"railpool/internal/e2e/railway"
	"railpool/internal/store/database"
)

// failCommands has MongoDB fail some of a railway's commands, until the returned function is called.
func failCommands(t *testing.T, r *railway.Railway, how bson.M) (stop func()) {
	if os.Getenv("RAILPOOL_TEST_MONGO_URI") != "" {
		t.Skip("only the tests' own MongoDB takes fail points")
	}
	how["appName"] = fmt.Sprintf("railpool/%s/%d", r.Prefix, database.FormatVersion)
	set := func(mode string) {
		command := bson.D{{Key: "configureFailPoint", Value: "failCommand"}, {Key: "mode", Value: mode}, {Key: "data", Value: how}}
		require.NoError(t, r.Mongo.Database("admin").RunCommand(t.Context(), command).Err())
	}
	set("alwaysOn")
	return func() { set("off") }
}

func TestAStreamThatCannotResumeIsReplacedByAReload(t *testing.T) {
	const changeStreamHistoryLost = 286
	r := railway.Start(t, railway.Options{})
	searcher := r.Anyone.On(r.AddNode(func(c *config.Config) { c.SearchOnly = true }))
	stop := failCommands(t, r, bson.M{
		"failCommands": bson.A{"aggregate", "getMore"}, "namespace": r.Prefix + "_seatpool.runs", "errorCode": changeStreamHistoryLost,
	})
	defer stop()
	r.Eventually("searches say that they are old", func() bool {
		return searcher.Get("/v1/availability", "date", railway.D, "from", "武汉", "to", "深圳北").Header.Get("Age") != ""
	})
	r.Window.Hold(railway.Through())
	require.Equal(t, 10, searcher.Offered(railway.Through()).Remaining)
	stop()
	r.Eventually("the missed sale shows", func() bool { return searcher.Offered(railway.Through()).Remaining == 9 })
	r.Window.Hold(railway.Through())
	r.Eventually("the next sale shows", func() bool { return searcher.Offered(railway.Through()).Remaining == 8 })
}

func TestACommitInDoubtIsFoundByItsKeyAndShownInSearches(t *testing.T) {
	const unsatisfiableWriteConcern = 100 // the commit is made, and then reported as an error that the driver does not retry
	r := railway.Start(t, railway.Options{})
	buyer, body := r.Window.Keyed(railway.NewKey()), railway.Tickets(railway.Through())
	stop := failCommands(t, r, bson.M{
		"failCommands": bson.A{"commitTransaction"}, "writeConcernError": bson.M{"code": unsatisfiableWriteConcern, "errmsg": "injected"},
	})
	defer stop()
	buyer.Post("/v1/orders", body).Refused(503, "unavailable")
	stop()
	r.Eventually("the sale shows", func() bool { return r.Left(railway.Through()) == 9 })
	buyer.Post("/v1/orders", body).Is(201)
	require.Equal(t, 9, r.Left(railway.Through()))
}

func TestASearchOnlyNodeSellsNothing(t *testing.T) {
	r := railway.Start(t, railway.Options{})
	searcher := r.AddNode(func(c *config.Config) { c.SearchOnly = true })
	order := r.Window.Hold(railway.Through())
	r.Window.On(searcher).Get("/v1/orders/"+order.ID).Refused(404, "not_found")
	r.Window.On(searcher).Post("/v1/orders", railway.Tickets(railway.Through())).Refused(404, "not_found")
	for path, status := range map[string]int{"/": 200, "/docs": 200, "/assets/passenger.js": 200, "/kiosk": 404, "/window": 404, "/operator": 404} {
		r.Anyone.On(searcher).Get(path).Is(status)
	}
}
