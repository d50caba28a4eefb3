package e2e

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/internal/e2e/railway"
	"railpool/internal/store/database"
)

func TestAnAccountKeepsExportsAndErasesItsData(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{})
	type saved struct {
		ID string
		railway.Person
	}
	const path = "/v1/account/passengers"
	owner, mother, friend := r.Passenger(), railway.Adult(), railway.Adult()
	mother.Name, mother.Phone, mother.Email = "王秀英", "13912345678", "xiuying@example.org"

	first, second := railway.As[saved](owner.Post(path, mother)), railway.As[saved](owner.Post(path, friend))
	owner.Post(path, mother).Is(http.StatusConflict)
	mother.Phone = "13987654321"
	owner.Put(path+"/"+first.ID, mother).Is(http.StatusOK)
	owner.Do(http.MethodDelete, path+"/"+second.ID, nil).Is(http.StatusNoContent)
	require.Equal(t, []saved{{first.ID, mother}}, railway.As[struct{ Passengers []saved }](owner.Get(path)).Passengers)

	order := owner.Buy(railway.Through().For(mother))
	owner.Cancel(railway.As[railway.Order](owner.Post("/v1/waitlist", railway.WaitFor([]railway.Person{friend}, "G1013"))).ID)
	export := railway.As[struct {
		Account    struct{ Passengers []saved }
		Orders     []railway.Order
		Travellers []railway.Person
	}](owner.Get("/v1/account/export"))
	require.Len(t, export.Account.Passengers, 1)
	require.Len(t, export.Orders, 2)
	require.ElementsMatch(t, []railway.Person{mother, friend}, export.Travellers)

	erase := func(password string) *railway.Answer {
		return owner.Post("/v1/account/erase", railway.JSON{"password": password})
	}
	require.Equal(t, order.ID, erase(railway.Password).Refused(http.StatusConflict, "conflict").Order, "a journey is still to come")
	r.Clock.Set(railway.At("03-20 12:45"))
	erase("a guess").Refused(http.StatusForbidden, "forbidden")
	personal := []string{mother.Name, mother.IDNumber, mother.Phone, mother.Email, friend.IDNumber, owner.Username}
	require.Equal(t, personal, storedOf(t, r, personal))
	erase(railway.Password).Is(http.StatusNoContent)

	require.Empty(t, storedOf(t, r, personal))
	owner.Get("/v1/account").Refused(http.StatusUnauthorized, "unauthenticated")
	books := r.Window.Order(order.ID)
	require.Equal(t, []any{53800, railway.Person{}}, []any{books.Total, books.Tickets[0].Passenger})
}

// storedOf returns those of some texts that are anywhere in a railway's databases.
func storedOf(t *testing.T, r *railway.Railway, texts []string) []string {
	var all strings.Builder
	names, err := r.Mongo.ListDatabaseNames(t.Context(), bson.M{"name": bson.Regex{Pattern: "^" + r.Prefix}})
	require.NoError(t, err)
	for _, name := range names {
		collections, err := r.Mongo.Database(name).ListCollectionNames(t.Context(), bson.M{})
		require.NoError(t, err)
		for _, collection := range collections {
			documents, err := database.All[bson.Raw](t.Context(), r.Mongo.Database(name).Collection(collection), bson.M{})
			require.NoError(t, err)
			for _, document := range documents {
				all.Write(document)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return !strings.Contains(all.String(), text) })
}

func TestOrdersAreListedInPagesNewestFirst(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(20))})
	r.Window.Buy(railway.Through())
	var want []string
	for _, together := range []int{1, 7, 1, 3} {
		r.Clock.Advance(time.Second)
		var ids []string
		for range together {
			ids = append(ids, r.Agency.Hold(railway.Through()).ID)
		}
		slices.Sort(ids)
		want = append(ids, want...)
	}

	var got []string
	for after, pages := "", 1; ; pages++ {
		page := railway.As[struct {
			Orders []railway.Order
			Next   string
		}](r.Agency.Get("/v1/orders", "limit", "3", "after", after))
		require.Len(t, page.Orders, 3)
		for _, order := range page.Orders {
			got = append(got, order.ID)
		}
		if after = page.Next; after == "" || pages > 4 {
			break
		}
		r.Clock.Advance(time.Second)
		r.Agency.Hold(railway.Through()) // a new order does not shift the pages
	}
	require.Equal(t, want, got)
	require.Equal(t, "after", r.Agency.Get("/v1/orders", "after", "x").Refused(http.StatusUnprocessableEntity, "invalid").Field)
}
