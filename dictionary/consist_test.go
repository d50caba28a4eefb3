package dictionary_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/bits-and-blooms/bitset"
	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/dictionary"
	dt "railpool/dictionary/dictionarytest"
	"railpool/dictionary/source"
)

func everyPlace(class *dictionary.Class) *bitset.BitSet {
	return bitset.New(uint(len(class.Places))).SetAll()
}

func TestSeatIDs(t *testing.T) {
	ranges := map[string][]string{}
	for _, consist := range dt.Railway.Read(t).Consists {
		for _, class := range consist.Classes {
			ranges[class.Name] = class.Ranges(everyPlace(&class))
		}
	}
	require.Equal(t, map[string][]string{
		"first": {"01:01A-02C"}, "second": {"01:03A-03F", "02:01A-03B"},
		"hard_seat": {"01:01-118"}, "standing": {"01:S01-S03"}, "sleeper": {"09:01L-02U"},
	}, ranges)

	second := train(t, dt.Railway, "G1").Consist.Classes[1]
	require.Equal(t, dictionary.Place{ID: "01-03A", Car: 1, Row: 3, Letter: "A", Window: true}, second.Places[0])
	require.Equal(t, dictionary.Place{ID: "01-03D", Car: 1, Row: 3, Letter: "D", Aisle: true}, second.Places[3])
	require.Equal(t, []string{"01:03A,03C-03F", "02:01A-03B"}, second.Ranges(everyPlace(&second).Clear(1)))
	sleeper := train(t, dt.Railway, "K9").Consist.Classes[2]
	require.Equal(t, "{1,4}", sleeper.LevelPlaces[1].String())
}

func TestExpandUndoesRanges(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, consist := range dt.Railway.Read(t).Consists {
		for _, class := range consist.Classes {
			for range 50 {
				free, want, share := bitset.New(0), []dictionary.SeatID{}, random.Float64()
				for i, place := range class.Places {
					if random.Float64() < share {
						free.Set(uint(i))
						want = append(want, place.ID)
					}
				}
				got, err := class.Expand(class.Ranges(free))
				require.NoError(t, err)
				require.Equal(t, want, got)
			}
			_, err := class.Expand([]string{"77:01A"})
			require.Error(t, err)
		}
	}
}

func longTrain(stops, cars, places int, layout string) dt.Files {
	var stopRows, carRows strings.Builder
	for i := range stops {
		at := dictionary.Offset(int32(i * 600))
		fmt.Fprintf(&stopRows, "L1,乌鲁木齐南%d,%s,%s,%d\n", i, at, at, i*10)
	}
	for car := range cars {
		fmt.Fprintf(&carRows, "long,%d,second,%d,%s\n", car+1, places, layout)
	}
	return dt.Files{
		"trains.csv":   "train,consist,tariff\nL1,long,t\n",
		"stops.csv":    "train,station,arrive,depart,km\n" + stopRows.String(),
		"consists.csv": "consist,car,class,places,layout\n" + carRows.String(),
		"tariffs.csv":  "tariff,class,base,per_km\nt,second,1,1\n",
	}
}

func TestLongTrainsFit(t *testing.T) {
	longTrain(62, 20, 100, "ABC-DF").Read(t)
	longTrain(62, 1, 2000, "ABC-DF").Read(t)
	longTrain(71, 1, 1400, "").Read(t)
	require.Contains(t, longTrain(127, 20, 100, "ABC-DF").Problems(t)[0], "MongoDB holds 16")
	long := train(t, longTrain(62, 20, 100, ""), "L1")
	_, err := long.WithCars(slices.Concat(long.Consist.Cars, []dictionary.Car{{Car: 21, Class: "second", Places: 3000}}))
	require.ErrorContains(t, err, "MongoDB holds 16")
}

func TestTheLongestAcceptedTrainFitsAtItsWorst(t *testing.T) {
	var longest *dictionary.Train
	for stops := 70; ; stops++ {
		d, _, err := source.ReadFS(longTrain(stops, 20, 100, "ABC-DF").FS(), source.Options{Zone: dt.Zone})
		if err != nil {
			break
		}
		longest = d.Trains[0]
	}
	class := &longest.Consist.Classes[0]
	free := everyPlace(class)
	for i := range class.Places {
		free.SetTo(uint(i), i%100%3 != 2)
	}
	classes, err := bson.Marshal(bson.M{"second": bson.M{"count": int64(free.Count()), "seats": class.Ranges(free)}})
	require.NoError(t, err)
	remaining := bson.M{}
	for a, from := range longest.Calls {
		row := bson.M{}
		for _, to := range longest.Calls[a+1:] {
			row[to.Key] = bson.Raw(classes)
		}
		remaining[from.Key] = row
	}
	document, err := bson.Marshal(remaining)
	require.NoError(t, err)
	require.Less(t, len(document), 16<<20)
	require.Greater(t, len(document), 15<<20, "the bound should not refuse trains that fit well")
}

func BenchmarkRanges(b *testing.B) {
	class := &train(b, longTrain(2, 14, 90, "ABC-DF"), "L1").Consist.Classes[0]
	free := everyPlace(class).Clear(7).Clear(500)
	for b.Loop() {
		class.Ranges(free)
	}
}
