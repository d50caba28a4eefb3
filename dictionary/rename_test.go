package dictionary_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"railpool/dictionary"
	dt "railpool/dictionary/dictionarytest"
)

func TestSuccessor(t *testing.T) {
	read := func(stations string) *dictionary.Dictionary {
		return dt.Files{
			"trains.csv":   "train,consist,tariff\nT,set,km\n",
			"stops.csv":    "train,station,arrive,depart,km\nT,X,,08:00,0\nT,Y,09:00,,50\n",
			"consists.csv": "consist,car,class,places\nset,1,second,2\n",
			"tariffs.csv":  "tariff,class,base,per_km\nkm,*,0,1\n",
			"stations.csv": "station,code\n" + strings.ReplaceAll(stations, " ", "\n") + "\n",
		}.Read(t)
	}
	old := read("Alder,1 Birch,2")
	for stations, want := range map[string]string{
		"Alder,1 Birch,2":         "Birch",
		"Alder,1 Beech,2":         "Beech",
		"Alder,1 BIRCH,":          "BIRCH",
		"Alder,1 Birch,7":         "Birch",
		"Alder,2 Birch,1":         "Birch", // numbered anew
		"Ash,2 Alder,3 Birch,1":   "Birch",
		"Alder,1 Beech,2 Birch,9": "Beech", // its old name has gone to a new station
		"Alder,2":                 "",
		"Alder,1 Beech,3":         "",
	} {
		assert.Equal(t, want, read(stations).Successor(old, "Birch"), stations)
	}
}

func TestATimeThatTheClocksSkipOrRepeat(t *testing.T) {
	for _, c := range []struct {
		zone, date string
		at         time.Duration
		want       string
	}{
		{"Europe/Berlin", "2027-03-28", 150 * time.Minute, "2027-03-28T03:00:00+02:00"},
		{"Europe/Berlin", "2027-03-28", 8 * time.Hour, "2027-03-28T08:00:00+02:00"},
		{"Europe/Berlin", "2027-10-31", 150 * time.Minute, "2027-10-31T02:30:00+02:00"},
		{"Europe/Berlin", "2027-10-31", 3 * time.Hour, "2027-10-31T03:00:00+01:00"},
		{"America/Santiago", "2027-09-05", 0, "2027-09-05T01:00:00-03:00"},
		{"America/Santiago", "2027-04-04", 0, "2027-04-04T00:00:00-04:00"},
		{"America/Havana", "2027-11-07", 0, "2027-11-07T00:00:00-04:00"},
		{"Australia/Lord_Howe", "2027-10-03", 135 * time.Minute, "2027-10-03T02:30:00+11:00"},
	} {
		zone, err := dictionary.LoadZone(c.zone)
		require.NoError(t, err)
		assert.Equal(t, c.want, dt.Date(t, c.date).At(c.at, zone).Format(time.RFC3339), "%+v", c)
	}
}
