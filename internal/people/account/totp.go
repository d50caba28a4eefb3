package account

import (
	"cmp"
	"context"
	"strings"

	"github.com/pquerna/otp/hotp"
	"github.com/pquerna/otp/totp"
	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/internal/kit/fault"
	"railpool/internal/store/journal"
)

// totpStep is how many seconds one code lasts, as every authenticator assumes.
const totpStep = 30

// secondFactor is the authenticator of a member of staff.
type secondFactor struct {
	Secret  string `bson:"secret,omitempty"`
	Pending string `bson:"pending,omitempty"` // takes Secret's place once one of its codes has been typed
	Used    int64  `bson:"used"`              // the step of the last code, since each works once
}

func (f *secondFactor) on() bool { return f != nil && f.Secret != "" }

// checkCode returns the step of a code that is good now, or was or will be within one step.
func (s *Store) checkCode(r *record, secret, code string, refusal fault.Code) (step int64, err error) {
	if code = strings.ReplaceAll(code, " ", ""); code == "" {
		return 0, &fault.Error{Code: refusal, Field: "code", Reason: fault.CodeNeeded, Message: "give the code from your authenticator"}
	}
	// The tries count by account alone, since whoever gets this far has the password.
	refund, err := s.guesses.take(r.Login, "code", true)
	if err != nil {
		return 0, err
	}
	now := s.now().Unix() / totpStep
	for step := max(now-1, r.TOTP.Used+1); step <= now+1; step++ {
		if hotp.Validate(code, uint64(step), secret) {
			refund()
			return step, nil
		}
	}
	return 0, &fault.Error{Code: refusal, Field: "code", Reason: fault.WrongCode, Message: "is wrong, or has been used"}
}

// StartTOTP makes a secret for an authenticator, and returns it as text and as a link for a QR code. FinishTOTP puts it to use.
func (s *Store) StartTOTP(ctx context.Context, id, password string) (secret, link string, err error) {
	r, err := s.confirm(ctx, id, password)
	if err != nil {
		return "", "", err
	}
	key, err := totp.Generate(totp.GenerateOpts{Issuer: "railpool", AccountName: r.Username})
	if err != nil {
		return "", "", err
	}
	next := *cmp.Or(r.TOTP, &secondFactor{})
	next.Pending = key.Secret()
	return key.Secret(), key.URL(), failure(s.update(ctx, r.unchanged(), bson.M{"$set": bson.M{"totp": next}}, wrongPassword()))
}

// FinishTOTP has sign-in ask for the new authenticator's code from now on, if it has given a right one.
func (s *Store) FinishTOTP(ctx context.Context, id, code string) error {
	r, err := s.find(ctx, bson.M{"_id": id})
	if err != nil {
		return err
	} else if r.TOTP == nil || r.TOTP.Pending == "" {
		return fault.New(fault.Conflict, "no authenticator is being set up")
	}
	step, err := s.checkCode(r, r.TOTP.Pending, code, fault.Invalid)
	if err != nil {
		return err
	}
	return s.setTOTP(ctx, r, &secondFactor{Secret: r.TOTP.Pending, Used: step}, "TOTP on")
}

// RemoveTOTP has sign-in ask for the password alone.
func (s *Store) RemoveTOTP(ctx context.Context, id, password string) error {
	r, err := s.confirm(ctx, id, password)
	if err != nil {
		return err
	}
	return s.setTOTP(ctx, r, nil, "TOTP off")
}

func (s *Store) setTOTP(ctx context.Context, r *record, to *secondFactor, what string) error {
	return failure(s.journal.With(ctx, journal.Entry{Action: journal.StaffChanged, Subject: r.ID, Detail: what}, func(ctx context.Context) error {
		return s.update(ctx, r.unchanged(), bson.M{"$set": bson.M{"totp": to}}, wrongPassword())
	}))
}
