package account

import (
	"context"
	"strings"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/kit/fault"
	"railpool/internal/store/database"
	"railpool/internal/store/journal"
)

// resetInterval is the least time between two reset messages to one account.
const resetInterval = 5 * time.Minute

// Confirm checks a signed-in passenger's password before a step that cannot be undone.
func (s *Store) Confirm(ctx context.Context, id, password string) error {
	_, err := s.confirm(ctx, id, password)
	return err
}

func (s *Store) confirm(ctx context.Context, id, password string) (*record, error) {
	account, err := s.find(ctx, bson.M{"_id": id})
	if err != nil {
		return nil, err
	}
	// These tries are counted by account, apart from sign-ins, so a stranger's wrong guesses cannot use them up.
	return account, s.tryPassword(ctx, account, password, id, true, wrongPassword())
}

func wrongPassword() error {
	return &fault.Error{Code: fault.Forbidden, Field: "password", Reason: fault.WrongPassword, Message: "is not the current password"}
}

// ChangePassword replaces the password of the token's account and ends its other sessions.
func (s *Store) ChangePassword(ctx context.Context, token, password, newPassword string) error {
	id, err := s.sessionHolder(ctx, token)
	if err != nil {
		return err
	}
	if err := checkPassword("new_password", newPassword); err != nil {
		return err
	}
	account, err := s.confirm(ctx, id, password)
	if err != nil {
		return err
	}
	return s.setPassword(ctx, id, account.unchanged(), newPassword, hashToken(token), wrongPassword())
}

// Reset is a message to send: whoever has its token can set a new password, once.
type Reset struct {
	Account   string
	Username  string
	Email     string
	Language  string
	Token     string
	ExpiresAt time.Time
}

// StartReset issues a reset token in place of any earlier one. ok is false if
// there is nothing to send: no such account, no email address, or a token issued
// in the last five minutes. Answer the client alike in every case.
func (s *Store) StartReset(ctx context.Context, username string) (reset Reset, ok bool, err error) {
	account, err := s.find(ctx, bson.M{"login": loginOf(username), "email": bson.M{"$ne": ""}})
	if fault.Is(err, fault.NotFound) {
		return Reset{}, false, nil
	} else if err != nil {
		return Reset{}, false, err
	}
	token, issued := s.issue(account.ID, s.settings.ResetLifetime)
	due := bson.M{
		"_id":             account.ID,
		"email":           account.Email,
		"reset.issued_at": bson.M{"$not": bson.M{"$gt": issued.IssuedAt.Add(-resetInterval)}},
	}
	result, err := s.accounts.UpdateOne(ctx, due, bson.M{"$set": bson.M{"reset": issued}})
	if err != nil || result.MatchedCount == 0 {
		return Reset{}, false, failure(err)
	}
	return Reset{Account: account.ID, Username: account.Username, Email: account.Email, Language: account.Language, Token: token, ExpiresAt: issued.ExpiresAt}, true, nil
}

// maxSharing is the most accounts for which one request by email address sends a link.
const maxSharing = 10

var anyCase = &options.Collation{Locale: "en", Strength: 2}

// Usernames returns those of the accounts that have an email address, in any letter case.
func (s *Store) Usernames(ctx context.Context, email string) (names []string, err error) {
	if email = strings.TrimSpace(email); email == "" {
		return nil, nil
	}
	found, err := database.All[record](ctx, s.accounts, bson.M{"email": email}, options.Find().SetCollation(anyCase).SetLimit(maxSharing))
	for i := range found {
		names = append(names, found[i].Username)
	}
	return names, failure(err)
}

// FinishReset spends a reset token on a new password and ends every session.
func (s *Store) FinishReset(ctx context.Context, token, newPassword string) error {
	if err := checkPassword("password", newPassword); err != nil {
		return err
	}
	id, spent := holderOf(token), fault.Field("token", "is wrong, used or expired; ask for a new one").Because(fault.LinkSpent)
	live := bson.M{"_id": id, "reset.hash": hashToken(token), "reset.expires_at": bson.M{"$gt": s.now()}}
	if _, err := s.find(ctx, live); fault.Is(err, fault.NotFound) {
		return spent
	} else if err != nil {
		return err
	}
	return s.setPassword(ctx, id, live, newPassword, nil, spent)
}

// voidReset spends a reset token but keeps its time, which spaces out the messages.
var voidReset = bson.M{"reset.hash": ""}

// setPassword also ends every session but the one with the hash to keep.
func (s *Store) setPassword(ctx context.Context, id string, filter bson.M, password string, keep []byte, unmatched error) error {
	hash, err := s.hasher.hash(ctx, password)
	if err != nil {
		return err
	}
	change := bson.M{
		"$set":   bson.M{"password": hash},
		"$unset": voidReset,
		"$pull":  bson.M{"sessions": bson.M{"hash": bson.M{"$ne": keep}}},
	}
	return s.cache.revoke(ctx, id, func(ctx context.Context) error {
		if err := s.update(ctx, filter, change, unmatched); err != nil || !strings.HasPrefix(id, staffKind) {
			return err
		}
		return s.journal.Write(ctx, journal.Entry{Action: journal.StaffChanged, Subject: id, Detail: "password"})
	})
}
