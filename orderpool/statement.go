package orderpool

import (
	"context"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/rail/money"
	"railpool/internal/rail/rules"
	"railpool/internal/store/database"
)

// Accounts returns those of some agencies' accounts that exist, as they stand.
func (p *Pool) Accounts(ctx context.Context, ids ...string) (accounts map[string]*Agency, err error) {
	err = p.inSnapshot(ctx, func(ctx context.Context) error {
		accounts, err = p.accounts(ctx, ids)
		return err
	})
	return accounts, err
}

func (p *Pool) inSnapshot(ctx context.Context, read func(context.Context) error) error {
	return database.Transact(ctx, p.db.Client(), read)
}

func (p *Pool) accounts(ctx context.Context, ids []string) (map[string]*Agency, error) {
	accounts, among := map[string]*Agency{}, bson.M{"$in": append(ids, "")}
	if err := database.Each(ctx, p.agencies.Live, bson.M{"_id": among}, func(a *Agency) { accounts[a.ID] = a }); err != nil {
		return nil, err
	}
	return accounts, database.Each(ctx, p.credits, bson.M{"agency": among}, func(c *credit) {
		accounts[c.Agency].Funds = accounts[c.Agency].Plus(c.Funds)
	})
}

// KindSums is the total of an agency's entries of each kind.
type KindSums map[EntryKind]money.Amount

// Funds returns what the entries do to the agency's funds.
func (s KindSums) Funds() (funds Funds) {
	for kind, amount := range s {
		funds = funds.Plus(kind.Moves(amount))
	}
	return funds
}

// sumsOf sums an agency's entries in [from, until). A zero until sets no end.
func (p *Pool) sumsOf(ctx context.Context, id string, from, until time.Time) (KindSums, error) {
	at := bson.M{"$gte": from}
	if !until.IsZero() {
		at["$lt"] = until
	}
	found, err := sum(ctx, p.ledger, bson.M{"agency": id, "at": at}, time.Time{}, 1)
	sums := KindSums{}
	for _, t := range found {
		sums[t.Kind] += t.Amount
	}
	return sums, err
}

// Statement is an agency's account over a time.
type Statement struct {
	Opening, Closing Funds
	Sums             KindSums
}

// Statement works back from the present, so a recent one costs the same however old the account is.
func (p *Pool) Statement(ctx context.Context, id string, from, until time.Time) (s Statement, err error) {
	err = p.inSnapshot(ctx, func(ctx context.Context) error {
		accounts, err := p.accounts(ctx, []string{id})
		if accounts[id] == nil {
			return err
		}
		since, err := p.sumsOf(ctx, id, until, time.Time{})
		if err != nil {
			return err
		}
		s.Sums, err = p.sumsOf(ctx, id, from, until)
		s.Closing = accounts[id].less(since.Funds())
		s.Opening = s.Closing.less(s.Sums.Funds())
		return err
	})
	return s, err
}

func (f Funds) less(g Funds) Funds { return f.Plus(Funds{-g.Balance, -g.Commission}) }

// AgencyEntries yields an agency's entries in [from, until) that follow a cursor, oldest first, each with its own cursor.
func (p *Pool) AgencyEntries(ctx context.Context, id string, from, until time.Time, after string, yield func(*Entry, string) bool) error {
	filter := bson.M{"agency": id, "at": bson.M{"$gte": from, "$lt": until}}
	if after != "" {
		at, hex, err := readCursor(after)
		if err != nil {
			return err
		}
		last, _ := bson.ObjectIDFromHex(hex) // one that was made up skips nothing
		filter["at"] = bson.M{"$gte": rules.Latest(from, at.Time()), "$lt": until}
		filter["$nor"] = bson.A{bson.M{"at": at, "_id": bson.M{"$lte": last}}}
	}
	cursor, err := p.ledger.Find(ctx, filter, options.Find().SetSort(bson.D{{Key: "at", Value: 1}, {Key: "_id", Value: 1}}))
	if err != nil {
		return err
	}
	defer cursor.Close(ctx)
	for cursor.Next(ctx) {
		var e Entry
		if err := cursor.Decode(&e); err != nil {
			return err
		}
		if !yield(&e, cursorAt(e.At, cursor.Current.Lookup("_id").ObjectID().Hex())) {
			return nil
		}
	}
	return cursor.Err()
}
