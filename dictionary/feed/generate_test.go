package feed_test

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	dt "railpool/dictionary/dictionarytest"
	"railpool/dictionary/table"
)

var (
	// These zones are up to 25 hours apart, and change their clocks on different days or by half an hour.
	zones = []string{"Asia/Shanghai", "Europe/Berlin", "America/New_York", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Australia/Lord_Howe"}

	oddStations = []string{
		"武汉", `St. "Louis", Mo.`, "=cmd()", "'007", `="x"`, "---", "#1", "Total", "<b>Zürich</b>", "a;b|c", "stop_name", strings.Repeat("站", 100),
	}
	oddTrains = []string{"G1", "C2901/4", "EC 12.3", "EC_12_3", "G*", "-7", "total", "快车,1", "G1:a", "'8", strings.Repeat("long", 25)}
)

// generator writes a dictionary folder.
type generator struct {
	*rand.Rand
	t     *testing.T
	files dt.Files
}

func (g generator) row(file string, cells ...string) {
	for i := range cells {
		cells[i] = table.Guard(cells[i])
	}
	var line strings.Builder
	require.NoError(g.t, csv.NewWriter(&line).WriteAll([][]string{cells}))
	g.files[file] += line.String()
}

func (g generator) pick(among ...string) string { return among[g.IntN(len(among))] }

// rarely picks one time in four, and otherwise returns nothing.
func (g generator) rarely(among ...string) string {
	if g.IntN(4) > 0 {
		return ""
	}
	return g.pick(among...)
}

// date may fall on either side of the horizon.
func (g generator) date() dictionary.Date { return horizon.First - 100 + dictionary.Date(g.IntN(700)) }

// generate returns a timetable with variants, night trains, loops, changes of number, several zones and odd names.
func generate(t *testing.T, seed uint64) dt.Files {
	g := generator{rand.New(rand.NewPCG(seed, 0)), t, dt.Files{
		"settings.csv":   "timezone,currency\n",
		"stations.csv":   "station,code,city,timezone,lat,lon\n",
		"trains.csv":     "train,variant,consist,tariff,first_date,last_date,weekdays,timezone,mode\n",
		"stops.csv":      "train,variant,station,arrive,depart,day,km,number,board,alight,route,groups\n",
		"exceptions.csv": "train,variant,date,runs\n",
		"fares.csv":      "train,variant,from,to,class,price\n",
		"transfers.csv":  "from,to,from_train,to_train,kind\n",
		"consists.csv":   dt.Railway["consists.csv"],
		"tariffs.csv":    "tariff,class,base,per_km\nonly,*,3,0.46\n",
	}}
	g.row("settings.csv", g.pick(zones...), g.pick("CNY", "EUR", "JPY"))
	for i, name := range oddStations {
		code := g.rarely(fmt.Sprint("C", i), fmt.Sprint("码", i))
		g.row("stations.csv", name, code, g.rarely("Town"), g.rarely(zones...), fmt.Sprint(i-5), "-120.5")
	}
	var before, terminus string
	for _, name := range oddTrains {
		variants := [][2]string{{"", g.rarely("135", "sun")}}
		if g.IntN(3) == 0 {
			variants = [][2]string{{"a", "mon-fri"}, {"周末", "sat sun"}}
		}
		for _, variant := range variants {
			g.train(name, variant[0], variant[1], len(variants) == 1)
			from, to := g.calls(name, variant[0])
			// Another feed's trips would be joined by such a rule.
			if before != "" && variant == variants[0] {
				g.row("transfers.csv", terminus, from, before, name, g.pick("stay_aboard", "stay_aboard", "forbidden"))
			}
			before, terminus = name, to
		}
	}
	return g.files
}

func (g generator) train(name, variant, weekdays string, alone bool) {
	x, y := g.date(), g.date()
	g.row("trains.csv", name, variant, g.pick("emu", "night"), g.pick("only", ""), g.rarely(min(x, y).String()), g.rarely(max(x, y).String()),
		weekdays, g.pick("", g.pick(zones...)), g.rarely("bus", "rail", "air"))
	g.row("exceptions.csv", name, variant, x.String(), "no")
	if alone && x != y {
		g.row("exceptions.csv", name, variant, y.String(), "yes")
	}
}

func (g generator) calls(name, variant string) (first, last string) {
	const day = 24 * 60 * 60
	at, km, station := int32(g.IntN(day/60)*60), 0.0, g.IntN(len(oddStations))
	first = oddStations[station]
	for i := range 2 + g.IntN(6) {
		arrive := at
		if i > 0 {
			station = (station + 1 + g.IntN(len(oddStations)-1)) % len(oddStations)
			arrive += int32(g.IntN(day / 2))
			at, km = arrive+int32(g.IntN(3)*90), km+float64(g.IntN(3))*123.456
		}
		last = oddStations[station]
		g.row("stops.csv", name, variant, last, dictionary.Offset(arrive), dictionary.Offset(at), fmt.Sprint(arrive/day),
			g.pick(fmt.Sprintf("%.3f", km), fmt.Sprintf("%.3f", km), ""), g.rarely("K2", "+9"), g.rarely("no"), g.rarely("no"),
			g.rarely("Ring", "@home", "The Coast, by Starlight"), g.rarely("fast", "fast east"))
	}
	g.row("fares.csv", name, variant, first, last, "*", fmt.Sprint(1+g.IntN(500)))
	return first, last
}
