package boarding

import (
	"testing"

	rw "railpool/internal/e2e/railway"
)

func TestMain(m *testing.M) { rw.Main(m) }

const (
	g1011 = "/v1/runs/" + rw.D + "/G1011"
	runID = "20270320-G1011"
)

// station is a railway an hour before G1011 leaves, with a gate and a conductor.
type station struct {
	*rw.Railway
	gate, conductor *rw.Caller
}

func start(t *testing.T, options rw.Options) station {
	options.Now = rw.At("03-20 07:00")
	r := rw.Start(t, options)
	return station{r, r.Key("gate", "gate 1"), r.Key("conductor", "conductor 1")}
}

// byID and byCode return the body of a scan at a station, or on a run.
func byID(where string, p rw.Person) rw.JSON { return at(where, p.Document()) }

func byCode(where string, ticket rw.Ticket) rw.JSON { return at(where, rw.JSON{"code": ticket.Code}) }

func at(where string, body rw.JSON) rw.JSON {
	if where == runID {
		body["run"] = where
	} else {
		body["station"] = where
	}
	return body
}

func (s station) enter(body rw.JSON) *rw.Answer { return s.gate.Post("/v1/boardings", body) }

func (s station) exit(body rw.JSON) *rw.Answer { return s.gate.Post("/v1/exits", body) }

func (s station) sell(ride rw.Ride) rw.Ticket { return s.Window.Buy(ride).Tickets[0] }

type counts struct {
	Tickets, Boarded, Alighted int
	NoShows                    int `json:"no_shows"`
}
