package cluster_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/bench/rig"
	"railpool/internal/app/config"
	"railpool/internal/e2e/railway"
	"railpool/internal/office/dispatch"
)

// pair starts two peers, and returns them once the far one is known to forward G1011 to its owner.
func pair(t *testing.T) (r *railway.Railway, owner, far *railway.Node) {
	ports := make([]string, 2)
	for i := range ports {
		var err error
		ports[i], err = rig.FreeAddress()
		require.NoError(t, err)
	}
	as := func(i int) func(*config.Config) {
		return func(c *config.Config) { c.Peers.Nodes, c.Peers.Self = ports, ports[i] }
	}
	r = railway.Start(t, railway.Options{Configure: as(0), Timetable: railway.Line(railway.Seats(5))})
	nodes := []*railway.Node{r.Node, r.AddNode(as(1))}
	// A train is sold in one session of each node, which marks its writes. Two orders through different nodes leave the same mark only if one was forwarded.
	var mark string
	r.Eventually("one node sells G1011 for both", func() bool {
		first := sellThrough(t, r, nodes[0])
		mark = sellThrough(t, r, nodes[1])
		return first == mark
	})
	// An operator's change is never forwarded, so it shows the first node's own mark.
	for _, blocked := range []bool{true, false} {
		_, err := nodes[0].App.Dispatch.Replan(t.Context(), dispatch.Edit{By: "test"}, dispatch.Scope{Run: run}, dispatch.Block("02-01A", blocked))
		require.NoError(t, err)
	}
	if writer(t, r) == mark {
		return r, nodes[0], nodes[1]
	}
	return r, nodes[1], nodes[0]
}

const run = "20270320-G1011"

// writer returns the session that wrote the run's present version.
func writer(t *testing.T, r *railway.Railway) string {
	runs := r.Mongo.Database(r.Prefix + "_seatpool").Collection("runs")
	var now struct{ Version int64 }
	require.NoError(t, runs.FindOne(t.Context(), bson.M{"_id": run}).Decode(&now))
	match := bson.M{"$match": bson.M{"fullDocument._id": run, "fullDocument.version": now.Version}}
	lately := bson.Timestamp{T: uint32(time.Now().Add(-time.Minute).Unix())}
	changes, err := runs.Watch(t.Context(), bson.A{match}, options.ChangeStream().SetStartAtOperationTime(&lately))
	require.NoError(t, err)
	defer changes.Close(t.Context())
	require.True(t, changes.Next(t.Context()))
	return changes.Current.Lookup("lsid", "id").String()
}

// sellThrough returns the mark of the node that took an order's seat.
func sellThrough(t *testing.T, r *railway.Railway, n *railway.Node) string {
	order := r.Window.On(n).Hold(railway.Through())
	defer r.Window.On(n).Cancel(order.ID)
	return writer(t, r)
}

func TestWhatTouchesASeatIsDoneByTheTrainsNodeAndAnsweredAlike(t *testing.T) {
	r, owner, far := pair(t)
	mark, here, there := sellThrough(t, r, owner), r.Window.On(owner), r.Window.On(far)
	ride := railway.Through()
	ride.Place, ride.Passenger.Phone = railway.JSON{}, "13800000000"

	key := railway.NewKey()
	forwarded := there.Keyed(key).Post("/v1/orders", railway.Tickets(ride)).Is(http.StatusCreated)
	require.Equal(t, mark, writer(t, r))
	require.Equal(t, string(forwarded.Body), string(here.Keyed(key).Post("/v1/orders", railway.Tickets(ride)).Body))
	there.Keyed(key).Post("/v1/orders", railway.Tickets(railway.Through())).Refused(422, "idempotency_mismatch")

	bad := railway.Through()
	bad.Passenger.IDNumber = strings.Repeat("1", 17)
	for _, body := range []railway.JSON{railway.Tickets(bad), railway.Tickets(ride), railway.Tickets(railway.Through().Party(9)...), railway.Tickets(), {}} {
		local, remote := here.Post("/v1/orders", body), there.Post("/v1/orders", body)
		require.False(t, local.OK())
		require.JSONEq(t, string(local.Body), string(remote.Body))
	}

	order := railway.As[railway.Order](forwarded)
	r.Agency.On(far).Post("/v1/orders/"+order.ID+"/cancel", nil).Refused(404, "not_found")
	require.Equal(t, "cancelled", there.Cancel(order.ID).Status)
	require.Equal(t, mark, writer(t, r))

	tickets := there.Buy(railway.Through().Party(2)...).Tickets
	require.Equal(t, tickets[0].Price, there.Refund(tickets[0].ID).Refunded)
	require.Equal(t, mark, writer(t, r))
	require.Equal(t, "paid", there.Change(tickets[1].ID, "G1015", railway.D).Status)
	require.Equal(t, mark, writer(t, r))
}

func TestTwoPeersSellEachSeatOnceAndOneCarriesOnAlone(t *testing.T) {
	r, owner, far := pair(t)
	answers := railway.Together(40, func(i int) *railway.Answer {
		return r.Window.On([]*railway.Node{owner, far}[i%2]).Post("/v1/orders", railway.Tickets(railway.Through()))
	})
	require.Equal(t, map[string]int{"ok": 5, "sold_out": 35}, railway.Tally(answers))

	owner.Stop()
	for _, answer := range answers {
		if answer.OK() {
			r.Window.On(far).Cancel(railway.As[railway.Order](answer).ID)
		}
	}
	r.Window.On(far).Hold(railway.Through().Party(5)...)
	owner.Boot()
}
