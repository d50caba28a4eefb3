package dictionary_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	dt "railpool/dictionary/dictionarytest"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/money"
)

func train(t testing.TB, files dt.Files, name string) *dictionary.Train {
	t.Helper()
	return files.Read(t).Train(name, dt.Date(t, "2027-03-19")) // a Friday
}

func price(t *dictionary.Train, from, to, class string, level int) money.Amount {
	a, b, _ := t.Ride(from, to)
	index, _ := t.Consist.Class(class)
	amount, _ := t.Price(a, b, index, level)
	return amount
}

func TestVariantsFollowTheirCalendars(t *testing.T) {
	d := dt.Railway.Read(t)
	for date, variant := range map[string]string{"2027-03-19": "work", "2027-03-20": "rest", "2027-04-05": "rest"} {
		require.Equal(t, variant, d.Train("g1", dt.Date(t, date)).Variant, date)
	}
	require.Nil(t, d.Train("G1", dt.Date(t, "2028-01-03")))
	require.Len(t, d.Variants("G1"), 2)
	require.Equal(t, "G1 (work)", d.Variants("g4")[0].Label())
	require.Equal(t, "K9", d.Variants("K12")[0].Name)
	require.Equal(t, "K9", d.Variants("K9/K12")[0].Name)
	require.Equal(t, 3, d.LongestRun())
}

func TestMidnightIsInferred(t *testing.T) {
	k9, start := train(t, dt.Railway, "K9"), dt.Date(t, "2027-03-20")
	require.Equal(t, "2027-03-20T23:58:00+08:00", k9.Arrives(start, 1).Format(time.RFC3339))
	require.Equal(t, "2027-03-21T00:47:00+08:00", k9.Departs(start, 1).Format(time.RFC3339))
	require.Equal(t, "2027-03-22T06:00:00+08:00", k9.Arrives(start, 3).Format(time.RFC3339))
	first, last := k9.StartsFor(start+1, 2)
	require.Equal(t, [2]dictionary.Date{start, start}, [2]dictionary.Date{first, last})
}

func TestTimesCountFromNoonLessTwelveHours(t *testing.T) {
	n1, spring := train(t, dt.Railway, "N1"), dt.Date(t, "2027-03-14")
	require.Equal(t, "2027-03-13T23:30:00-05:00", n1.Departs(spring, 0).Format(time.RFC3339))
	require.Equal(t, "2027-03-14T18:00:00-05:00", n1.Arrives(spring, 1).Format(time.RFC3339))
	var named []dictionary.Date
	for date := spring - 1; date <= spring+1; date++ {
		for start, last := n1.StartsFor(date, 0); start <= last; start++ {
			require.Equal(t, date, dictionary.DateOf(n1.Departs(start, 0)))
			named = append(named, start)
		}
	}
	require.Equal(t, []dictionary.Date{spring - 1, spring, spring + 1}, named, "each run has one boarding date")
}

func TestRides(t *testing.T) {
	ring, k9 := train(t, dt.Railway, "R1"), train(t, dt.Railway, "K9")
	var keys []string
	for _, call := range ring.Calls {
		keys = append(keys, call.Key)
	}
	require.Equal(t, []string{"济南", "St． Louis", "济南#2", "＄x", "济南#3"}, keys)
	ride := func(t *dictionary.Train, from, to string) []int {
		if a, b, ok := t.Ride(from, to); ok {
			return []int{a, b}
		}
		return nil
	}
	require.Equal(t, []int{2, 3}, ride(ring, "济南", "$x"))
	require.Equal(t, []int{1, 2}, ride(ring, "St. Louis", "济南"))
	require.Nil(t, ride(ring, "$x", "St. Louis"))
	require.Nil(t, ride(k9, "长沙南", "深圳北"), "no boarding")
	require.Nil(t, ride(k9, "重庆北", "武汉"), "no alighting")
	require.Equal(t, []int{2, 3}, ride(k9, "武汉", "深圳北"))
}

func TestPrices(t *testing.T) {
	g1, k9, ring := train(t, dt.Railway, "G1"), train(t, dt.Railway, "K9"), train(t, dt.Railway, "R1")
	require.EqualValues(t, 53800, price(g1, "武汉", "深圳北", "second", 0), "a fare wins over the tariff's 538.50")
	require.EqualValues(t, 16650, price(g1, "武汉", "长沙南", "second", 0), "166.52")
	require.EqualValues(t, 8200, price(k9, "重庆北", "长沙南", "sleeper", 0), "81.75 rounds up")
	require.EqualValues(t, 7300, price(k9, "重庆北", "长沙南", "sleeper", 1))
	require.EqualValues(t, 39900, price(k9, "重庆北", "深圳北", "sleeper", 2))
	require.EqualValues(t, 50, price(k9, "重庆北", "长沙南", "standing", 0), "at least one step")
	require.EqualValues(t, 1250, price(ring, "济南", "$x", "second", 0))
	_, sold := ring.Price(0, 1, 0, 0)
	require.False(t, sold)
}

func TestSearchLookUpsDoNotAllocate(t *testing.T) {
	d, date := dt.Railway.Read(t), dt.Date(t, "2027-03-19")
	require.Zero(t, testing.AllocsPerRun(100, func() {
		g1 := d.Train("g1", date)
		a, b, _ := g1.Ride(d.Station("wuh").Name, "深圳北")
		g1.Price(a, b, 0, 0)
		start, _ := g1.StartsFor(date, a)
		g1.Departs(start, a)
		d.Variants("n1")[0].Arrives(date+400, 1)
	}))
}

func TestFingerprintCoversAllButTheCalendar(t *testing.T) {
	edited := func(file, from, to string) string {
		require.Contains(t, dt.Railway[file], from)
		return train(t, dt.Railway.With(file, strings.Replace(dt.Railway[file], from, to, 1)), "G1").Fingerprint()
	}
	original := train(t, dt.Railway, "G1").Fingerprint()
	require.Equal(t, original, edited("trains.csv", "mon-fri", "fri"))
	require.Equal(t, original, edited("tariffs.csv", "1.45", "2"), "it has no business class")
	require.NotEqual(t, original, edited("stops.csv", "09:35", "09:36"))
	require.NotEqual(t, original, edited("tariffs.csv", "0.74", "0.75"))
	require.NotEqual(t, original, edited("fares.csv", "538.00", "538.01"))
	require.NotEqual(t, original, edited("consists.csv", "AC-DF", "A-CDF"))
	require.NotEqual(t, original, edited("trains.csv", "mon-fri,", "mon-fri,Asia/Tokyo"))
}

func TestRetimed(t *testing.T) {
	g1 := train(t, dt.Railway, "G1")
	late, err := g1.Retimed([]dictionary.CallTime{{Depart: 30000}, {Arrive: 40000, Depart: 40100}, {Arrive: 90000}})
	require.NoError(t, err)
	require.EqualValues(t, 90000, late.Calls[2].Depart)
	require.EqualValues(t, 8*3600, g1.Calls[0].Depart, "the original is untouched")
	require.NotEqual(t, g1.Fingerprint(), late.Fingerprint())

	_, err = g1.Retimed([]dictionary.CallTime{{Depart: 30000}, {Arrive: 20000, Depart: 40100}, {Arrive: 90000}})
	require.True(t, fault.Is(err, fault.Invalid))
	require.ErrorContains(t, err, "times[1]: the train reaches 长沙南 at 05:33:20, before it leaves 武汉")
	_, err = g1.Retimed(nil)
	require.ErrorContains(t, err, "3 calls")
}

func TestCarsAddedAtTheEndKeepIndexes(t *testing.T) {
	g1 := train(t, dt.Railway, "G1")
	longer, err := g1.WithCars(slices.Concat(g1.Consist.Cars, []dictionary.Car{
		{Car: 0, Class: "business", Places: 3, Layout: "AC-F"}, {Car: 0, Class: "Second", Places: 5, Layout: "ABC-DF"},
	}))
	require.NoError(t, err)
	for i, class := range g1.Consist.Classes {
		require.Equal(t, class.Places, longer.Consist.Classes[i].Places[:len(class.Places)])
	}
	class, place, _ := longer.Consist.Find("00-02A")
	require.Equal(t, []int{1, 17}, []int{class, place})
	require.EqualValues(t, 52500, price(longer, "武汉", "长沙南", "business", 0))

	_, err = g1.WithCars([]dictionary.Car{{Car: 2, Class: "first", Places: 5}, {Car: 2, Class: "first", Places: 5}})
	require.ErrorContains(t, err, "cars[1]: car 2 has class first twice")
	_, err = g1.WithCars([]dictionary.Car{{Car: 3, Class: "dining", Places: 5}})
	require.ErrorContains(t, err, "no price for class dining")
}

func TestFindStations(t *testing.T) {
	d := dt.Railway.Read(t)
	for query, want := range map[string]string{
		"cq": "重庆北", "csn": "长沙南", "changsha": "长沙南", "la": "六安", "lu'an": "六安", "ｗｕｈ": "武汉 汉口",
		"武汉": "武汉 汉口", "hankou": "汉口", "st l": "St. Louis", "york": "New York", "zzz": "",
	} {
		var names []string
		for _, s := range d.FindStations(query, 5) {
			names = append(names, s.Name)
		}
		require.Equal(t, want, strings.Join(names, " "), query)
	}
	require.Len(t, d.FindStations("", 2), 2)
	require.Len(t, d.City("武汉"), 2)
	require.Nil(t, d.Station("nowhere"))
}
