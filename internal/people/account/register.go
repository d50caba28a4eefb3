package account

import (
	"cmp"
	"context"
	"net/mail"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.mongodb.org/mongo-driver/v2/mongo"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"railpool/internal/kit/fault"
)

const (
	minPasswordLength = 8
	maxPasswordBytes  = 256
	maxEmailBytes     = 254
)

var usernameForm = regexp.MustCompile(`^[\pL\pM\pN._@+-]{1,64}$`)

// Registration is what a new account starts with.
type Registration struct {
	Username string
	Password string
	Email    string // optional; without one the password cannot be reset
	Language string // "zh", "en", or "" for the railway's
}

// Register creates an account. Usernames that differ only in case or in the
// width of their characters are the same username.
func (s *Store) Register(ctx context.Context, r Registration) (Caller, error) {
	account := record{
		ID:        newID(accountKind),
		Login:     loginOf(r.Username),
		Username:  strings.TrimSpace(r.Username),
		Email:     strings.TrimSpace(r.Email),
		Language:  r.Language,
		CreatedAt: s.now(),
	}
	err := cmp.Or(checkUsername(account.Username), checkPassword("password", r.Password),
		checkEmail(account.Email), checkLanguage(account.Language))
	if err != nil {
		return Caller{}, err
	}
	if account.Password, err = s.hasher.hash(ctx, r.Password); err != nil {
		return Caller{}, err
	}
	if err := s.insert(ctx, &account); err != nil {
		return Caller{}, failure(err)
	}
	return account.caller(grant{}), nil
}

func (s *Store) insert(ctx context.Context, account *record) error {
	_, err := s.accounts.InsertOne(ctx, account)
	if mongo.IsDuplicateKeyError(err) {
		return &fault.Error{Code: fault.UsernameTaken, Field: "username", Message: "this username is taken"}
	}
	return err
}

// Login returns the form in which the spellings of a passenger's username are equal.
func (c Caller) Login() string { return loginOf(c.Name) }

// loginOf folds a username. Text that is no username gives "", which no account has.
func loginOf(username string) string {
	if username = strings.TrimSpace(username); checkUsername(username) != nil {
		return ""
	}
	return cases.Fold().String(norm.NFKC.String(username))
}

func checkUsername(username string) error {
	if !usernameForm.MatchString(username) {
		return fault.Field("username", "must be 1 to 64 letters, digits or . _ @ + -").Because(fault.BadUsername)
	}
	return nil
}

func checkPassword(field, password string) error {
	if len(password) > maxPasswordBytes || utf8.RuneCountInString(password) < minPasswordLength {
		return fault.Field(field, "must have at least %d characters and at most %d bytes", minPasswordLength, maxPasswordBytes).Because(fault.ShortPassword, "least", minPasswordLength)
	}
	return nil
}

func checkEmail(email string) error {
	if email == "" {
		return nil
	}
	if len(email) <= maxEmailBytes {
		if parsed, err := mail.ParseAddress(email); err == nil && parsed.Address == email {
			return nil
		}
	}
	return fault.Field("email", "must be one address, such as name@example.com")
}

func checkLanguage(language string) error {
	if language != "" && language != "zh" && language != "en" {
		return fault.Field("language", "must be zh or en")
	}
	return nil
}
