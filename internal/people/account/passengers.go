package account

import (
	"context"
	"fmt"
	"slices"

	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/internal/kit/fault"
	"railpool/internal/rail/identity"
)

const (
	maxPassengers     = 30
	maxPassengerBytes = 1024
)

// SavedPassenger is someone an account often buys for. The caller validates
// and normalises the identity.
type SavedPassenger struct {
	ID        string `bson:"id"` // opaque, and so safe in a URL
	Name      string `bson:"name"`
	IDType    string `bson:"id_type"`
	IDNumber  string `bson:"id_number"`
	Phone     string `bson:"phone,omitempty"`
	Email     string `bson:"email,omitempty"`
	Fare      string `bson:"fare,omitempty"`
	Country   string `bson:"country,omitempty"`
	BirthDate string `bson:"birth_date,omitempty"`
}

// Passengers lists an account's saved passengers, oldest first.
func (s *Store) Passengers(ctx context.Context, id string) ([]SavedPassenger, error) {
	data, err := s.Export(ctx, id)
	return data.Passengers, err
}

// AddPassenger saves a passenger under a new ID. An account holds at most 30,
// and each identity document once.
func (s *Store) AddPassenger(ctx context.Context, id string, p SavedPassenger) (SavedPassenger, error) {
	p.ID = newID(passengerKind)
	hasRoom := bson.M{"_id": id, fmt.Sprintf("passengers.%d", maxPassengers-1): bson.M{"$exists": false}}
	full := fault.New(fault.LimitReached, "an account can save at most %d passengers", maxPassengers).Because(fault.TooManySaved, "most", maxPassengers)
	return p, s.savePassenger(ctx, id, p, hasRoom, bson.M{"$push": bson.M{"passengers": p}}, full)
}

// UpdatePassenger replaces the saved passenger that has p's ID.
func (s *Store) UpdatePassenger(ctx context.Context, id string, p SavedPassenger) error {
	replace := bson.A{bson.M{"$set": bson.M{"passengers": bson.M{"$map": bson.M{
		"input": "$passengers",
		"in": bson.M{"$cond": bson.A{
			bson.M{"$eq": bson.A{"$$this.id", bson.M{"$literal": p.ID}}}, bson.M{"$literal": p}, "$$this",
		}},
	}}}}}
	return s.savePassenger(ctx, id, p, bson.M{"_id": id, "passengers.id": p.ID}, replace, noSuchPassenger())
}

// RemovePassenger deletes a saved passenger.
func (s *Store) RemovePassenger(ctx context.Context, id, passengerID string) error {
	remove := bson.M{"$pull": bson.M{"passengers": bson.M{"id": passengerID}}}
	return failure(s.update(ctx, bson.M{"_id": id, "passengers.id": passengerID}, remove, noSuchPassenger()))
}

func (s *Store) savePassenger(ctx context.Context, id string, p SavedPassenger, filter bson.M, change any, unmatched error) error {
	if len(p.Name)+len(p.IDType)+len(p.IDNumber)+len(p.Phone)+len(p.Email)+len(p.Fare) > maxPassengerBytes {
		return fault.New(fault.TooLarge, "a passenger's details can take at most %d bytes", maxPassengerBytes)
	}
	twin := bson.M{"id": bson.M{"$ne": p.ID}, "id_type": p.IDType, "id_number": p.IDNumber}
	if p.Country != "" {
		twin["country"] = bson.M{"$in": bson.A{p.Country, nil}}
	}
	filter["passengers"] = bson.M{"$not": bson.M{"$elemMatch": twin}}
	result, err := s.accounts.UpdateOne(ctx, filter, change)
	if err != nil || result.MatchedCount > 0 {
		return failure(err)
	}
	saved, err := s.Passengers(ctx, id)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(saved, func(q SavedPassenger) bool {
		return q.ID != p.ID && q.IDType == p.IDType && q.IDNumber == p.IDNumber && !identity.Apart(p.Country, q.Country)
	}) {
		return &fault.Error{Code: fault.Conflict, Field: "id_number", Reason: fault.AlreadySaved, Message: "this passenger is already saved"}
	}
	return unmatched
}

func noSuchPassenger() error { return fault.New(fault.NotFound, "there is no such saved passenger") }
