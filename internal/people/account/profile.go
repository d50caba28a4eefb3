package account

import (
	"context"
	"strings"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
)

// Profile is what an account says of its owner.
type Profile struct {
	ID        string
	Username  string
	Email     string
	Language  string
	CreatedAt time.Time
}

func (s *Store) profileOf(r *record) Profile {
	return Profile{ID: r.ID, Username: r.Username, Email: r.Email, Language: r.Language, CreatedAt: s.local(r.CreatedAt)}
}

// local puts a stored time, which is in UTC, in the clock's zone.
func (s *Store) local(t time.Time) time.Time { return t.In(s.now().Location()) }

// Profile returns an account's profile.
func (s *Store) Profile(ctx context.Context, id string) (Profile, error) {
	account, err := s.find(ctx, bson.M{"_id": id})
	if err != nil {
		return Profile{}, err
	}
	return s.profileOf(account), nil
}

// ProfileChange holds the fields to change; nil leaves one as it is.
type ProfileChange struct {
	Email    *string // "" removes it
	Language *string
	// Password is needed to change the email address, which can reset it.
	Password string
}

// UpdateProfile applies a change and returns the new profile.
func (s *Store) UpdateProfile(ctx context.Context, id string, change ProfileChange) (Profile, error) {
	account, err := s.find(ctx, bson.M{"_id": id})
	if err != nil {
		return Profile{}, err
	}
	set := bson.M{}
	update := bson.M{"$set": set}
	if change.Language != nil {
		if err := checkLanguage(*change.Language); err != nil {
			return Profile{}, err
		}
		set["language"] = *change.Language
	}
	filter := bson.M{"_id": id}
	if change.Email != nil && strings.TrimSpace(*change.Email) != account.Email {
		email := strings.TrimSpace(*change.Email)
		if err := checkEmail(email); err != nil {
			return Profile{}, err
		}
		if account, err = s.confirm(ctx, id, change.Password); err != nil {
			return Profile{}, err
		}
		filter, set["email"], update["$unset"] = account.unchanged(), email, voidReset
	}
	if err := s.update(ctx, filter, update, wrongPassword()); err != nil {
		return Profile{}, failure(err)
	}
	return s.Profile(ctx, id)
}

// PersonalData is all that an account holds, apart from hashes.
type PersonalData struct {
	Profile    Profile
	Passengers []SavedPassenger
	SignIns    []time.Time // of the sessions still stored
	Addresses  []string    // of the last sign-ins
}

// Export returns an account's own data. Its orders are the order pool's.
func (s *Store) Export(ctx context.Context, id string) (PersonalData, error) {
	account, err := s.find(ctx, bson.M{"_id": id})
	if err != nil {
		return PersonalData{}, err
	}
	data := PersonalData{
		Profile:    s.profileOf(account),
		Passengers: append([]SavedPassenger{}, account.Passengers...),
		SignIns:    make([]time.Time, len(account.Sessions)),
		Addresses:  append([]string{}, account.Addresses...),
	}
	for i, session := range account.Sessions {
		data.SignIns[i] = s.local(session.IssuedAt)
	}
	return data, nil
}

// Erase deletes an account with its sessions and saved passengers. Its
// username is free again; its ID is never reused. Erasing twice is harmless.
func (s *Store) Erase(ctx context.Context, id string) error {
	return s.cache.revoke(ctx, id, func(ctx context.Context) error {
		_, err := s.accounts.DeleteOne(ctx, bson.M{"_id": id})
		return err
	})
}
