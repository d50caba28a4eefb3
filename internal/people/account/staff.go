package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/kit/fault"
	"railpool/internal/store/database"
	"railpool/internal/store/journal"
)

// staffPrefix begins the login of a member of staff. No username has a space, so no passenger can take or try one.
const staffPrefix = "staff "

// Staff describes a member of staff. They are never deleted, because the journal names them.
type Staff struct {
	ID        string
	Name      string
	Job       Role
	TOTP      bool
	Suspended bool
	CreatedAt time.Time
}

func (s *Store) staffOf(r *record) Staff {
	return Staff{r.ID, r.Username, r.Job, r.TOTP.on(), r.Suspended, s.local(r.CreatedAt)}
}

// NewPassword makes one for a member of staff to start with.
func NewPassword() string { return strings.ToLower(rand.Text()[:16]) }

func checkJob(job Role) error {
	if !slices.Contains(Jobs(), job) {
		return fault.Field("role", "must be one of %v", Jobs())
	}
	return nil
}

// AddStaff makes the account of a member of staff.
func (s *Store) AddStaff(ctx context.Context, name string, job Role, password string) (_ Staff, err error) {
	r := record{ID: newID(staffKind), Login: staffPrefix + loginOf(name), Username: strings.TrimSpace(name), Job: job, CreatedAt: s.now()}
	if err := cmp.Or(checkUsername(r.Username), checkJob(job), checkPassword("password", password)); err != nil {
		return Staff{}, err
	}
	if r.Password, err = s.hasher.hash(ctx, password); err != nil {
		return Staff{}, err
	}
	added := journal.Entry{Action: journal.StaffAdded, Subject: r.ID, Detail: string(job) + " " + r.Username}
	err = s.journal.With(ctx, added, func(ctx context.Context) error { return s.insert(ctx, &r) })
	return s.staffOf(&r), failure(err)
}

// ListStaff returns all the staff, by name.
func (s *Store) ListStaff(ctx context.Context) (staff []Staff, err error) {
	all := bson.M{"login": bson.Regex{Pattern: "^" + staffPrefix}}
	err = database.Each(ctx, s.accounts, all, func(r *record) { staff = append(staff, s.staffOf(r)) }, options.Find().SetSort(bson.M{"login": 1}))
	return staff, failure(err)
}

// Member returns the member of staff with an ID or a name.
func (s *Store) Member(ctx context.Context, idOrName string) (Staff, error) {
	r, err := s.find(ctx, bson.M{"job": bson.M{"$exists": true}, "$or": bson.A{bson.M{"_id": idOrName}, bson.M{"login": staffPrefix + loginOf(idOrName)}}})
	if fault.Is(err, fault.NotFound) {
		return Staff{}, fault.New(fault.NotFound, "no member of staff has this ID or name")
	} else if err != nil {
		return Staff{}, err
	}
	return s.staffOf(r), nil
}

// StaffChange holds what an administrator changes. Its zero values leave things as they are.
type StaffChange struct {
	Job        Role
	Password   string
	Suspended  *bool
	RemoveTOTP bool
}

// ChangeStaff applies a change, and ends all the member's sessions. Nobody can change
// themselves in this way, so an administrator cannot lock the last one out by mistake.
func (s *Store) ChangeStaff(ctx context.Context, idOrName string, change StaffChange) (Staff, error) {
	member, err := s.Member(ctx, idOrName)
	if err != nil {
		return Staff{}, err
	} else if member.ID == journal.ActorOf(ctx).StaffID {
		return Staff{}, fault.New(fault.Conflict, "another administrator must change your own account").Because(fault.OwnAccount)
	}
	set, what, err := s.staffFields(ctx, change)
	if err != nil || len(set) == 0 {
		return member, err
	}
	set["sessions"] = bson.A{}
	err = s.cache.revoke(ctx, member.ID, func(ctx context.Context) error {
		if err := s.update(ctx, bson.M{"_id": member.ID}, bson.M{"$set": set}, nil); err != nil {
			return err
		}
		return s.journal.Write(ctx, journal.Entry{Action: journal.StaffChanged, Subject: member.ID, Detail: member.Name + ": " + strings.Join(what, ", ")})
	})
	if err != nil {
		return Staff{}, err
	}
	return s.Member(ctx, member.ID)
}

// staffFields returns the fields that a change sets, and words for the journal.
func (s *Store) staffFields(ctx context.Context, change StaffChange) (set bson.M, what []string, err error) {
	set = bson.M{}
	if change.Job != "" {
		set["job"], what, err = change.Job, append(what, string(change.Job)), checkJob(change.Job)
	}
	if change.Suspended != nil {
		set["suspended"], what = *change.Suspended, append(what, string(suspension(*change.Suspended)))
	}
	if change.RemoveTOTP {
		set["totp"], what = nil, append(what, "TOTP off")
	}
	if change.Password != "" {
		if err = cmp.Or(err, checkPassword("password", change.Password)); err == nil {
			set["password"], err = s.hasher.hash(ctx, change.Password)
		}
		what = append(what, "password")
	}
	return set, what, err
}

// Credentials are what a member of staff signs in with.
type Credentials struct {
	Username string
	Password string
	Code     string // from their authenticator, if they have one
	Post     string // the ID or name of the window or conductor's device whose till they work; "" for a till of their own
}

// SignInStaff starts the session of a member of staff, for the client at an IP address.
func (s *Store) SignInStaff(ctx context.Context, c Credentials, address string) (Session, error) {
	r, err := s.recognise(ctx, staffPrefix+loginOf(c.Username), c.Password, address)
	if err != nil {
		return Session{}, err
	}
	token, session := s.issue(r.ID, s.settings.StaffLifetime)
	if c.Post != "" {
		post, err := s.Holder(ctx, c.Post, posts[r.Job])
		if fault.Is(err, fault.NotFound) || !post.RevokedAt.IsZero() {
			return Session{}, fault.Field("post", "no %s with a live key has this ID or name", posts[r.Job]).Because(fault.NoSuchPost)
		} else if err != nil {
			return Session{}, err
		}
		session.Post, session.PostName = post.ID, post.Name
	}
	filter, change := r.unchanged(), bson.M{"$push": r.adding(session, address)}
	if r.TOTP.on() {
		step, err := s.checkCode(r, r.TOTP.Secret, c.Code, fault.Unauthenticated)
		if err != nil {
			return Session{}, err
		}
		filter["totp.used"], change["$set"] = bson.M{"$lt": step}, bson.M{"totp.used": step}
	}
	caller := r.caller(session)
	err = s.journal.With(journal.As(ctx, caller.Actor()), journal.Entry{Action: journal.SignedIn}, func(ctx context.Context) error {
		return s.update(ctx, filter, change, errWrongSignIn)
	})
	if err != nil {
		return Session{}, failure(err)
	}
	return Session{Token: token, ExpiresAt: session.ExpiresAt, Caller: caller}, nil
}
