package account

import (
	"context"
	"strings"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/kit/fault"
	"railpool/internal/store/database"
	"railpool/internal/store/journal"
)

// Customer is a passenger's account as the service desk sees it.
type Customer struct {
	ID        string
	Username  string
	Suspended bool
}

// Customers returns the passengers' accounts that have a username, or else an email address.
func (s *Store) Customers(ctx context.Context, username, email string) (found []Customer, err error) {
	filter, find := bson.M{"login": loginOf(username)}, options.Find().SetLimit(maxSharing)
	if username == "" {
		filter = bson.M{"email": email}
		find.SetCollation(anyCase)
	}
	err = database.Each(ctx, s.accounts, filter, func(r *record) { found = append(found, Customer{r.ID, r.Username, r.Suspended}) }, find)
	return found, failure(err)
}

// Customer returns the passenger's account with an ID. found is false for any other caller's.
func (s *Store) Customer(ctx context.Context, id string) (_ Customer, found bool, _ error) {
	if !strings.HasPrefix(id, accountKind) {
		return Customer{}, false, nil
	}
	r, err := s.find(ctx, bson.M{"_id": id})
	if fault.Is(err, fault.NotFound) {
		return Customer{}, false, nil
	} else if err != nil {
		return Customer{}, false, err
	}
	return Customer{r.ID, r.Username, r.Suspended}, true, nil
}

func suspension(suspended bool) journal.Action {
	if suspended {
		return journal.Suspended
	}
	return journal.Reinstated
}

// Suspend ends a passenger's sessions and stops them signing in, or lets them again. Their tickets stay good.
func (s *Store) Suspend(ctx context.Context, id string, suspended bool, reason string) error {
	reason, err := journal.Reason(reason, suspended)
	if err != nil {
		return err
	}
	set := bson.M{"suspended": suspended}
	if suspended {
		set["sessions"] = bson.A{}
	}
	return s.cache.revoke(ctx, id, func(ctx context.Context) error {
		missing := fault.New(fault.NotFound, "there is no such account")
		if err := s.update(ctx, bson.M{"_id": id, "job": nil}, bson.M{"$set": set}, missing); err != nil {
			return err
		}
		return s.journal.Write(ctx, journal.Entry{Action: suspension(suspended), Subject: id, Reason: reason})
	})
}
