// Package railway boots the real program for a test: in process, on a real
// MongoDB, with a clock that stands still until the test moves it.
//
// It also watches. Every answer must fit the node's own OpenAPI document and
// be no 500, no answer or log line may hold a full ID number, and every test
// ends with the audit.
//
//	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(1))})
//	ticket := r.Window.Buy(railway.Through()).Tickets[0]
//	r.Window.Post("/v1/orders", railway.Tickets(railway.Through())).Refused(409, "sold_out")
//	r.Clock.Set(railway.Departure.Add(-48 * time.Hour))
//	require.Equal(t, 2700, r.Window.Refund(ticket.ID).Fee)
package railway

import (
	"cmp"
	"context"
	"net/http"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/api"
	"railpool/dictionary"
	"railpool/dictionary/dictionarytest"
	"railpool/internal/app"
	"railpool/internal/app/config"
	"railpool/internal/ops/backup"
	"railpool/internal/outside/notice"
	"railpool/internal/people/account"
	"railpool/internal/store/mongod/mongodtest"
)

// patience is how long a test waits for what should take a moment.
const patience = 30 * time.Second

// Main runs a package's tests. Call it from TestMain.
func Main(m *testing.M) {
	captureLog()
	mongodtest.Main(m)
}

// Options set up a railway. The zero value is Line(Seats(10)) at 10:00 on 03-10, ten days before D.
type Options struct {
	Timetable   dictionarytest.Files
	NoTimetable bool
	Backup      string // a file to restore, in place of a timetable
	Now         time.Time
	// Configure changes the settings: the defaults, but with sandbox money, no flood control and sessions that last.
	Configure func(*config.Config)
	// Board, if set, receives every notice and turns on the demo's endpoints.
	Board *notice.Board
	// NoAudit is for a test that damages the data on purpose.
	NoAudit bool
}

// Limited is a Configure that turns the limits by address on, and believes Caller.From. Its rates are too high to matter.
func Limited(c *config.Config) {
	c.API.RateLimit = api.RateLimit{Enabled: true, Address: 1e6, Account: 1e6, Key: 1e6, Kiosk: 1e6, SignUp: 1e6}
	c.API.TrustedProxies = []string{"127.0.0.1"}
}

// Railway is one set of databases and the nodes on it. It embeds its first node.
type Railway struct {
	*Node
	Clock  *Clock
	Mongo  *mongo.Client
	Prefix string
	// Env is added to the environment of each Command.
	Env []string

	// A caller with a key of each role, and one with no credentials. All call the first node.
	Window, Phone, Agency, Kiosk, Operator, Anyone *Caller

	t       testing.TB
	options Options
	nodes   []*Node
	client  *http.Client
	numbers sync.Map // the ID numbers that requests have held
	logFrom int
}

// Start boots a railway whose sale window is open, and stops it when the test ends.
func Start(t testing.TB, options Options) *Railway {
	t.Helper()
	r := &Railway{t: t, options: options, Clock: &Clock{}, logFrom: logged.length(), client: &http.Client{
		Transport:     &http.Transport{MaxIdleConnsPerHost: 256},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	r.Mongo, r.Prefix = mongodtest.Client(t)
	r.Clock.Set(cmp.Or(options.Now, At("03-10 10:00")))
	t.Cleanup(r.finish)
	if options.Backup != "" {
		Restore(t, r.Mongo, r.Prefix, options.Backup)
	}

	c := config.Default()
	c.Listen, c.Mongo = "127.0.0.1:0", config.Mongo{URI: mongodtest.URI(t), Prefix: r.Prefix}
	c.Payment.Sandbox.Enabled, c.API.RateLimit.Enabled, c.Account.SessionLifetime = true, false, 365*24*time.Hour
	c.Account.StaffLifetime = c.Account.SessionLifetime
	if options.Configure != nil {
		options.Configure(&c)
	}
	r.Node = r.newNode(c)
	r.boot(r.stock)

	r.Anyone = r.Bearer("")
	r.Window, r.Phone, r.Agency = r.Key("window", "window 1"), r.Key("phone", "phone 1"), r.Key("agency", "agency 1")
	r.Kiosk, r.Operator = r.Key("kiosk", "kiosk 1"), r.Key("operator", "operator 1")
	return r
}

// Restore fills a prefix from a backup.
func Restore(t testing.TB, client *mongo.Client, prefix, path string) {
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	_, err = backup.Restore(t.Context(), client, prefix, file)
	require.NoError(t, err)
}

func (r *Railway) stock(ctx context.Context, s *app.System) error {
	if r.options.NoTimetable || r.options.Backup != "" {
		return nil
	}
	files := r.options.Timetable
	if files == nil {
		files = Line(Seats(10))
	}
	_, err := s.Dictionaries.Import(ctx, files.Read(r.t), dictionary.Importer{By: "test"})
	return err
}

// AddNode starts another node on the same databases and clock. Call it with Caller.On.
func (r *Railway) AddNode(configure ...func(*config.Config)) *Node {
	r.t.Helper()
	n := r.newNode(r.settings)
	n.Boot(configure...)
	return n
}

// Key returns a caller with a new key.
func (r *Railway) Key(role, name string) *Caller {
	r.t.Helper()
	token, err := r.App.Accounts.AddKey(r.t.Context(), account.Role(role), name)
	require.NoError(r.t, err)
	return r.Bearer(token)
}

// Bearer returns a caller who sends a token.
func (r *Railway) Bearer(token string) *Caller { return &Caller{Token: token, node: r.Node} }

// Password is that of every account that Passenger makes.
const Password = "a long enough password"

// Passenger registers an account and signs in.
func (r *Railway) Passenger() *Caller {
	r.t.Helper()
	username := "user" + NewKey()[:12]
	r.Anyone.Post("/v1/accounts", JSON{"username": username, "password": Password}).Is(http.StatusCreated)
	return r.SignIn(username)
}

// SignIn returns a caller with a new session.
func (r *Railway) SignIn(username string) *Caller {
	r.t.Helper()
	c := r.Bearer(As[struct{ Token string }](r.Anyone.Post("/v1/sessions", JSON{"username": username, "password": Password})).Token)
	c.Username = username
	return c
}

// Staff adds a member of staff with a job, and signs them in at a till of their own.
func (r *Railway) Staff(job string) *Caller {
	r.t.Helper()
	name := job + "-" + NewKey()[:6]
	_, err := r.App.Accounts.AddStaff(r.t.Context(), name, account.Role(job), Password)
	require.NoError(r.t, err)
	return r.SignInAt(name, "")
}

// SignInAt returns a member of staff with a new session at a post, which may be "".
func (r *Railway) SignInAt(name, post string) *Caller {
	r.t.Helper()
	c := r.Bearer(As[struct{ Token string }](r.Anyone.Post("/v1/staff/sessions", JSON{"username": name, "password": Password, "post": post})).Token)
	c.Username = name
	return c
}

// As returns a new caller with a role or a job.
func (r *Railway) As(role string) *Caller {
	r.t.Helper()
	switch {
	case role == "passenger":
		return r.Passenger()
	case slices.Contains(account.KeyRoles(), account.Role(role)):
		return r.Key(role, role+"-"+NewKey()[:6])
	}
	return r.Staff(role)
}

// Eventually waits for something that the program does in the background.
func (r *Railway) Eventually(what string, holds func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(25 * time.Millisecond) {
		require.True(r.t, time.Now().Before(deadline), "still waiting until %s", what)
	}
}

// Together calls do for 0 to n-1, all at once, and returns the results in that order.
func Together[T any](n int, do func(i int) T) []T {
	results, start := make([]T, n), make(chan struct{})
	var running sync.WaitGroup
	for i := range n {
		running.Go(func() {
			<-start
			results[i] = do(i)
		})
	}
	close(start)
	running.Wait()
	return results
}

func (r *Railway) finish() {
	for _, n := range r.nodes {
		n.Stop()
	}
	if !r.options.NoAudit && !r.t.Failed() {
		r.Audit()
	}
	log := r.Log()
	assert.Empty(r.t, r.leaked([]byte(log)), "ID numbers in the log")
	if r.t.Failed() {
		r.t.Logf("warnings and errors of the whole process since this test began:\n%s", trouble(log))
	}
}
