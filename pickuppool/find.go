package pickuppool

import (
	"context"
	"fmt"
	"slices"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/kit/fault"
	"railpool/internal/rail/identity"
	"railpool/internal/store/database"
)

// MaxFound is the most tickets that one look-up returns.
const MaxFound = 200

// ToCollect returns the first of a person's tickets that a kiosk can print, by departure, and whether there are more.
func (p *Pool) ToCollect(ctx context.Context, person identity.Person, issuer string) (tickets []*Ticket, more bool, err error) {
	filter := of(person, issuer, bson.M{"status": Valid, "collected": bson.M{"$ne": true}, "changing": nil})
	tickets, err = database.All[*Ticket](ctx, p.tickets.Live, filter, options.Find().SetSort(bson.M{"departs": 1}).SetLimit(MaxFound+1))
	slices.SortFunc(tickets, func(a, b *Ticket) int { return a.Departs.Compare(b.Departs.Time) }) // the stored text sorts wrongly across time zones
	return tickets[:min(len(tickets), MaxFound)], len(tickets) > MaxFound, err
}

// History returns a page of a person's tickets, and the cursor of the next page or "". Those that are good
// for travel come first, so that no number of spent ones can hide them, and the archive comes last.
func (p *Pool) History(ctx context.Context, person identity.Person, issuer, cursor string, limit int) (tickets []*Ticket, next string, err error) {
	parts := []struct {
		coll   *mongo.Collection
		status any
	}{{p.tickets.Live, Valid}, {p.tickets.Live, bson.M{"$ne": Valid}}, {p.tickets.Archive, bson.M{"$exists": true}}}
	var part uint
	var issued bson.DateTime
	var id string
	if _, err := fmt.Sscanf(cursor, "%d.%d.%s", &part, &issued, &id); cursor != "" && (err != nil || part >= uint(len(parts))) {
		return nil, "", fault.Field("after", "is not a value that this list gave as next")
	}
	newestFirst := bson.D{{Key: "issued", Value: -1}, {Key: "_id", Value: 1}}
	for ; part < uint(len(parts)); part, id = part+1, "" {
		filter := of(person, issuer, bson.M{"status": parts[part].status})
		if id != "" {
			filter["issued"], filter["$nor"] = bson.M{"$lte": issued}, bson.A{bson.M{"issued": issued, "_id": bson.M{"$lte": id}}}
		}
		found, err := database.All[*Ticket](ctx, parts[part].coll, filter, options.Find().SetSort(newestFirst).SetLimit(int64(limit+1-len(tickets))))
		if err != nil {
			return nil, "", err
		}
		for _, t := range found {
			if len(tickets) == limit {
				return tickets, next, nil
			}
			tickets, next = append(tickets, t), fmt.Sprintf("%d.%d.%s", part, t.Issued.UnixMilli(), t.ID)
		}
	}
	return tickets, "", nil
}

// of narrows a filter to a person's tickets. It leaves out those whose document is another country's.
func of(person identity.Person, issuer string, filter bson.M) bson.M {
	if filter["person"] = person; issuer != "" {
		filter["passenger.country"] = bson.M{"$in": bson.A{issuer, nil}}
	}
	return filter
}
