package account

import (
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"railpool/internal/kit/fault"
	"railpool/internal/kit/throttle"
)

func TestSessionsEndBySignOutOrAge(t *testing.T) {
	f, ctx := setUp(t), t.Context()
	phone, laptop := f.signIn(password), f.signIn(password)
	caller, err := f.Authenticate(ctx, phone)
	require.NoError(t, err)
	require.Equal(t, Caller{ID: f.user.ID, Role: Passenger, Name: "Wei"}, caller)

	require.NoError(t, f.SignOut(ctx, phone))
	require.False(t, f.accepts(f.Store, phone))
	f.wait(f.settings.SessionLifetime - time.Second)
	require.True(t, f.accepts(f.Store, laptop))
	f.wait(time.Second)
	require.False(t, f.accepts(f.Store, laptop))
}

func TestUnknownUsersAndWrongPasswordsLookAlike(t *testing.T) {
	f := setUp(t)
	f.guesses.byPair = throttle.New(1e-6, 1)
	for _, code := range []fault.Code{fault.Unauthenticated, fault.TooFast} {
		_, wrong := f.SignIn(t.Context(), "wei", "a wrong guess", home)
		_, unknown := f.SignIn(t.Context(), "nobody", password, home)
		refused(t, code, wrong)
		refused(t, code, unknown)
		require.EqualError(t, unknown, wrong.Error())
	}
}

func TestStrangersCannotLockTheOwnerOut(t *testing.T) {
	f := setUp(t)
	f.guesses.byPair, f.guesses.byLogin = throttle.New(1e-6, 2), throttle.New(1e-6, 3)
	try := func(password, address string) error {
		_, err := f.SignIn(t.Context(), "wei", password, address)
		return err
	}
	for _, code := range []fault.Code{fault.Unauthenticated, fault.Unauthenticated, fault.TooFast, fault.TooFast} {
		refused(t, code, try("a wrong guess", "198.51.100.1"))
	}
	for range 3 {
		require.NoError(t, try(password, home), "one stranger cannot spend the username's tries, and right passwords spend none")
	}
	refused(t, fault.Unauthenticated, try("a wrong guess", "198.51.100.2"))
	refused(t, fault.TooFast, try("a wrong guess", "198.51.100.3"))
	require.NoError(t, try(password, home), "a familiar address needs none of them")
}

func TestOneAddressCannotTryManyUsernames(t *testing.T) {
	f := setUp(t)
	f.guesses.byAddress = throttle.New(1e-6, 2)
	for i, code := range []fault.Code{fault.Unauthenticated, fault.Unauthenticated, fault.TooFast} {
		_, err := f.SignIn(t.Context(), fmt.Sprint("user", i), password, fmt.Sprint("2001:db8::", i+1))
		refused(t, code, err)
	}
}

func TestAFullHashingQueueRefusesAtOnce(t *testing.T) {
	f := setUp(t)
	for range cap(f.hasher.admitted) {
		f.hasher.admitted <- struct{}{}
	}
	for _, username := range []string{"wei", "nobody"} {
		_, err := f.SignIn(t.Context(), username, password, home)
		refused(t, fault.Unavailable, err)
	}
	<-f.hasher.admitted
	f.signIn(password)
}

func TestChangingThePasswordEndsOtherSessions(t *testing.T) {
	f, ctx := setUp(t), t.Context()
	mine, thiefs := f.signIn(password), f.signIn(password)
	refused(t, fault.Forbidden, f.ChangePassword(ctx, thiefs, "a wrong guess", "thief's password"))
	require.NoError(t, f.ChangePassword(ctx, mine, password, "a new password"))
	require.True(t, f.accepts(f.Store, mine))
	require.False(t, f.accepts(f.Store, thiefs))
	_, err := f.SignIn(ctx, "wei", password, home)
	refused(t, fault.Unauthenticated, err)
	f.signIn("a new password")
}

func TestResetTokensAreSpacedShortLivedAndSingleUse(t *testing.T) {
	f, ctx := setUp(t), t.Context()
	start := func(username string, wantSent bool) Reset {
		reset, sent, err := f.StartReset(ctx, username)
		require.NoError(t, err)
		require.Equal(t, wantSent, sent)
		return reset
	}
	_, err := f.Register(ctx, Registration{Username: "no-email", Password: password})
	require.NoError(t, err)
	start("no-email", false)
	start("nobody", false)
	late := start("WEI", true)
	require.Equal(t, "wei@example.com", late.Email)
	require.False(t, f.accepts(f.Store, late.Token), "it is no session")
	start("wei", false)
	f.wait(f.settings.ResetLifetime)
	refused(t, fault.Invalid, f.FinishReset(ctx, late.Token, "a new password"))

	session, reset := f.signIn(password), start("wei", true)
	refused(t, fault.Invalid, f.FinishReset(ctx, session, "a new password"))
	var rivals errgroup.Group
	var uses atomic.Int32
	for range 3 {
		rivals.Go(func() error {
			err := f.FinishReset(ctx, reset.Token, "a new password")
			if err == nil {
				uses.Add(1)
			}
			return err
		})
	}
	refused(t, fault.Invalid, rivals.Wait())
	require.EqualValues(t, 1, uses.Load())
	require.False(t, f.accepts(f.Store, session))
	f.signIn("a new password")
}
