package seatpool

import (
	"encoding/binary"
	"fmt"
	"time"

	"github.com/bits-and-blooms/bitset"
	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/rules"
)

// runDoc is how an inventory.Run is stored. Its _id gives the start date and the train.
type runDoc struct {
	ID         inventory.RunID `bson:"_id"`
	Version    int64           `bson:"version"`
	State      inventory.State `bson:"state"`
	Dictionary int             `bson:"dictionary"`
	Taken      [][]byte        `bson:"taken,omitempty"` // little-endian words

	Extra     bool                  `bson:"extra,omitempty"`
	Waiting   int                   `bson:"waiting,omitempty"`
	Joined    int64                 `bson:"joined,omitempty"`
	Displaced []inventory.Displaced `bson:"displaced,omitempty"`
	Checked   []int                 `bson:"checked,omitempty"`
	Resold    []int                 `bson:"resold,omitempty"`
	Rebook    []inventory.RunID     `bson:"rebook,omitempty"`
	Plan      inventory.Plan        `bson:",inline"`
	Undo      int64                 `bson:"undo,omitempty"`
	Renamed   []dictionary.Rename   `bson:"renamed,omitempty"`
	Barred    []byte                `bson:"barred,omitempty"`
	Quotas    []quotaDoc            `bson:"quotas,omitempty"`

	Revision   int       `bson:"revision,omitempty"`
	Newer      int       `bson:"newer,omitempty"`
	Dropped    bool      `bson:"dropped,omitempty"`
	WasStopped bool      `bson:"was_stopped,omitempty"`
	Cancelled  time.Time `bson:"cancelled,omitempty"`
}

type quotaDoc struct {
	Class   int           `bson:"class"`
	Places  []byte        `bson:"places"`
	Channel rules.Channel `bson:"channel,omitempty"`
	Agency  string        `bson:"agency,omitempty"`
	From    int           `bson:"from"`
	To      int           `bson:"to"`
	Until   time.Time     `bson:"until"`
}

func encodeRun(r *inventory.Run) any {
	doc := &runDoc{
		ID: r.ID, Version: r.Version, State: r.State, Dictionary: r.Dictionary,
		Extra: r.Extra, Waiting: r.Waiting, Joined: r.Joined, Displaced: r.Displaced, Rebook: r.Rebook, Checked: r.Checked, Resold: r.Resold,
		Plan: r.Plan, Undo: r.Undo, Barred: r.Barred,
		Renamed: r.Renamed, Revision: r.Revision, Newer: r.Newer, Dropped: r.Dropped, WasStopped: r.WasStopped, Cancelled: r.Cancelled,
	}
	for _, words := range r.Taken {
		doc.Taken = append(doc.Taken, toBytes(words))
	}
	for _, q := range r.Quotas {
		doc.Quotas = append(doc.Quotas, quotaDoc{q.Class, toBytes(q.Places.Words()), q.Channel, q.Agency, q.Cover.From, q.Cover.To, q.Until})
	}
	return doc
}

func (p *Pool) decodeRun(raw bson.Raw) (*inventory.Run, error) {
	var doc runDoc
	if err := bson.Unmarshal(raw, &doc); err != nil {
		return nil, err
	}
	r := &inventory.Run{
		ID: doc.ID, Version: doc.Version, State: doc.State, Dictionary: doc.Dictionary,
		Extra: doc.Extra, Waiting: doc.Waiting, Joined: doc.Joined, Displaced: doc.Displaced, Rebook: doc.Rebook, Checked: doc.Checked, Resold: doc.Resold,
		Plan: doc.Plan, Undo: doc.Undo, Barred: doc.Barred,
		Renamed: doc.Renamed, Revision: doc.Revision, Newer: doc.Newer, Dropped: doc.Dropped, WasStopped: doc.WasStopped, Cancelled: doc.Cancelled,
	}
	var err error
	if r.Start, err = r.ID.Start(); err == nil {
		err = p.plan(r)
	}
	if err != nil {
		return nil, fmt.Errorf("run %s: %w", r.ID, err)
	}
	for _, bytes := range doc.Taken {
		words := toWords(bytes)
		r.Taken = append(r.Taken, words[:len(words)/r.Legs()*r.Legs()])
	}
	for _, q := range doc.Quotas {
		r.Quotas = append(r.Quotas, inventory.Quota{
			Class: q.Class, Places: bitset.From(toWords(q.Places)), Channel: q.Channel, Agency: q.Agency, Cover: inventory.Ride{From: q.From, To: q.To}, Until: q.Until,
		})
	}
	return r, nil
}

func toBytes(words []uint64) []byte {
	bytes := make([]byte, 8*len(words))
	_, _ = binary.Encode(bytes, binary.LittleEndian, words) // the buffer was sized for these words
	return bytes
}

func toWords(bytes []byte) []uint64 {
	words := make([]uint64, len(bytes)/8)
	_, _ = binary.Decode(bytes, binary.LittleEndian, words) // the buffer was sized for these words
	return words
}
