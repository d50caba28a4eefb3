package running

import (
	"bytes"
	"encoding/json"
	"mime/multipart"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	dt "railpool/dictionary/dictionarytest"
	rw "railpool/internal/e2e/railway"
)

func TestMain(m *testing.M) { rw.Main(m) }

const g1011 = "/v1/runs/" + rw.D + "/G1011"

type changes struct {
	Opened, Updated, Withdrawn, Kept int
	KeptRuns                         []string `json:"kept_runs"`
}

type imported struct {
	Format          string
	Trains, Version int
	Runs            changes
	Difference      struct {
		Trains struct {
			Added, Removed []string
			Changed        []struct{ Name string }
		}
	}
}

type overview struct {
	Today      string
	LastOnSale string    `json:"last_on_sale"`
	NextRun    time.Time `json:"next_run"`
	Dictionary int
	Running    bool
	Days       []openDay
	Last       struct {
		Started     time.Time
		Error       string
		SourceError string `json:"pickup_error"`
	}
}

type openDay struct {
	Date       string
	Dictionary int
	Extra      bool
}

type run struct {
	Train, State             string
	Dictionary, Places, Peak int
	Retimed                  bool
	Load                     float64
	Blocked                  []string
	Calls                    []struct {
		Departs time.Time
		Delay   int `json:"delay_minutes"`
	}
	Quotas  []struct{ Places int }
	Actions []struct{ By, What string }
}

func overviewOf(r *rw.Railway) overview { return rw.As[overview](r.Operator.Get("/v1/rollover")) }

// edited returns a timetable with some text of one file replaced: old, new, old, new and so on.
func edited(t *testing.T, files dt.Files, name string, pairs ...string) dt.Files {
	for i := 0; i < len(pairs); i += 2 {
		require.Contains(t, files[name], pairs[i])
	}
	return files.With(name, strings.NewReplacer(pairs...).Replace(files[name]))
}

// withTrain adds a train from 武汉 at 18:00 to 深圳北, for ¥400, on D.
func withTrain(files dt.Files, name string) dt.Files {
	return files.With("trains.csv", files["trains.csv"]+name+",set,line,"+rw.D+","+rw.D+"\n").
		With("stops.csv", files["stops.csv"]+name+",武汉,,18:00,0\n"+name+",深圳北,22:00,,400\n")
}

func upload(t *testing.T, r *rw.Railway, files dt.Files) imported {
	t.Helper()
	return rw.As[imported](r.Operator.Post("/v1/dictionaries", files.Zip(t)))
}

// sendForm uploads loose files as a browser does.
func sendForm(t *testing.T, r *rw.Railway, query string, fields map[string]dt.Files) *rw.Answer {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for field, files := range fields {
		for name, content := range files {
			part, err := form.CreateFormFile(field, name)
			require.NoError(t, err)
			_, err = part.Write([]byte(content))
			require.NoError(t, err)
		}
	}
	require.NoError(t, form.Close())
	return r.Operator.With("Content-Type", form.FormDataContentType()).Post("/v1/dictionaries"+query, body.Bytes())
}

// printed runs a command with --json.
func printed[T any](t *testing.T, r *rw.Railway, args ...string) (result T) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(r.Command(append(args, "--json")...)), &result))
	return result
}

// offer returns what a search shows for a ride's train, or the zero Offer.
func offer(c *rw.Caller, ride rw.Ride) rw.Offer {
	for _, o := range c.Search(ride.Date, ride.From, ride.To) {
		if o.Train == ride.Train {
			return o
		}
	}
	return rw.Offer{}
}

func requireAt(t *testing.T, want string, got time.Time) {
	t.Helper()
	require.Equal(t, rw.At(want).Format(time.RFC3339), got.Format(time.RFC3339))
}
