package v1

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
	"railpool/remainpool"
)

func TestTheFastEncoderWritesWhatTheViewDocuments(t *testing.T) {
	at := time.Date(2027, 3, 20, 8, 0, 0, 0, time.FixedZone("", 8*3600))
	section := remainpool.Section{Train: "G1", Run: "20270320-G1", Date: dictionary.DateOf(at), From: "A", To: "B", Level: "lower", Price: 5, Remaining: 2}
	full := remainpool.Offer{
		Train: "G1", Run: "20270320-G1", From: `武汉 "2"\`, To: "a\x01b", Departs: at, Arrives: at.UTC(), Status: inventory.NotYetOnSale, OpensAt: at, Currency: "EUR",
		Mode: dictionary.Bus, Route: `The "Chief"`,
		Classes: []remainpool.ClassOffer{
			{Class: "second", Price: 100, Remaining: 3, HeldBack: 4},
			{Class: "sleeper", Levels: []remainpool.LevelOffer{{Level: "lower", Price: 7, Remaining: 1}, {Level: "upper", Price: 6}}},
			{Class: "first", Split: &remainpool.Split{Price: 10, Sections: []remainpool.Section{section, section}}},
			{Class: "business", Longer: &remainpool.Longer{Section: section, Extra: 1}},
		},
	}
	for _, trains := range [][]remainpool.Offer{nil, {full}, {{Departs: at, Arrives: at}, full}} {
		standard, err := json.Marshal(availabilityView{Currency: "CNY", Trains: each(trains, viewOffer)})
		require.NoError(t, err)
		require.Equal(t, string(standard), string(appendAvailability(nil, &remainpool.Availability{Currency: "CNY", Trains: trains})))
	}

	full.Classes = full.Classes[:2]
	answer, buffer := &remainpool.Availability{Currency: "CNY", Trains: []remainpool.Offer{full}}, make([]byte, 0, 4096)
	require.Zero(t, testing.AllocsPerRun(10, func() { appendAvailability(buffer, answer) }))
}
