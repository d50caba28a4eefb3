package e2e

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/internal/e2e/railway"
)

func TestABadOrderIsToldWhatIsWrong(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{})
	good := railway.Through()
	person := func(change func(*railway.Person)) railway.Ride {
		p := railway.Adult()
		change(&p)
		return good.For(p)
	}
	for _, c := range []struct {
		field string
		ride  railway.Ride
	}{
		{"train", good.By("G9")},
		{"date", good.On("2027-02-30")},
		{"date", good.On("")},
		{"from", railway.Between("Atlantis", "深圳北")},
		{"to", railway.Between("深圳北", "武汉")},
		{"to", railway.Between("武汉", "武汉")},
		{"class", good.In("palace")},
		{"passenger.name", person(func(p *railway.Person) { p.Name = " " })},
		{"passenger.id_type", person(func(p *railway.Person) { p.IDType = "library_card" })},
		{"passenger.email", person(func(p *railway.Person) { p.Email = "nobody" })},
		{"passenger.id_number", good.For(railway.Born("2027-03-21"))},
	} {
		refusal := r.Window.Post("/v1/orders", railway.Tickets(railway.Through(), c.ride)).Refused(http.StatusUnprocessableEntity, "invalid")
		require.Equal(t, "tickets[1]."+c.field, refusal.Field)
	}
	r.Window.Post("/v1/orders", railway.Tickets(good.On("2027-03-09"))).Refused(http.StatusConflict, "not_on_sale")
	for body, named := range map[string]string{`{}`: "tickets", `{"tickets":"one"}`: "tickets", `{"tikets":[]}`: "tikets", `{"tickets":[{"train":1011}]}`: "train"} {
		a := r.Window.Post("/v1/orders", body)
		require.Equal(t, "invalid", a.Problem().Code, "%s", a)
		require.Contains(t, a.Problem().Detail, named)
	}
	require.Equal(t, 10, r.Left(good))

	body, err := json.Marshal(railway.Tickets(good.By("g1011").In("Second")))
	require.NoError(t, err)
	padded := func(size int) string { return string(body) + strings.Repeat(" ", size-len(body)) }
	r.Window.Post("/v1/orders", padded(256<<10+1)).Refused(http.StatusRequestEntityTooLarge, "too_large")
	r.Window.With("Content-Type", "application/x-www-form-urlencoded").Post("/v1/orders", padded(256<<10-1)).Is(http.StatusCreated)
}

func TestAKeyOrBodyThatARequestDoesNotNeedIsIgnored(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{})
	for _, body := range []any{nil, "", "{}", "null"} {
		ride, key := railway.Through(), railway.NewKey()
		window := r.Window.Keyed(key).With("Content-Type", "application/x-www-form-urlencoded")
		window.Post("/v1/orders/"+r.Window.Hold(ride).ID+"/cancel", body).Is(http.StatusOK)
		ticket := r.Window.Buy(ride).Tickets[0].ID
		r.Kiosk.Keyed(key).Post("/v1/kiosk/lookup", ride.Passenger.Document()).Is(http.StatusOK)
		window.Post("/v1/tickets/"+ticket+"/refund", body).Is(http.StatusOK)
	}
}

func TestAnUnknownFieldIsRefusedByEveryRequest(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{})
	sold := r.Window.Buy(railway.Through())
	callers := map[string]*railway.Caller{}
	fill := strings.NewReplacer("{date}", railway.D, "{train}", "G1011", "{id}", sold.Tickets[0].ID, "{version}", "1")
	document := railway.As[struct {
		Paths map[string]map[string]struct {
			Roles []string `json:"x-roles"`
		}
	}](r.Anyone.Get("/openapi.json"))
	tried := 0
	for template, methods := range document.Paths {
		for method, operation := range methods {
			if !strings.HasPrefix(template, "/v1/") || strings.HasSuffix(template, "/callback") {
				continue
			}
			caller, path := r.Anyone, fill.Replace(template)
			if len(operation.Roles) > 0 {
				role := operation.Roles[0]
				if callers[role] == nil {
					callers[role] = r.As(role)
				}
				caller = callers[role]
			}
			require.Equal(t, "surprise", caller.Do(strings.ToUpper(method), path+"?surprise=1", nil).Refused(422, "invalid").Field)
			if template != "/v1/dictionaries" && template != "/v1/groups/list" { // their bodies are files
				require.Contains(t, caller.Do(strings.ToUpper(method), path, railway.JSON{"surprise": 1}).Refused(422, "invalid").Detail, "surprise", path)
			}
			tried++
		}
	}
	require.Greater(t, tried, 70)
	for _, body := range []string{"from=Voi", "[1]", `{} {"from":"Voi"}`} {
		r.Operator.Post("/v1/runs/"+railway.D+"/G1011/stop", body).Refused(422, "invalid")
	}
	require.Equal(t, "valid", r.Window.Ticket(sold.Tickets[0].ID).Status)
}
