package commit

import (
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

// claims are the stored documents that an attempt meant to change.
//
// MongoDB gives a document to the first transaction that writes it, and an
// attempt writes last, so a node that is never idle would beat its rivals every
// time. An attempt that has lost to another node therefore locks these first.
// It then either fails at once, or wins while the rival is still loading.
type claims map[*mongo.Collection][]string

type claimant interface{ claim(claims) }

func (t *Table[K, D]) claim(c claims) {
	for _, r := range t.changed {
		if r.from != nil {
			c[r.from] = append(c[r.from], string(r.key))
		}
	}
}

// note replaces the claims by those of an attempt that has been decided.
func (c claims) note(tx *Tx) {
	if c == nil {
		return
	}
	clear(c)
	for _, t := range tx.tables {
		t.(claimant).claim(c)
	}
}

// lock sets a field and takes it away again, as a write that changes nothing locks nothing.
func (c claims) lock(tx *Tx) {
	for coll, ids := range c {
		for _, operator := range []string{"$set", "$unset"} {
			_, err := coll.UpdateMany(tx.ctx, bson.M{"_id": bson.M{"$in": ids}}, bson.M{operator: bson.M{"claim": true}})
			tx.Must(err)
		}
	}
}
