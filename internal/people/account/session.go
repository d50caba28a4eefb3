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

// SignIn starts a passenger's session for the client at an IP address.
func (s *Store) SignIn(ctx context.Context, username, password, address string) (Session, error) {
	account, err := s.recognise(ctx, loginOf(username), password, address)
	if err != nil {
		return Session{}, err
	}
	token, session := s.issue(account.ID, s.settings.SessionLifetime)
	err = s.update(ctx, account.unchanged(), bson.M{"$push": account.adding(session, address)}, errWrongSignIn)
	if err != nil {
		return Session{}, failure(err)
	}
	return Session{Token: token, ExpiresAt: session.ExpiresAt, Caller: account.caller(session)}, nil
}

var errWrongSignIn = fault.New(fault.Unauthenticated, "wrong username or password").Because(fault.WrongSignIn)

// recognise returns the account that a login and password open. An unknown login and a wrong password get the same answer after the same work.
func (s *Store) recognise(ctx context.Context, login, password, address string) (*record, error) {
	account, err := s.find(ctx, bson.M{"login": login})
	if fault.Is(err, fault.NotFound) {
		account = &record{Login: login, Password: blankHash()}
	} else if err != nil {
		return nil, err
	}
	address = throttle.AddressKey(address)
	if err := s.tryPassword(ctx, account, password, address, slices.Contains(account.Addresses, address), errWrongSignIn); err != nil {
		return nil, err
	}
	if account.Suspended {
		return nil, fault.New(fault.Forbidden, "the railway has suspended this account").Because(fault.Suspended)
	}
	return account, nil
}

// adding returns what a sign-in pushes on to the account's lists.
func (r *record) adding(session grant, address string) bson.M {
	push := bson.M{"sessions": bson.M{"$each": bson.A{session}, "$slice": -maxSessions}}
	if address = throttle.AddressKey(address); !slices.Contains(r.Addresses, address) {
		push["addresses"] = bson.M{"$each": bson.A{address}, "$slice": -maxAddresses}
	}
	return push
}

// SignOut ends the session that the token belongs to.
func (s *Store) SignOut(ctx context.Context, token string) error {
	id, err := s.sessionHolder(ctx, token)
	if err != nil {
		return err
	}
	return s.cache.revoke(ctx, id, func(ctx context.Context) error {
		return s.update(ctx, bson.M{"_id": id}, bson.M{"$pull": bson.M{"sessions": bson.M{"hash": hashToken(token)}}}, nil)
	})
}

// sessionHolder returns the ID of the account that has a session.
func (s *Store) sessionHolder(ctx context.Context, token string) (string, error) {
	caller, err := s.Authenticate(ctx, token)
	if err == nil && !caller.May(OwnSession) {
		return "", fault.New(fault.Forbidden, "this needs a session, not a key")
	}
	return holderOf(token), err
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

// unchanged matches the account unless it has been suspended or given another password
// since it was read, so that a password just checked cannot act after that.
func (r *record) unchanged() bson.M {
	return bson.M{"_id": r.ID, "password.argon2id": r.Password.Argon2id, "suspended": bson.M{"$ne": true}}
}
