package account

import (
	"context"
	"errors"
	"strings"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/kit/fault"
)

// Authenticate returns the holder of a session's or key's token, from memory
// if it has been seen before. A new token works at once. A revoked one stops at
// once on the node that revoked it, and within two seconds on others. Without
// the database the refusal is Unavailable, never Unauthenticated.
func (s *Store) Authenticate(ctx context.Context, token string) (Caller, error) {
	id := holderOf(token)
	if id == "" {
		return Caller{}, unknownToken()
	}
	if err := s.cache.catchUp(ctx); err != nil {
		return Caller{}, failure(err)
	}
	hash, now := hashToken(token), s.now()
	known, _ := s.cache.holders.Get(id)
	if caller, ok := known.admit(hash, now); ok {
		return caller, nil
	}
	stored, err := s.cache.load(ctx, id, token, s.readHolder)
	if err != nil && !errors.Is(err, mongo.ErrNoDocuments) {
		return Caller{}, failure(err)
	}
	if caller, ok := stored.admit(hash, now); ok {
		return caller, nil
	}
	return Caller{}, unknownToken()
}

func unknownToken() error {
	return fault.New(fault.Unauthenticated, "the key or session is unknown or has ended")
}

// holder is the tokens that have one ID, and who each stands for.
type holder struct {
	caller func(grant) Caller
	grants []grant
}

func (h holder) admit(hash []byte, now time.Time) (Caller, bool) {
	for _, g := range h.grants {
		if g.admits(hash, now) {
			return h.caller(g), true
		}
	}
	return Caller{}, false
}

func (s *Store) readHolder(ctx context.Context, id string) (holder, error) {
	if strings.HasPrefix(id, keyKind) {
		var key keyRecord
		err := s.keys.FindOne(ctx, bson.M{"_id": id, "revoked_at": unrevoked}).Decode(&key)
		return holder{func(grant) Caller { return Caller{ID: key.ID, Role: key.Role, Name: key.Name} }, []grant{{Hash: key.Hash}}}, err
	}
	var account record
	only := options.FindOne().SetProjection(bson.M{"username": 1, "sessions": 1, "job": 1})
	err := s.accounts.FindOne(ctx, bson.M{"_id": id}, only).Decode(&account)
	return holder{account.caller, account.Sessions}, err
}
