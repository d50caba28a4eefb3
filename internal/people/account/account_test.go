package account

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/internal/kit/fault"
	"railpool/internal/store/journal"
	"railpool/internal/store/mongod/mongodtest"
)

func TestMain(m *testing.M) { mongodtest.Main(m) }

const (
	password = "correct horse"
	home     = "192.0.2.1"
)

// fixture is a store with one account, on a clock that moves only when told.
type fixture struct {
	*Store
	t       testing.TB
	client  *mongo.Client
	prefix  string
	elapsed atomic.Int64
	user    Caller
}

func setUp(t testing.TB) *fixture {
	f := &fixture{t: t}
	f.client, f.prefix = mongodtest.Client(t)
	f.Store = f.node(f.client)
	var err error
	f.user, err = f.Register(t.Context(), Registration{Username: "Wei", Password: password, Email: "wei@example.com"})
	require.NoError(t, err)
	return f
}

func (f *fixture) node(client *mongo.Client) *Store {
	now := func() time.Time {
		return time.Date(2020, 3, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(f.elapsed.Load()))
	}
	log, err := journal.Open(f.t.Context(), client, f.prefix, now)
	require.NoError(f.t, err)
	store, err := Open(f.t.Context(), client, f.prefix, now, DefaultSettings(), log)
	require.NoError(f.t, err)
	return store
}

func (f *fixture) wait(d time.Duration) { f.elapsed.Add(int64(d)) }

// signIn returns a token that the store has already seen and cached.
func (f *fixture) signIn(password string) string {
	session, err := f.SignIn(f.t.Context(), "wei", password, home)
	require.NoError(f.t, err)
	require.True(f.t, f.accepts(f.Store, session.Token))
	return session.Token
}

func (f *fixture) accepts(node *Store, token string) bool {
	_, err := node.Authenticate(f.t.Context(), token)
	if err != nil {
		refused(f.t, fault.Unauthenticated, err)
	}
	return err == nil
}

func refused(t testing.TB, code fault.Code, err error) {
	t.Helper()
	require.True(t, fault.Is(err, code), "want %s, got %v", code, err)
}

func TestRegistrationNamesTheFieldAtFault(t *testing.T) {
	f := setUp(t)
	for field, attempts := range map[string][]Registration{
		"username": {{Password: password}, {Username: "a b", Password: password}, {Username: strings.Repeat("长", 65), Password: password}},
		"password": {{Username: "li", Password: "short"}, {Username: "li", Password: strings.Repeat("x", 257)}},
		"email":    {{Username: "li", Password: password, Email: "li@example.com\r\nBcc: x@example.com"}},
		"language": {{Username: "li", Password: password, Language: "fr"}},
	} {
		for _, attempt := range attempts {
			_, err := f.Register(t.Context(), attempt)
			refused(t, fault.Invalid, err)
			require.ErrorContains(t, err, field+": ")
		}
	}
	_, err := f.Register(t.Context(), Registration{Username: " ＷＥＩ ", Password: password})
	refused(t, fault.UsernameTaken, err)
}

func TestSecretsAreStoredOnlyAsHashes(t *testing.T) {
	f, ctx := setUp(t), t.Context()
	session := f.signIn(password)
	key, err := f.AddKey(ctx, Kiosk, "hall")
	require.NoError(t, err)
	reset, _, err := f.StartReset(ctx, "wei")
	require.NoError(t, err)
	for _, coll := range []*mongo.Collection{f.accounts, f.keys} {
		stored, err := coll.FindOne(ctx, bson.M{}).Raw()
		require.NoError(t, err)
		for _, secret := range []string{password, session, key, reset.Token} {
			require.NotContains(t, string(stored), secret[len(secret)-10:])
		}
	}
}

func TestChangingTheEmailNeedsThePasswordAndVoidsAReset(t *testing.T) {
	f, ctx := setUp(t), t.Context()
	reset, _, err := f.StartReset(ctx, "wei")
	require.NoError(t, err)
	profile, err := f.UpdateProfile(ctx, f.user.ID, ProfileChange{Language: new("en"), Email: new("wei@example.com")})
	require.NoError(t, err)
	require.Equal(t, "en", profile.Language)
	unchanged, err := f.UpdateProfile(ctx, f.user.ID, ProfileChange{})
	require.NoError(t, err)
	require.Equal(t, profile, unchanged)

	_, err = f.UpdateProfile(ctx, f.user.ID, ProfileChange{Email: new("new@example.com")})
	refused(t, fault.Forbidden, err)
	profile, err = f.UpdateProfile(ctx, f.user.ID, ProfileChange{Email: new("new@example.com"), Password: password})
	require.NoError(t, err)
	require.Equal(t, "new@example.com", profile.Email)
	refused(t, fault.Invalid, f.FinishReset(ctx, reset.Token, "another password"))
}

func TestSavedPassengers(t *testing.T) {
	f, ctx := setUp(t), t.Context()
	add := func(n int) (SavedPassenger, error) {
		return f.AddPassenger(ctx, f.user.ID, SavedPassenger{Name: "张三", IDType: "passport", IDNumber: fmt.Sprint("E0000", n)})
	}
	var saved []SavedPassenger
	for n := range maxPassengers {
		p, err := add(n)
		require.NoError(t, err)
		saved = append(saved, p)
	}
	_, err := add(maxPassengers)
	refused(t, fault.LimitReached, err)

	require.NoError(t, f.RemovePassenger(ctx, f.user.ID, saved[0].ID))
	refused(t, fault.NotFound, f.UpdatePassenger(ctx, f.user.ID, saved[0]))
	refused(t, fault.NotFound, f.RemovePassenger(ctx, "a stranger", saved[1].ID))
	_, err = add(1)
	refused(t, fault.Conflict, err)
	twin := saved[1]
	twin.IDNumber = saved[2].IDNumber
	refused(t, fault.Conflict, f.UpdatePassenger(ctx, f.user.ID, twin))

	saved[5].Name, saved[5].Fare = "$password", "student"
	require.NoError(t, f.UpdatePassenger(ctx, f.user.ID, saved[5]))
	listed, err := f.Passengers(ctx, f.user.ID)
	require.NoError(t, err)
	require.Equal(t, saved[1:], listed)
}

func TestExportAndErase(t *testing.T) {
	f, ctx := setUp(t), t.Context()
	token := f.signIn(password)
	data, err := f.Export(ctx, f.user.ID)
	require.NoError(t, err)
	require.Equal(t, PersonalData{
		Profile:    Profile{ID: f.user.ID, Username: "Wei", Email: "wei@example.com", CreatedAt: f.now()},
		Passengers: []SavedPassenger{},
		SignIns:    []time.Time{f.now()},
		Addresses:  []string{home},
	}, data)

	refused(t, fault.Forbidden, f.Confirm(ctx, f.user.ID, "a wrong guess"))
	require.NoError(t, f.Confirm(ctx, f.user.ID, password))
	require.NoError(t, f.Erase(ctx, f.user.ID))
	require.False(t, f.accepts(f.Store, token))
	again, err := f.Register(ctx, Registration{Username: "Wei", Password: password})
	require.NoError(t, err)
	require.NotEqual(t, f.user.ID, again.ID)
}
