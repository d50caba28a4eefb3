package timetable

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"railpool/dictionary"
)

// Line is some daily trains that are alike. They are called Name1, Name2 and so on, and leave two minutes apart.
type Line struct {
	Name          string // a letter
	Origin        string // the station from which they all leave
	Trains, Calls int
	Cars          []dictionary.Car // in the classes business, first and second
}

// WriteLines writes a dictionary folder. Each line has 20 branches, which share only its origin.
func WriteLines(dir string, lines ...Line) error {
	const branches, starts, legKm, legSeconds, dwell = 20, 400, 50, 12 * 60, 2 * 60
	trains, stops := []byte("train,consist,tariff\n"), []byte("train,station,arrive,depart,km\n")
	consists := []byte("consist,car,class,places,layout\n")
	for _, line := range lines {
		for _, car := range line.Cars {
			consists = fmt.Appendf(consists, "%s,%d,%s,%d,%s\n", line.Name, car.Car, car.Class, car.Places, car.Layout)
		}
		for n := range line.Trains {
			name, start := fmt.Sprint(line.Name, n+1), 6*3600+n%starts*120
			trains = fmt.Appendf(trains, "%s,%s,express\n", name, line.Name)
			for call := range line.Calls {
				station, at := line.Origin, int32(start+call*legSeconds)
				if call > 0 {
					station = fmt.Sprintf("%s %d-%d", line.Origin, n%branches+1, call)
				}
				stops = fmt.Appendf(stops, "%s,%s,%s,%s,%d\n", name, station, dictionary.Clock(at), dictionary.Clock(at+dwell), call*legKm)
			}
		}
	}
	err := os.MkdirAll(dir, 0o750)
	for name, rows := range map[string][]byte{
		"trains.csv": trains, "stops.csv": stops, "consists.csv": consists, "tariffs.csv": []byte(tariffs),
	} {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), rows, 0o600))
	}
	return err
}
