package orderpool

import (
	"context"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/dictionary"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/database"
)

// Mark is a short hash of something by which an order can be found. One index has them all.
type Mark int64

func mark(kind string, parts ...string) Mark {
	return Mark(xxhash.Sum64String(kind + "\x00" + strings.Join(parts, "\x00")))
}

// ByDocument finds the orders that name the holder of a normalized document.
func ByDocument(d identity.Document) Mark {
	d = d.Key()
	return mark("document", d.Type, d.Number)
}

// ByName finds those for a passenger who boards on a date, however the name is spaced or cased.
func ByName(name string, date dictionary.Date) Mark {
	return mark("name", identity.FoldName(name), date.String())
}

// ByPhone finds those with a phone number that ends as this one does, so that a country code makes no difference.
func ByPhone(phone string) Mark { return mark("phone", identity.PhoneTail(phone)) }

// ByEmail finds those with an email address, in any letter case.
func ByEmail(email string) Mark { return mark("email", strings.ToLower(email)) }

// ByGroup finds those of the groups that have a name.
func ByGroup(name string) Mark { return mark("group", identity.FoldName(name)) }

// byReference finds those to which an owner gave a reference.
func byReference(owner, reference string) Mark { return mark("reference", owner, reference) }

func (o *Order) marks() []Mark {
	marks := make([]Mark, 0, 4)
	add := func(when bool, mark Mark) {
		if when {
			marks = append(marks, mark)
		}
	}
	passenger := func(p *identity.Passenger, date dictionary.Date) {
		add(p.Number != "", ByDocument(p.Document))
		add(p.Name != "", ByName(p.Name, date))
		add(p.Phone != "", ByPhone(p.Phone))
		add(p.Email != "", ByEmail(p.Email))
	}
	add(o.Group != "", ByGroup(o.Group))
	add(o.Reference != "", byReference(o.Owner, o.Reference))
	add(o.Contact.Email != "", ByEmail(o.Contact.Email))
	for i := range o.Tickets {
		passenger(&o.Tickets[i].Passenger, o.Tickets[i].Date())
	}
	if o.Wait != nil && len(o.Tickets) == 0 {
		for _, c := range o.Wait.Choices {
			date, _ := dictionary.ParseDate(c.Date) // it was written from a date
			for i := range o.Wait.Passengers {
				passenger(&o.Wait.Passengers[i].Passenger, date)
			}
		}
	}
	slices.Sort(marks)
	return slices.Compact(marks)
}

// Marked returns a page of the orders that have a mark or one of some owners, newest first, and the cursor of the next page or "".
func (p *Pool) Marked(ctx context.Context, m Mark, cursor string, limit int, owners ...string) ([]*Order, string, error) {
	if len(owners) > 0 {
		return p.page(ctx, bson.M{"$or": bson.A{bson.M{"marks": m}, bson.M{"owner": bson.M{"$in": owners}}}}, cursor, limit)
	}
	return p.page(ctx, bson.M{"marks": m}, cursor, limit)
}

// Naming returns all the orders that name the holder of a document, newest first.
func (p *Pool) Naming(ctx context.Context, holder identity.Document) ([]*Order, error) {
	orders, err := p.find(ctx, bson.M{"marks": ByDocument(holder)}, options.Find())
	return slices.DeleteFunc(orders, func(o *Order) bool { return !o.Names(holder) }), err
}

// OwedTo returns up to a number of the orders that name a passenger and have money to collect at a window.
func (p *Pool) OwedTo(ctx context.Context, holder identity.Document, limit int) ([]*Order, error) {
	return p.find(ctx, bson.M{"marks": ByDocument(holder), "refunds.state": Owed}, options.Find().SetLimit(int64(limit)))
}

// MarkOrders gives their marks, and the name of any agency that owns them, to the orders that were stored without.
// It drops the two indexes whose work the marks do.
func (p *Pool) MarkOrders(ctx context.Context, agencies []string) error {
	for _, orders := range []*mongo.Collection{p.orders.Live, p.orders.Archive} {
		for _, index := range []string{"tickets.person_1", "wait.passengers.id_number_1"} {
			if err := database.DropIndex(ctx, orders, index); err != nil {
				return err
			}
		}
		owned := bson.M{"owner": bson.M{"$in": append(agencies, "")}, "agency": nil}
		if _, err := orders.UpdateMany(ctx, owned, bson.A{bson.M{"$set": bson.M{"agency": "$owner"}}}); err != nil {
			return err
		}
		if err := markAll(ctx, orders); err != nil {
			return err
		}
	}
	return nil
}

func markAll(ctx context.Context, orders *mongo.Collection) error {
	for {
		some, err := database.All[*Order](ctx, orders, bson.M{"marks": nil}, options.Find().SetLimit(1000))
		if len(some) == 0 {
			return err
		}
		var writes []mongo.WriteModel
		for _, o := range some {
			writes = append(writes, mongo.NewUpdateOneModel().SetFilter(bson.M{"_id": o.ID, "marks": nil}).SetUpdate(bson.M{"$set": bson.M{"marks": o.marks()}}))
		}
		if _, err := orders.BulkWrite(ctx, writes); err != nil {
			return err
		}
	}
}

// OtherResidents returns the IDs of the orders in which a number as long as a resident's is given under another type.
func (p *Pool) OtherResidents(ctx context.Context) (ids []ticket.OrderID, err error) {
	filter := bson.M{"tickets": bson.M{"$elemMatch": bson.M{
		"passenger.id_type": bson.M{"$ne": identity.Resident}, "passenger.id_number": bson.Regex{Pattern: `^\d{15}(\d\d[\dX])?$`},
	}}}
	orders, err := p.find(ctx, filter, options.Find().SetProjection(bson.M{"created": 1}))
	for _, o := range orders {
		ids = append(ids, o.ID)
	}
	return ids, err
}
