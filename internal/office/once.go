package office

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/bytedance/sonic"
	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/internal/kit/digest"
	"railpool/internal/kit/fault"
	"railpool/internal/people/account"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
)

const profileTimeout = 5 * time.Second

var errMismatch = fault.New(fault.IdempotencyMismatch, "this Idempotency-Key was used for a different request")

// Fingerprint returns a keyed hash of a request's content, which can hold ID numbers.
func (o *Office) Fingerprint(content ...any) string {
	text, _ := sonic.MarshalString(content) // plain structs and strings always encode
	return o.key.Sum(16, text)
}

// orderID returns the ID of the order that a request makes.
func (o *Office) orderID(r Request) ticket.OrderID {
	if r.Key == "" {
		r.Key = rand.Text()
	}
	return ticket.OrderID(o.key.Sum(ticket.OrderIDLength, "order", r.ID, r.Key))
}

// Place runs a job that makes an order, unless the request's key already has
// made one. That comes first, so a retry gets its order however things stand now.
func (o *Office) Place(ctx context.Context, r Request, slot int, people []identity.Person, load func(*Batch), build func(*Batch, *Visitor, *orderpool.Order) error) (*orderpool.Order, error) {
	blank := orderpool.Order{ID: o.orderID(r), Status: orderpool.Unpaid, Owner: r.ID, Channel: Channel(r.Role), Agency: Agency(r.Caller), Request: o.key.Sum(16, r.Content)}
	v := o.visitor(r, blank.Request, people)
	if r.Role == account.Passenger || r.Role == account.Agency {
		blank.Buyer = r.ID
	}
	if r.Role == account.Passenger && o.parts.Notices.Enabled() {
		reading, cancel := context.WithTimeout(ctx, profileTimeout)
		defer cancel()
		profile, err := o.parts.Accounts.Profile(reading, r.ID)
		if fault.Is(err, fault.NotFound) {
			return nil, fault.New(fault.Unauthenticated, "the account has been erased")
		} else if err != nil {
			return nil, err
		}
		blank.Contact = orderpool.Contact{Email: profile.Email, Language: profile.Language}
	}
	try := func(ctx context.Context) (*orderpool.Order, error) {
		return Do(ctx, o, slot, func(b *Batch) {
			b.Orders.Want(blank.ID)
			b.Orders.WantBuyer(blank.Buyer)
			b.Orders.WantAgency(blank.Agency)
			v.load(b)
			load(b)
		}, func(b *Batch) (*orderpool.Order, error) {
			if earlier := b.Orders.Order(blank.ID); earlier != nil {
				if earlier.Request != blank.Request {
					refusal := *errMismatch
					refusal.Order = string(earlier.ID)
					return nil, &refusal
				}
				return earlier, nil
			}
			order := blank
			order.Created = b.instant
			return &order, build(b, &v, &order)
		})
	}
	// Where many honest people share an address, their payments soon make room for the next.
	job := func(ctx context.Context) (*orderpool.Order, error) {
		for began := time.Now(); ; time.Sleep(crowdPause) {
			if order, err := try(ctx); !errors.Is(err, errCrowdMoving) || time.Since(began) > crowdRetry {
				return order, err
			}
		}
	}
	if r.Key == "" {
		return job(ctx)
	}
	// A repeat joins a request that is still queued, even if its first sender has hung up. The pipeline bounds the wait.
	order, err, _ := o.placing.Do(string(blank.ID)+blank.Request, func() (any, error) { return job(context.WithoutCancel(ctx)) })
	return order.(*orderpool.Order), err
}

// Once runs any other job under a key: a repeat gets the first answer. content
// starts with the operation's name, as each operation has keys of its own.
func Once[R any](ctx context.Context, o *Office, r Request, content []any, slot int, load func(*Batch), decide func(*Batch) (R, error)) (R, error) {
	if r.Key == "" {
		return Do(ctx, o, slot, load, decide)
	}
	key, request := answerID(o.key, r, content[0].(string)), o.Fingerprint(content...)
	return Do(ctx, o, slot, func(b *Batch) {
		b.Orders.WantAnswer(key)
		load(b)
	}, func(b *Batch) (answer R, err error) {
		switch first := b.Orders.Answer(key); {
		case first == nil:
			if answer, err = decide(b); err == nil {
				b.Orders.Remember(key, request, answer)
			}
			return answer, err
		case first.Request != request:
			return answer, errMismatch
		default:
			err = bson.Unmarshal(first.Body, &answer)
			return answer, err
		}
	})
}

func answerID(key *digest.Key, r Request, operation string) string {
	return key.Sum(20, operation, r.ID, r.Key)
}

// Repeats reports whether a request's key has already been used for an operation that Once runs.
func (b *Batch) Repeats(r Request, operation string) bool {
	return r.Key != "" && b.Orders.Answer(answerID(b.parts.Travellers.Key(), r, operation)) != nil
}
