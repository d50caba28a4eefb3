// Package sandbox is a gateway that moves no money: whoever opens its page can
// pay with a click. Its books are in MongoDB, so that it behaves like a real
// gateway across restarts and nodes.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"strings"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/kit/clock"
	"railpool/internal/kit/fault"
	"railpool/internal/outside/payment"
	"railpool/internal/rail/money"
	"railpool/internal/store/database"
)

// Settings are the keys under payment.sandbox.
type Settings struct {
	Enabled bool `mapstructure:"enabled"`
}

// Gateway is the sandbox.
type Gateway struct {
	payment.Irreversible
	charges   *mongo.Collection
	publicURL string
	now       clock.Clock // dates the statement
}

// record is a charge's document.
type record struct {
	ID        string        `bson:"_id"`
	State     payment.State `bson:"state"`
	Amount    money.Amount  `bson:"amount"`
	Currency  string        `bson:"currency"`
	Subject   string        `bson:"subject"`
	Expires   time.Time     `bson:"expires"`
	ReturnURL string        `bson:"return_url"`
	Paid      time.Time     `bson:"paid,omitempty"`
	Refunds   []refund      `bson:"refunds,omitempty"`
}

func (r record) outcome() payment.Outcome {
	o := payment.Outcome{ID: r.ID, Reference: r.ID, State: r.State}
	switch {
	case r.State == payment.Paid:
		o.Amount, o.Currency = r.Amount, r.Currency
	case !time.Now().Before(r.Expires):
		o.State = payment.Closed
	}
	return o
}

// Open returns the sandbox in the database PREFIX_sandbox. Its page is at publicURL/sandbox/pay/ID.
func Open(ctx context.Context, client *mongo.Client, prefix, publicURL string, now clock.Clock) (*Gateway, error) {
	charges := client.Database(prefix + "_sandbox").Collection("charges")
	err := database.Ensure(ctx, charges, database.Layout{Indexes: []mongo.IndexModel{
		{Keys: bson.M{"paid": 1}, Options: options.Index().SetSparse(true)},
		{Keys: bson.M{"refunds.at": 1}, Options: options.Index().SetSparse(true)},
	}})
	if err != nil {
		return nil, err
	}
	return &Gateway{charges: charges, publicURL: strings.TrimRight(publicURL, "/"), now: now}, nil
}

// Page implements payment.Gateway. One page suits every device.
func (*Gateway) Page(payment.Payer) string { return "" }

// Rate implements payment.Gateway. The sandbox has no limit.
func (*Gateway) Rate() float64 { return math.Inf(1) }

// Start records a charge and returns its page.
func (g *Gateway) Start(ctx context.Context, c payment.Charge) (payment.Started, error) {
	_, err := g.charges.InsertOne(ctx, record{
		ID: c.ID, State: payment.Pending, Amount: c.Amount, Currency: c.Currency,
		Subject: c.Subject, Expires: c.Expires, ReturnURL: c.ReturnURL,
	})
	if err != nil && !mongo.IsDuplicateKeyError(err) {
		return payment.Started{}, fmt.Errorf("start a sandbox payment: %w", err)
	}
	return payment.Started{URL: g.publicURL + "/sandbox/pay/" + url.PathEscape(c.ID), Reference: c.ID}, nil
}

// Charge returns what the page shows. An unknown ID is a not_found fault.
func (g *Gateway) Charge(ctx context.Context, id string) (payment.Charge, payment.State, error) {
	r, err := decode(g.charges.FindOne(ctx, bson.M{"_id": id}))
	if err != nil {
		return payment.Charge{}, "", err
	}
	return payment.Charge{
		ID: r.ID, Amount: r.Amount, Currency: r.Currency, Subject: r.Subject, Expires: r.Expires, ReturnURL: r.ReturnURL,
	}, r.outcome().State, nil
}

// Pay pays a charge and returns its final state: Closed if it was too late to pay.
// An unknown ID is a not_found fault.
func (g *Gateway) Pay(ctx context.Context, id string) (payment.Outcome, error) {
	return g.end(ctx, id, bson.M{"_id": id, "state": payment.Pending, "expires": bson.M{"$gt": time.Now()}},
		bson.M{"state": payment.Paid, "paid": g.now()})
}

// Query implements payment.Gateway.
func (g *Gateway) Query(ctx context.Context, id, _ string) (payment.Outcome, error) {
	r, err := decode(g.charges.FindOne(ctx, bson.M{"_id": id}))
	if fault.Is(err, fault.NotFound) {
		return payment.Outcome{ID: id, State: payment.Pending}, nil
	}
	return r.outcome(), err
}

// Close implements payment.Gateway.
func (g *Gateway) Close(ctx context.Context, id, _ string) (payment.Outcome, error) {
	o, err := g.end(ctx, id, bson.M{"_id": id, "state": payment.Pending}, bson.M{"state": payment.Closed})
	if fault.Is(err, fault.NotFound) {
		return payment.Outcome{ID: id, State: payment.Closed}, nil
	}
	return o, err
}

// end moves a charge to a final state if it still matches open, and returns the state it is left in.
func (g *Gateway) end(ctx context.Context, id string, open, set bson.M) (payment.Outcome, error) {
	r, err := decode(g.charges.FindOneAndUpdate(ctx, open, bson.M{"$set": set}, options.FindOneAndUpdate().SetReturnDocument(options.After)))
	if fault.Is(err, fault.NotFound) {
		r, err = decode(g.charges.FindOne(ctx, bson.M{"_id": id}))
	}
	if err != nil {
		return payment.Outcome{}, err
	}
	return r.outcome(), nil
}

// Verify refuses everything: the sandbox's page reports payments from inside the program.
func (*Gateway) Verify(context.Context, http.Header, []byte) (payment.Outcome, error) {
	return payment.Outcome{}, errors.New("the sandbox takes no callbacks")
}

// Acknowledgement implements payment.Gateway.
func (*Gateway) Acknowledgement() string { return "" }

func decode(found *mongo.SingleResult) (record, error) {
	var r record
	switch err := found.Decode(&r); {
	case errors.Is(err, mongo.ErrNoDocuments):
		return r, fault.New(fault.NotFound, "no such payment")
	case err != nil:
		return r, fmt.Errorf("read a sandbox payment: %w", err)
	}
	return r, nil
}
