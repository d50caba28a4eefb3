package audit

import (
	"cmp"
	"context"
	"fmt"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
)

func (a *auditor) checkPromotions(ctx context.Context) error {
	found, err := comparePromotions(&view{store: a.store, ctx: ctx}, bson.M{"$gt": ""})
	if err != nil {
		return err
	}
	return a.judge(ctx, documentsOf(found), 1, func(v *view, codes []string) ([]Finding, error) { return comparePromotions(v, bson.M{"$in": codes}) })
}

func comparePromotions(v *view, codes bson.M) (found []Finding, err error) {
	using := map[string]int64{}
	for _, orders := range orderCollections {
		err = cmp.Or(err, v.each(orders, bson.M{"promotion": codes}, func(doc document) { using[doc.get("promotion").text()]++ },
			options.Find().SetProjection(bson.M{"promotion": 1})))
	}
	err = cmp.Or(err, v.each(promotionsCollection, bson.M{"_id": codes}, func(doc document) {
		f := Finding{Rule: Prices, Collection: promotionsCollection, Document: doc.id()}
		orders := using[doc.id()] + doc.get("erased").number()
		if limit := doc.get("limit").number(); limit > 0 && orders > limit {
			f.Problem = fmt.Sprintf("%d orders have used it, and its limit is %d", orders, limit)
			found = append(found, f)
		}
		if uses := doc.get("uses").number(); uses != orders {
			f.Problem, f.derived = fmt.Sprintf("it counts %d uses, but %d orders have used it", uses, orders), Derived{OfPromotion, doc.id()}
			found = append(found, f)
		}
	}))
	return found, err
}
