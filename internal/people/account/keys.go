package account

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/kit/fault"
	"railpool/internal/store/database"
	"railpool/internal/store/journal"
)

var keyNameForm = regexp.MustCompile(`^\PC{1,64}$`)

// Key describes a holder and its key, without giving that away. The ID is the holder's, and outlasts any number of keys.
type Key struct {
	ID        string    `bson:"_id"`
	Role      Role      `bson:"role"`
	Name      string    `bson:"name"`
	CreatedAt time.Time `bson:"created_at"`
	RotatedAt time.Time `bson:"rotated_at,omitempty"`
	RevokedAt time.Time `bson:"revoked_at,omitempty"`
}

// keyRecord is a holder's document. It stays after revocation, because the holder still owns its orders and its till.
type keyRecord struct {
	Key  `bson:",inline"`
	Hash []byte `bson:"hash"`
}

var unrevoked = bson.M{"$exists": false}

// AddKey makes a holder and returns its key, which cannot be shown again. Names may repeat.
func (s *Store) AddKey(ctx context.Context, role Role, name string) (token string, err error) {
	if !slices.Contains(KeyRoles(), role) {
		return "", fault.Field("role", "must be one of %v", KeyRoles())
	}
	if name = strings.TrimSpace(name); !keyNameForm.MatchString(name) {
		return "", fault.Field("name", "must be 1 to 64 printable characters")
	}
	key := Key{ID: newID(keyKind), Role: role, Name: name, CreatedAt: s.now()}
	token = newToken(key.ID)
	err = s.journal.With(ctx, key.entry(journal.KeyAdded), func(ctx context.Context) error {
		_, err := s.keys.InsertOne(ctx, keyRecord{Key: key, Hash: hashToken(token)})
		return err
	})
	if err != nil {
		return "", failure(err)
	}
	return token, nil
}

func (k Key) entry(action journal.Action) journal.Entry {
	return journal.Entry{Action: action, Subject: k.ID, Detail: string(k.Role) + " " + k.Name}
}

// ListKeys returns the holders that have one of some roles, or all of them, oldest first. Those whose key is revoked are among them.
func (s *Store) ListKeys(ctx context.Context, roles ...Role) ([]Key, error) {
	return s.findKeys(ctx, withRole(bson.M{"_id": bson.M{"$gt": ""}}, roles))
}

func withRole(filter bson.M, roles []Role) bson.M {
	if len(roles) > 0 {
		filter["role"] = bson.M{"$in": roles}
	}
	return filter
}

// Holder returns the holder with an ID, or else the only one with a name. Holders whose key is live go before others of their name.
func (s *Store) Holder(ctx context.Context, idOrName string, roles ...Role) (Key, error) {
	keys, err := s.findKeys(ctx, withRole(bson.M{"$or": bson.A{bson.M{"_id": idOrName}, bson.M{"name": strings.TrimSpace(idOrName)}}}, roles))
	if i := slices.IndexFunc(keys, func(k Key) bool { return k.ID == idOrName }); i >= 0 {
		return keys[i], nil
	}
	if live := slices.DeleteFunc(slices.Clone(keys), func(k Key) bool { return !k.RevokedAt.IsZero() }); len(live) > 0 {
		keys = live
	}
	switch {
	case err != nil:
		return Key{}, err
	case len(keys) == 0 && slices.Equal(roles, []Role{Agency}):
		return Key{}, fault.New(fault.NotFound, "no agency has this ID or name; its key makes one").Because(fault.NoSuchAgency)
	case len(keys) == 0:
		// The error does not quote what was typed, in case that was the secret token.
		return Key{}, fault.New(fault.NotFound, "no key has this ID or name")
	case len(keys) > 1:
		return Key{}, fault.New(fault.Conflict, "%d keys have this name: give the ID of one", len(keys))
	}
	return keys[0], nil
}

// RevokeKey ends a holder's key. Repeating it changes nothing.
func (s *Store) RevokeKey(ctx context.Context, idOrName string) error {
	key, err := s.Holder(ctx, idOrName)
	if err != nil || !key.RevokedAt.IsZero() {
		return err
	}
	return s.changeKey(ctx, key, journal.KeyRevoked, bson.M{"$min": bson.M{"revoked_at": s.now()}})
}

// RotateKey gives a holder a new key, and ends the one that it had. The holder keeps its orders, its till and its idempotency keys.
func (s *Store) RotateKey(ctx context.Context, idOrName string) (token string, err error) {
	key, err := s.Holder(ctx, idOrName)
	if err != nil {
		return "", err
	}
	token = newToken(key.ID)
	change := bson.M{"$set": bson.M{"hash": hashToken(token), "rotated_at": s.now()}, "$unset": bson.M{"revoked_at": ""}}
	return token, s.changeKey(ctx, key, journal.KeyRotated, change)
}

func (s *Store) changeKey(ctx context.Context, key Key, action journal.Action, change bson.M) error {
	return s.cache.revoke(ctx, key.ID, func(ctx context.Context) error {
		if _, err := s.keys.UpdateByID(ctx, key.ID, change); err != nil {
			return err
		}
		return s.journal.Write(ctx, key.entry(action))
	})
}

func (s *Store) findKeys(ctx context.Context, filter bson.M) ([]Key, error) {
	keys, err := database.All[Key](ctx, s.keys, filter, options.Find().SetSort(bson.M{"created_at": 1}))
	if err != nil {
		return nil, failure(err)
	}
	for i := range keys {
		k := &keys[i]
		k.CreatedAt, k.RotatedAt, k.RevokedAt = s.local(k.CreatedAt), s.local(k.RotatedAt), s.local(k.RevokedAt)
	}
	return keys, nil
}
