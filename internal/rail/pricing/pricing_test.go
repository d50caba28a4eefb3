package pricing_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"railpool/dictionary/dictionarytest"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
	"railpool/internal/rail/pricing"
	"railpool/internal/rail/rules"
)

const h = time.Hour

var (
	china   = time.FixedZone("", 8*60*60)
	departs = time.Date(2027, 3, 20, 8, 0, 0, 0, china)
)

func TestRefundFee(t *testing.T) {
	r := pricing.In(new(rules.Default()), "CNY", 50)
	for _, c := range []struct {
		fare  money.Amount
		left  time.Duration
		floor int
		want  money.Amount
	}{
		{53800, 192 * h, 0, 0},
		{53800, 192*h - time.Second, 0, 2700},
		{53800, 192 * h, 5, 2700},
		{53800, 24 * h, 5, 5400},
		{4450, 48 * h, 0, 200},
		{4500, 48 * h, 0, 250}, // halves round up
		{5500, 48 * h, 0, 300},
		{2500, 48 * h, 0, 200}, // the minimum
		{150, 0, 0, 150},       // but never more than the fare
		{0, 0, 0, 0},
	} {
		assert.Equal(t, c.want, r.RefundFee(c.fare, c.left, c.floor), "%+v", c)
	}
}

func TestChangeFee(t *testing.T) {
	r := pricing.In(new(rules.Default()), "CNY", 50)
	for name, c := range map[string]struct {
		fare        money.Amount
		later, left time.Duration
		want        money.Amount
	}{
		"an earlier date":                {60000, -24 * h, 30 * h, 0},
		"the last minute of the day":     {60000, 16*h - time.Minute, h, 0},
		"the first minute of the next":   {60000, 16 * h, h, 8050},
		"at 48 h":                        {60000, 24 * h, 48 * h, 0},
		"at 24 h":                        {60000, 24 * h, 24 * h, 2700},
		"at departure":                   {60000, 24 * h, 0, 8050},
		"after departure":                {60000, 24 * h, -time.Second, 21500},
		"cheaper, in good time":          {46500, 24 * h, 192 * h, 0},
		"cheaper by less than a fee":     {53700, 2 * h, h, 100},
		"cheaper, after departure":       {3800, 2 * h, -h, 50000},
		"cheaper, later, after it left":  {46500, 24 * h, -h, 7300 + 18600},
		"cheaper and later, with 36 h":   {46500, 24 * h, 36 * h, 750 + 2350},
		"the same fare on the same date": {53800, 2 * h, -h, 0},
	} {
		fee := r.ChangeFee(pricing.Trip{Fare: 53800, Departs: departs}, pricing.Trip{Fare: c.fare, Departs: departs.Add(c.later)}, departs.Add(-c.left))
		assert.Equal(t, c.want, fee, name)
	}
	assert.Equal(t, []int{0, 5}, []int{r.FloorAfterChange(192 * h), r.FloorAfterChange(191 * h)})
}

func TestFares(t *testing.T) {
	r := rules.Default()
	yuan := pricing.In(&r, "CNY", 50)
	assert.EqualValues(t, 2250, yuan.Fare(4450, rules.Child, "second"))
	assert.EqualValues(t, 1234, yuan.Fare(1234, rules.Adult, "second"), "a full fare is never rounded")
	assert.EqualValues(t, 30, yuan.Fare(30, rules.Student, "second"), "a concession is never dearer")
	r.Fare.Veteran = 0
	assert.EqualValues(t, 50, yuan.Fare(53800, rules.Veteran, "second"), "a seat is never free")
}

func TestRoundingFollowsTheTimetableUnlessItIsSet(t *testing.T) {
	for name, c := range map[string]struct {
		currency            string
		step                money.Amount
		setStep, setMinimum rules.Sum
		child, fee          money.Amount // of 230, with an hour to go
	}{
		"euros":             {"EUR", 1, rules.Auto, rules.Auto, 115, 46},
		"euros in tens":     {"EUR", 10, rules.Auto, rules.Auto, 120, 50},
		"yen":               {"JPY", 1, rules.Auto, rules.Auto, 115, 46},
		"yuan":              {"CNY", 50, rules.Auto, rules.Auto, 100, 200},
		"euros by settings": {"EUR", 1, 20, 100, 120, 100},
	} {
		r := rules.Default()
		r.Fare.Step, r.Refund.Minimum = c.setStep, c.setMinimum
		terms := pricing.In(&r, c.currency, c.step)
		assert.Equal(t, c.child, terms.Fare(230, rules.Child, "second"), name)
		assert.Equal(t, c.fee, terms.RefundFee(230, h, 0), name)
	}
}

func TestCapped(t *testing.T) {
	type prices = []money.Amount
	assert.Equal(t, prices{100, 50}, pricing.Capped(prices{100, 50}, 150))
	assert.Equal(t, prices{53800, 0, 26900}, pricing.Capped(prices{70000, 0, 35000}, 80700))
	assert.Equal(t, prices{33, 33, 34}, pricing.Capped(prices{50, 50, 50}, 100))
	assert.Equal(t, prices{9e9, 9e9}, pricing.Capped(prices{1e10, 1e10}, 18e9))
}

func TestThePriceOfAPlace(t *testing.T) {
	train := dictionarytest.Files{
		"trains.csv":   "train,consist\nZ1,set\n",
		"stops.csv":    "train,station,arrive,depart\nZ1,A,,20:00\nZ1,B,22:00,22:05\nZ1,C,23:00,\n",
		"consists.csv": "consist,car,class,places,layout\nset,1,sleeper,6,lower/middle/upper\n",
		"fares.csv":    "train,from,to,class,level,price\nZ1,A,C,sleeper,lower,301\nZ1,A,C,sleeper,upper,280\n",
	}.Read(t).Trains[0]
	terms := pricing.On(new(rules.Default()), train)
	for name, c := range map[string]struct {
		to, level      int
		fare           rules.FareType
		price, dearest money.Amount
		sold           bool
	}{
		"an upper berth":        {2, 2, rules.Adult, 28000, 30100, true},
		"a student's lower one": {2, 0, rules.Student, 22600, 22600, true},
		"a lap child":           {2, 0, rules.Lap, 0, 0, true},
		"a level with no price": {2, 1, rules.Child, 0, 15050, false},
		"a ride with no price":  {1, 0, rules.Adult, 0, 0, false},
	} {
		place := pricing.Place{Train: train, Ride: inventory.Ride{To: c.to}, Level: c.level}
		price, sold := terms.Price(place, c.fare)
		dearest, _ := terms.Dearest(place, c.fare)
		assert.Equal(t, []any{c.price, c.dearest, c.sold}, []any{price, dearest, sold}, name)
	}
}

func TestATicketInPlaceOfASpoiltOne(t *testing.T) {
	for _, c := range []struct{ old, price, covered, want money.Amount }{
		{500, 600, 600, 500}, {500, 400, 400, 400}, {500, 1200, 600, 1100}, {500, 700, 0, 700}, {500, 450, 300, 450},
	} {
		require.Equal(t, c.want, pricing.InPlaceOf(c.old, c.price, c.covered), c)
	}
}

func TestTaxWithinASum(t *testing.T) {
	for _, c := range []struct {
		rate, currency string
		sum, tax       money.Amount
	}{{"auto", "CNY", 10900, 900}, {"auto", "KES", 10900, 0}, {"7.7", "CHF", 10000, 715}, {"100", "USD", 5, 3}, {"0", "CNY", 100, 0}} {
		var rate pricing.TaxRate
		require.NoError(t, rate.UnmarshalText([]byte(c.rate)))
		require.Equal(t, c.tax, rate.In(c.currency).Within(c.sum), "%+v", c)
	}
	for _, bad := range []string{"", "-1", "101", "7.125", "nine"} {
		require.Error(t, new(pricing.TaxRate).UnmarshalText([]byte(bad)), bad)
	}
}
