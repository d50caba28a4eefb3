package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"railpool/dictionary"
)

// The railway's clock starts at opening. Trains run from firstDay on, all within the sale window.
var (
	zone     = time.FixedZone("", 8*60*60)
	opening  = time.Date(2027, 3, 10, 10, 0, 0, 0, zone)
	firstDay = opening.AddDate(0, 0, 3)
	stations = []string{"A", "B", "C", "D", "E"}
)

// firstClass is so few seats that a waitlist forms.
const firstClass = 3

// timetable is trains G1, G2 and so on, along one line.
type timetable struct{ trains, days, seats int }

func trainName(n int) string { return fmt.Sprint("G", n+1) }
func day(n int) string       { return firstDay.AddDate(0, 0, n).Format(time.DateOnly) }

// dwell is how long a train stands at each call.
const dwell = 5 * time.Minute

// arrival returns when every train of a day is to reach a call.
func arrival(date, call int) time.Time {
	return time.Date(firstDay.Year(), firstDay.Month(), firstDay.Day()+date, 8+call, 0, 0, 0, zone)
}

func (t timetable) cars() []dictionary.Car {
	cars := []dictionary.Car{{Car: 1, Class: "first", Places: firstClass, Layout: "AC-F"}}
	for sold := 0; sold < t.seats; sold += 100 {
		cars = append(cars, dictionary.Car{Car: 2 + sold/100, Class: "second", Places: min(100, t.seats-sold), Layout: "ABC-DF"})
	}
	return cars
}

// write makes a dictionary folder. Each of its extra trains runs once, long after the sale window.
func (t timetable) write(dir string, extra int) error {
	trains, stops := []byte("train,consist,tariff,first_date,last_date\n"), []byte("train,station,arrive,depart,km\n")
	for n := range t.trains + extra {
		first, last := day(0), day(t.days-1)
		if n >= t.trains {
			first, last = day(300), day(300)
		}
		trains = fmt.Appendf(trains, "%s,set,fares,%s,%s\n", trainName(n), first, last)
		for i, station := range stations {
			// Trains differ in distance, so that a change has money to ask for or to give back.
			arrive, depart := arrival(0, i).Format("15:04"), arrival(0, i).Add(dwell).Format("15:04")
			stops = fmt.Appendf(stops, "%s,%s,%s,%s,%d\n", trainName(n), station, arrive, depart, i*(100+7*(n%10)))
		}
	}
	consists := []byte("consist,car,class,places,layout\n")
	for _, car := range t.cars() {
		consists = fmt.Appendf(consists, "set,%d,%s,%d,%s\n", car.Car, car.Class, car.Places, car.Layout)
	}
	err := os.MkdirAll(dir, 0o700)
	for name, text := range map[string][]byte{
		"trains.csv": trains, "stops.csv": stops, "consists.csv": consists,
		"tariffs.csv": []byte("tariff,class,base,per_km\nfares,second,5,0.46\nfares,first,5,0.74\n"),
	} {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), text, 0o600))
	}
	return err
}
