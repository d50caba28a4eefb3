package orderpool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/dictionary"
	"railpool/internal/rail/money"
	"railpool/internal/rail/rules"
	"railpool/internal/store/folio"
)

// Split is all that sales can be split by.
type Split struct {
	Train    string        `bson:"train,omitempty"`
	From     string        `bson:"from,omitempty"`
	To       string        `bson:"to,omitempty"`
	Class    string        `bson:"class,omitempty"`
	Channel  rules.Channel `bson:"channel,omitempty"`
	Agency   string        `bson:"agency,omitempty"`
	Clerk    string        `bson:"clerk,omitempty"` // who sold, changed or refunded the ticket, if that was a member of staff or a window
	Currency string        `bson:"currency"`
}

// Figures count tickets when they are issued and given back, whenever their money moves.
type Figures struct {
	Sold     int          `bson:"sold"` // a change moves a ticket from one heading to another
	Refunded int          `bson:"refunded"`
	Fares    money.Amount `bson:"fares"` // of the tickets sold, less those refunded
	Fees     money.Amount `bson:"fees"`
}

// Plus returns the sum of two.
func (f Figures) Plus(g Figures) Figures {
	return Figures{f.Sold + g.Sold, f.Refunded + g.Refunded, f.Fares + g.Fares, f.Fees + g.Fees}
}

// Sold is a line of the sales book. It holds no personal data, and is kept for good.
type Sold struct {
	Split   `bson:",inline"`
	Figures `bson:",inline"`
}

// splits gives the fields of a Split that each way of splitting keeps.
var splits = map[string][]string{
	"train": {"train"}, "pair": {"from", "to"}, "class": {"class"}, "channel": {"channel"}, "agency": {"agency"}, "clerk": {"clerk"},
}

// CanSplit reports whether sales can be split in a way.
func CanSplit(by string) bool { return splits[by] != nil }

// Book counts what has become of a ticket, in the sales book and in any commission. was is
// the ticket before and t is it now. The ticket must be, or have been, paid for.
func (b *Batch) Book(o *Order, was, t *Ticket, clerk string, now time.Time) {
	b.countTicket(o, was, -1, clerk)
	b.countTicket(o, t, +1, clerk)
	b.earn(o, was.figures().Fares, t.figures().Fares, now)
}

// figures returns all that a ticket has added to the sales book.
func (t *Ticket) figures() Figures {
	if t.Lap != "" {
		return Figures{}
	}
	switch t.State {
	case Issued:
		return Figures{Sold: 1, Fares: t.Price, Fees: t.ChangeFee}
	case Changed:
		return Figures{Fees: t.ChangeFee}
	case Refunded:
		if t.Reason.Railways() {
			return Figures{Sold: 1, Refunded: 1}
		}
		return Figures{Sold: 1, Refunded: 1, Fees: t.Fee + t.ChangeFee}
	}
	return Figures{}
}

func (b *Batch) countTicket(o *Order, t *Ticket, sign int, clerk string) {
	f, heading := t.figures(), Split{t.Train, t.From, t.To, t.Class, o.Channel, o.Agency, clerk, o.Currency}
	b.sales[heading] = b.sales[heading].Plus(Figures{sign * f.Sold, sign * f.Refunded, money.Amount(sign) * f.Fares, money.Amount(sign) * f.Fees})
}

// KeptFees returns the fees that the railway has kept on a ticket.
func (t *Ticket) KeptFees() money.Amount { return t.figures().Fees }

func (b *Batch) writeSales() {
	var lines []Sold
	for heading, figures := range b.sales {
		if figures != (Figures{}) {
			lines = append(lines, Sold{heading, figures})
		}
	}
	b.pool.sales.Add(b.tx, b.now, lines)
}

// summedThrough is the counter of the first moment, in Unix seconds, that SumDays has not reached.
const summedThrough = "sales summed"

// Sales sums the sales book from the start of one day until that of another, split in one way.
func (p *Pool) Sales(ctx context.Context, by string, from, until time.Time) ([]Sold, error) {
	summed, err := p.summed(ctx)
	if err != nil {
		return nil, err
	}
	return group(ctx, p.sales.Pages, by,
		bson.M{"$match": bson.M{"_id": folio.During(rules.Latest(from, summed), until)}},
		bson.M{"$unionWith": bson.M{"coll": p.salesDays.Name(), "pipeline": bson.A{
			bson.M{"$match": bson.M{"by": by, "at": bson.M{"$gte": from, "$lt": rules.Earliest(until, summed)}}},
		}}},
	)
}

func (p *Pool) summed(ctx context.Context) (time.Time, error) {
	mark, err := p.counters.One(ctx, summedThrough)
	return time.Unix(cmp.Or(mark, &counter{}).Last, 0), err
}

// group sums the lines of the pages that some stages give.
func group(ctx context.Context, pages *mongo.Collection, by string, stages ...bson.M) (lines []Sold, err error) {
	heading := bson.M{"currency": "$lines.currency"}
	for _, field := range splits[by] {
		heading[field] = "$lines." + field
	}
	sums := bson.M{"_id": heading}
	for _, figure := range []string{"sold", "refunded", "fares", "fees"} {
		sums[figure] = bson.M{"$sum": "$lines." + figure}
	}
	cursor, err := pages.Aggregate(ctx, append(stages,
		bson.M{"$unwind": "$lines"}, bson.M{"$group": sums}, bson.M{"$replaceWith": bson.M{"$mergeObjects": bson.A{"$_id", "$$ROOT"}}}, bson.M{"$sort": bson.M{"_id": 1}},
	))
	if err != nil {
		return nil, err
	}
	err = cursor.All(ctx, &lines)
	return lines, err
}

// SumDays stores the sums of each day that ended by a time, so that a report on it need not read every sale. It is safe to repeat.
func (p *Pool) SumDays(ctx context.Context, by time.Time) error {
	for {
		summed, err := p.summed(ctx)
		if err != nil {
			return err
		}
		var first folio.Page[Sold]
		rest := bson.M{"_id": folio.During(summed, dictionary.Midnight(by, 0))}
		if err := p.sales.Pages.FindOne(ctx, rest, options.FindOne().SetSort(bson.M{"_id": 1})).Decode(&first); errors.Is(err, mongo.ErrNoDocuments) {
			return nil
		} else if err != nil {
			return err
		}
		if err := p.sumDay(ctx, dictionary.Midnight(first.At.In(by.Location()), 0)); err != nil {
			return err
		}
	}
}

func (p *Pool) sumDay(ctx context.Context, day time.Time) error {
	const pageLines = 5000
	next := dictionary.Midnight(day, 1)
	for by := range splits {
		lines, err := group(ctx, p.sales.Pages, by, bson.M{"$match": bson.M{"_id": folio.During(day, next)}})
		for at := 0; at < len(lines) && err == nil; at += pageLines {
			id, page := fmt.Sprint(day.Unix(), " ", by, " ", at), bson.M{"by": by, "at": day, "lines": lines[at:min(at+pageLines, len(lines))]}
			_, err = p.salesDays.ReplaceOne(ctx, bson.M{"_id": id}, page, options.Replace().SetUpsert(true))
		}
		if err != nil {
			return err
		}
	}
	_, err := p.counters.Live.UpdateByID(ctx, summedThrough, bson.M{"$max": bson.M{"last": next.Unix()}}, options.UpdateOne().SetUpsert(true))
	return err
}
