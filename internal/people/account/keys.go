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
)

var keyNameForm = regexp.MustCompile(`^\PC{1,64}$`)

// KeyRoles lists the roles that a key can have.
func KeyRoles() []Role { return []Role{Agency, Phone, Window, Kiosk, Gate, Conductor, Operator} }

// Key describes a key without giving it away.
type Key struct {
	ID        string    `bson:"_id"`
	Role      Role      `bson:"role"`
	Name      string    `bson:"name"`
	CreatedAt time.Time `bson:"created_at"`
	RevokedAt time.Time `bson:"revoked_at,omitempty"`
}

// keyRecord is a key's document. It stays after revocation, because orders
// name the key that made them.
type keyRecord struct {
	Key  `bson:",inline"`
	Hash []byte `bson:"hash"`
}

var unrevoked = bson.M{"$exists": false}

// AddKey makes a key and returns its token, which cannot be shown again.
// Names may repeat, as when a new key is to replace an old one.
func (s *Store) AddKey(ctx context.Context, role Role, name string) (token string, err error) {
	if !slices.Contains(KeyRoles(), role) {
		return "", fault.Field("role", "must be one of %v", KeyRoles())
	}
	if name = strings.TrimSpace(name); !keyNameForm.MatchString(name) {
		return "", fault.Field("name", "must be 1 to 64 printable characters")
	}
	key := Key{ID: newID(keyKind), Role: role, Name: name, CreatedAt: s.now()}
	token = newToken(key.ID)
	if _, err := s.keys.InsertOne(ctx, keyRecord{Key: key, Hash: hashToken(token)}); err != nil {
		return "", failure(err)
	}
	return token, nil
}

// ListKeys returns every key, revoked ones too, oldest first.
func (s *Store) ListKeys(ctx context.Context) ([]Key, error) { return s.findKeys(ctx, bson.M{}) }

// RevokeKey ends the key with this ID, or the only live key with this name.
func (s *Store) RevokeKey(ctx context.Context, idOrName string) error {
	keys, err := s.findKeys(ctx, bson.M{"$or": bson.A{bson.M{"_id": idOrName}, bson.M{"name": idOrName, "revoked_at": unrevoked}}})
	if i := slices.IndexFunc(keys, func(k Key) bool { return k.ID == idOrName }); i >= 0 {
		keys = keys[i : i+1]
	}
	switch {
	case err != nil:
		return err
	case len(keys) == 0:
		// The error does not quote what was typed, in case that was the secret token.
		return fault.New(fault.NotFound, "no live key has this ID or name")
	case len(keys) > 1:
		return fault.New(fault.Conflict, "%d keys have this name: give the ID of one", len(keys))
	}
	id := keys[0].ID
	return s.cache.revoke(ctx, id, func(ctx context.Context) error {
		_, err := s.keys.UpdateOne(ctx, bson.M{"_id": id, "revoked_at": unrevoked}, bson.M{"$set": bson.M{"revoked_at": s.now()}})
		return err
	})
}

func (s *Store) findKeys(ctx context.Context, filter bson.M) ([]Key, error) {
	keys, err := database.All[Key](ctx, s.keys, filter, options.Find().SetSort(bson.M{"created_at": 1}))
	if err != nil {
		return nil, failure(err)
	}
	for i := range keys {
		keys[i].CreatedAt, keys[i].RevokedAt = s.local(keys[i].CreatedAt), s.local(keys[i].RevokedAt)
	}
	return keys, nil
}
