package account

import (
	"context"
	"slices"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/internal/kit/fault"
	"railpool/internal/kit/throttle"
)

// Past these, the oldest is dropped.
const (
	maxSessions  = 32
	maxAddresses = 8
)

// Session is the result of signing in.
type Session struct {
	Token     string
	ExpiresAt time.Time
	Caller    Caller
}

// SignIn starts a session for the client at an IP address. An unknown username
// and a wrong password get the same answer after the same work.
func (s *Store) SignIn(ctx context.Context, username, password, address string) (Session, error) {
	login, address := loginOf(username), throttle.AddressKey(address)
	account, err := s.find(ctx, bson.M{"login": login})
	if fault.Is(err, fault.NotFound) {
		account = &record{Login: login, Password: blankHash()}
	} else if err != nil {
		return Session{}, err
	}
	wrong := fault.New(fault.Unauthenticated, "wrong username or password").Because(fault.WrongSignIn)
	familiar := slices.Contains(account.Addresses, address)
	if err := s.tryPassword(ctx, account, password, address, familiar, wrong); err != nil {
		return Session{}, err
	}

	token, session := s.issue(account.ID, s.settings.SessionLifetime)
	push := bson.M{"sessions": bson.M{"$each": bson.A{session}, "$slice": -maxSessions}}
	if !familiar {
		push["addresses"] = bson.M{"$each": bson.A{address}, "$slice": -maxAddresses}
	}
	if err := s.update(ctx, account.samePassword(), bson.M{"$push": push}, wrong); err != nil {
		return Session{}, failure(err)
	}
	return Session{Token: token, ExpiresAt: session.ExpiresAt, Caller: account.caller()}, nil
}

// SignOut ends the session that the token belongs to.
func (s *Store) SignOut(ctx context.Context, token string) error {
	caller, err := s.sessionHolder(ctx, token)
	if err != nil {
		return err
	}
	return s.cache.revoke(ctx, caller.ID, func(ctx context.Context) error {
		return s.update(ctx, bson.M{"_id": caller.ID}, bson.M{"$pull": bson.M{"sessions": bson.M{"hash": hashToken(token)}}}, nil)
	})
}

func (s *Store) sessionHolder(ctx context.Context, token string) (Caller, error) {
	caller, err := s.Authenticate(ctx, token)
	if err == nil && caller.Role != Passenger {
		return Caller{}, fault.New(fault.Forbidden, "this needs a passenger's session, not a key")
	}
	return caller, err
}

// tryPassword returns wrong unless the password is the account's.
func (s *Store) tryPassword(ctx context.Context, account *record, password, address string, familiar bool, wrong error) error {
	refund, err := s.guesses.take(account.Login, address, familiar)
	if err != nil {
		return err
	}
	ok, err := s.hasher.matches(ctx, password, account.Password)
	if err == nil && !ok {
		return wrong
	}
	refund()
	return err
}

// samePassword matches the account unless its password has changed since it
// was read, so that a password just checked cannot act after it was replaced.
func (r *record) samePassword() bson.M {
	return bson.M{"_id": r.ID, "password.argon2id": r.Password.Argon2id}
}
