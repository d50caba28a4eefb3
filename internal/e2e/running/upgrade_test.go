package running

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/dictionary"
	"railpool/internal/app"
	"railpool/internal/app/config"
	rw "railpool/internal/e2e/railway"
	"railpool/internal/ops/audit"
	"railpool/internal/store/database"
	"railpool/internal/store/mongod/mongodtest"
)

// recorded has a railway start on data that an older commit wrote. testdata/record.sh made it.
func recorded(t *testing.T, format int) rw.Options {
	zone, err := dictionary.LoadZone("Asia/Kathmandu") // its hours start at a quarter past UTC's
	require.NoError(t, err)
	return rw.Options{
		Backup: fmt.Sprintf("testdata/format%d.railpool", format), Now: instant(t, "2027-03-19T12:00:00+05:45"),
		Configure: func(c *config.Config) { c.Zone.Location, c.Rules.Sale.Days = zone, 3 },
	}
}

// requireIncludes fails unless a JSON value has all that another has. It may have more fields.
func requireIncludes(t *testing.T, want, got any, path string) {
	switch want := want.(type) {
	case rw.JSON:
		delete(want, "actions") // they depend on who asks, and this window is not the one that sold
		for name := range want {
			requireIncludes(t, want[name], got.(rw.JSON)[name], path+"."+name)
		}
	case []any:
		require.Len(t, got, len(want), path)
		for i := range want {
			requireIncludes(t, want[i], got.([]any)[i], path)
		}
	default:
		require.Equal(t, want, got, path)
	}
}

func TestDataOfEachOlderFormatOpensWhole(t *testing.T) {
	t.Parallel()
	for format := 1; format < database.FormatVersion; format++ {
		t.Run(fmt.Sprint("format ", format), func(t *testing.T) {
			r := rw.Start(t, recorded(t, format))
			text, err := os.ReadFile(fmt.Sprintf("testdata/format%d.json", format))
			require.NoError(t, err)
			var asked []struct {
				Role, Path string
				Answer     rw.JSON
			}
			require.NoError(t, json.Unmarshal(text, &asked))
			require.Len(t, asked, 9)
			byState := map[string]rw.Order{}
			for _, old := range asked {
				answer := map[string]*rw.Caller{"window": r.Window, "operator": r.Operator}[old.Role].Get(old.Path)
				requireIncludes(t, old.Answer, rw.As[rw.JSON](answer), old.Path)
				if old.Role == "window" {
					order := rw.As[rw.Order](answer)
					byState[order.Kind+" "+order.Status] = order
					for _, ticket := range order.Tickets {
						found := r.Window.Post("/v1/desk/search", rw.JSON{"name": ticket.Passenger.Name, "date": ticket.Date})
						require.Contains(t, string(found.Body), order.ID)
					}
				}
			}
			r.Audit()

			var states []string
			for _, o := range r.Anyone.Search(rw.D, "Alder", "BIR") {
				states = append(states, o.Train+" "+o.To+" "+o.Status)
			}
			require.Equal(t, []string{"G1 Beech on_sale", "G2 Beech stopped", "G3 Beech on_sale"}, states)
			altered := rw.As[run](r.Operator.Get("/v1/runs/" + rw.NextDay + "/G3"))
			require.Equal(t, []any{5, []string{"02-02"}}, []any{altered.Places, altered.Blocked})
			require.Equal(t, 4, r.Left(rw.Between("Alder", "Beech").By("G3").On(rw.NextDay)))

			r.Window.Cancel(byState["sale unpaid"].ID)
			require.Equal(t, "served", r.Window.Waiting(byState["waitlist paid"].ID).Status)
			r.Operator.Post("/v1/runs/"+rw.NextDay+"/G1/cancel", nil).Is(200)
			require.Equal(t, 11500, r.Window.Order(byState["change paid"].ID).Refunded())
			require.Len(t, rw.As[struct{ Orders []rw.Order }](r.SignIn("sample").Get("/v1/orders")).Orders, 1)
			require.NoError(t, r.Mongo.Database(r.Prefix+"_orderpool").Collection("buyers").FindOne(t.Context(), bson.M{"bought": bson.M{"$gte": 1}}).Err())
		})
	}
}

func TestAnUpgradeWaitsForOlderNodesToStop(t *testing.T) {
	t.Parallel()
	client, prefix := mongodtest.Client(t)
	rw.Restore(t, client, prefix, "testdata/format1.railpool")
	c, o := config.Default(), recorded(t, 1)
	c.Mongo = config.Mongo{URI: mongodtest.URI(t), Prefix: prefix}
	o.Configure(&c)
	open := func(int) error {
		system, err := app.Open(t.Context(), c, app.Options{Clock: func() time.Time { return o.Now }})
		if err == nil {
			system.Close()
		}
		return err
	}
	stored := func() (format database.Format) {
		require.NoError(t, database.FormatCollection(client, prefix).FindOne(t.Context(), bson.M{}).Decode(&format))
		return format
	}

	// This is how a node of format 1 or 2 connects.
	older, err := mongo.Connect(options.Client().ApplyURI(c.Mongo.URI).SetAppName("railpool/" + prefix))
	require.NoError(t, err)
	require.NoError(t, older.Ping(t.Context(), nil))
	require.ErrorContains(t, open(0), "an older railpool is still connected")
	require.Equal(t, database.Format{Version: 1, Rehearsal: true}, stored())

	require.NoError(t, older.Disconnect(t.Context()))
	require.Equal(t, make([]error, 3), rw.Together(3, open))
	require.Equal(t, database.Format{Version: database.FormatVersion, Rehearsal: true}, stored())
	report, err := audit.Run(t.Context(), client, prefix, audit.Options{Zone: c.Zone.Location, RealName: true})
	require.NoError(t, errors.Join(err, report.Err()))
}
