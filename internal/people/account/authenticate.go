package account

import (
	"context"
	"errors"
	"slices"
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
	if known, ok := s.cache.holders.Get(id); ok && known.admits(hash, now) {
		return known.caller, nil
	}
	stored, err := s.cache.load(ctx, id, token, s.readHolder)
	if err != nil && !errors.Is(err, mongo.ErrNoDocuments) {
		return Caller{}, failure(err)
	}
	if !stored.admits(hash, now) {
		return Caller{}, unknownToken()
	}
	return stored.caller, nil
}

func unknownToken() error {
	return fault.New(fault.Unauthenticated, "the key or session is unknown or has ended")
}

// holder is a caller with the tokens that stand for it.
type holder struct {
	caller Caller
	grants []grant
}

func (h holder) admits(hash []byte, now time.Time) bool {
	return slices.ContainsFunc(h.grants, func(g grant) bool { return g.admits(hash, now) })
}

func (s *Store) readHolder(ctx context.Context, id string) (holder, error) {
	if strings.HasPrefix(id, keyKind) {
		var key keyRecord
		err := s.keys.FindOne(ctx, bson.M{"_id": id, "revoked_at": unrevoked}).Decode(&key)
		return holder{Caller{ID: key.ID, Role: key.Role, Name: key.Name}, []grant{{Hash: key.Hash}}}, err
	}
	var account record
	only := options.FindOne().SetProjection(bson.M{"username": 1, "sessions": 1})
	err := s.accounts.FindOne(ctx, bson.M{"_id": id}, only).Decode(&account)
	return holder{account.caller(), account.Sessions}, err
}
