package main

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// maxCalls is what a bigint of legs allows.
const maxCalls = 64

// A call is one stop of a run, in minutes after the first midnight.
type call struct {
	station        string
	arrive, depart int
}

// A run is one train on the baseline's only day.
type run struct {
	id     int32
	train  string
	calls  []call
	places map[string]int // by class
}

// A ride is a run between two of its calls.
type ride struct {
	*run
	from, to int
}

func (r ride) legs() int64 { return 1<<r.to - 1<<r.from }

type timetable struct {
	runs  map[string]*run
	rides map[[2]string][]ride // by station pair
}

// readTimetable reads a clean dictionary folder whose stops.csv has the day column.
func readTimetable(folder string) (*timetable, error) {
	t := &timetable{runs: map[string]*run{}, rides: map[[2]string][]ride{}}
	consists := map[string]map[string]int{}
	err := eachRow(folder, "consists.csv", func(row map[string]string) error {
		if consists[row["consist"]] == nil {
			consists[row["consist"]] = map[string]int{}
		}
		places, err := strconv.Atoi(row["places"])
		consists[row["consist"]][row["class"]] += places
		return err
	})
	if err != nil {
		return nil, err
	}
	err = eachRow(folder, "trains.csv", func(row map[string]string) error {
		t.runs[row["train"]] = &run{id: int32(len(t.runs)), train: row["train"], places: consists[row["consist"]]}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return t, eachRow(folder, "stops.csv", t.addCall)
}

func (t *timetable) addCall(row map[string]string) error {
	r := t.runs[row["train"]]
	day, err := strconv.Atoi(row["day"])
	if r == nil || err != nil {
		return fmt.Errorf("unknown train or day in %v", row)
	}
	if len(r.calls) == maxCalls {
		return fmt.Errorf("%s has more than %d calls", r.train, maxCalls)
	}
	c := call{row["station"], day*1440 + minutes(row["arrive"]), day*1440 + minutes(row["depart"])}
	if c.depart < c.arrive {
		c.depart += 1440
	}
	for from, earlier := range r.calls {
		if earlier.depart < 1440 {
			pair := [2]string{earlier.station, c.station}
			t.rides[pair] = append(t.rides[pair], ride{r, from, len(r.calls)})
		}
	}
	r.calls = append(r.calls, c)
	return nil
}

// minutes reads HH:MM as a time of day. The blank cell at either end of a run is 0.
func minutes(clock string) int {
	var hour, minute int
	_, _ = fmt.Sscanf(clock, "%d:%d", &hour, &minute)
	return hour%24*60 + minute
}

func eachRow(folder, name string, use func(map[string]string) error) error {
	f, err := os.Open(filepath.Join(folder, name))
	if err != nil {
		return err
	}
	defer f.Close()
	records, err := csv.NewReader(f).ReadAll()
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	for i := 1; i < len(records); i++ {
		row := map[string]string{}
		for j, column := range records[0] {
			row[strings.TrimPrefix(column, "\ufeff")] = records[i][j]
		}
		if err := use(row); err != nil {
			return fmt.Errorf("%s:%d: %w", name, i+1, err)
		}
	}
	return nil
}
