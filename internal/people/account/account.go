// Package account knows who is calling: passengers and staff, who sign in with
// a password, and holders, such as windows and agencies, which have keys. It owns PREFIX_account, where
// passwords, sessions, reset tokens and keys are stored only as hashes.
//
// An account is one document, with its sessions and saved passengers inside,
// so every change to it is atomic and erasing it leaves nothing behind.
package account

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/kit/clock"
	"railpool/internal/kit/fault"
	"railpool/internal/store/database"
	"railpool/internal/store/journal"
)

// Settings are the operator's choices.
type Settings struct {
	SessionLifetime time.Duration `mapstructure:"session_lifetime"`
	StaffLifetime   time.Duration `mapstructure:"staff_session_lifetime"`
	ResetLifetime   time.Duration `mapstructure:"reset_lifetime"`
	// HashWorkers is how many passwords are hashed at once, each with a core
	// and 19 MiB. 0 means half the cores.
	HashWorkers int `mapstructure:"hash_workers"`
	// HashQueue is how many more may wait their turn.
	HashQueue int `mapstructure:"hash_queue"`
}

// DefaultSettings returns the settings used when none are given.
func DefaultSettings() Settings {
	return Settings{SessionLifetime: 7 * 24 * time.Hour, StaffLifetime: 12 * time.Hour, ResetLifetime: 30 * time.Minute, HashQueue: 128}
}

// Validate names the first setting that has a bad value.
func (s Settings) Validate() error {
	switch {
	case s.SessionLifetime <= 0:
		return fault.Field("session_lifetime", "must be positive")
	case s.StaffLifetime <= 0:
		return fault.Field("staff_session_lifetime", "must be positive")
	case s.ResetLifetime <= 0:
		return fault.Field("reset_lifetime", "must be positive")
	case s.HashWorkers < 0:
		return fault.Field("hash_workers", "must not be negative")
	case s.HashQueue < 0:
		return fault.Field("hash_queue", "must not be negative")
	}
	return nil
}

// Store holds the accounts and keys. It is safe for concurrent use, on any
// number of nodes, and needs no closing.
type Store struct {
	accounts, keys *mongo.Collection

	now      clock.Clock
	settings Settings
	hasher   *hasher
	guesses  *guesses
	cache    *cache
	journal  *journal.Journal
}

// Open prepares the database and returns its store.
func Open(ctx context.Context, client *mongo.Client, prefix string, now clock.Clock, settings Settings, j *journal.Journal) (*Store, error) {
	if err := settings.Validate(); err != nil {
		return nil, fault.Within("account", err)
	}
	if settings.HashWorkers == 0 {
		settings.HashWorkers = max(1, runtime.GOMAXPROCS(0)/2)
	}
	db := client.Database(prefix + "_account")
	s := &Store{
		accounts: db.Collection("accounts"),
		keys:     db.Collection("keys"),
		now:      now,
		settings: settings,
		hasher:   newHasher(settings.HashWorkers, settings.HashQueue),
		guesses:  newGuesses(),
		journal:  j,
		cache:    newCache(db.Collection("revocations")),
	}
	byLogin := mongo.IndexModel{Keys: bson.M{"login": 1}, Options: options.Index().SetUnique(true)}
	byEmail := mongo.IndexModel{Keys: bson.M{"email": 1}, Options: options.Index().SetCollation(anyCase)}
	err := errors.Join(
		database.Ensure(ctx, s.accounts, database.Layout{Indexes: []mongo.IndexModel{byLogin, byEmail}}),
		database.Ensure(ctx, s.keys, database.Layout{Indexes: []mongo.IndexModel{database.Index("name")}}),
		database.Ensure(ctx, s.cache.revocations, database.Layout{}),
	)
	if err != nil {
		return nil, err
	}
	return s, nil
}

// record is an account's document.
type record struct {
	ID         string           `bson:"_id"`
	Login      string           `bson:"login"` // the username, folded, and after staffPrefix for a member of staff
	Username   string           `bson:"username"`
	Password   passwordHash     `bson:"password"`
	Email      string           `bson:"email"`
	Language   string           `bson:"language"`
	CreatedAt  time.Time        `bson:"created_at"`
	Sessions   []grant          `bson:"sessions,omitempty"`
	Reset      *grant           `bson:"reset,omitempty"`
	Addresses  []string         `bson:"addresses,omitempty"` // of the last sign-ins
	Passengers []SavedPassenger `bson:"passengers,omitempty"`
	Suspended  bool             `bson:"suspended,omitempty"`
	Job        Role             `bson:"job,omitempty"` // of a member of staff
	TOTP       *secondFactor    `bson:"totp,omitempty"`
}

// caller returns who one of the account's sessions stands for. A member of staff who has named no post is their own holder.
func (r *record) caller(session grant) Caller {
	if r.Job == "" {
		return Caller{ID: r.ID, Role: Passenger, Name: r.Username}
	}
	return Caller{
		ID: cmp.Or(session.Post, r.ID), Role: posts[r.Job], Name: cmp.Or(session.PostName, r.Username),
		Staff: Member{ID: r.ID, Name: r.Username, Job: r.Job},
	}
}

// find returns a NotFound refusal when no account matches.
func (s *Store) find(ctx context.Context, filter bson.M) (*record, error) {
	var r record
	err := s.accounts.FindOne(ctx, filter).Decode(&r)
	if errors.Is(err, mongo.ErrNoDocuments) {
		return nil, fault.New(fault.NotFound, "there is no such account")
	}
	return &r, failure(err)
}

// update changes one account, and returns unmatched if the filter finds none.
func (s *Store) update(ctx context.Context, filter bson.M, change any, unmatched error) error {
	result, err := s.accounts.UpdateOne(ctx, filter, change)
	if err == nil && result.MatchedCount == 0 {
		return unmatched
	}
	return err
}

// failure turns an outage into a refusal that invites a retry. Refusals and nil pass through.
func failure(err error) error {
	if _, refusal := errors.AsType[*fault.Error](err); refusal || err == nil {
		return err
	}
	if database.Transient(err) {
		return unavailable("the database is unavailable")
	}
	return fmt.Errorf("accounts: %w", err)
}

func unavailable(message string) error {
	return &fault.Error{Code: fault.Unavailable, Message: message, RetryAfter: time.Second}
}
