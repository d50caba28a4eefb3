package tour

import (
	"fmt"
	"slices"
	"strconv"

	"railpool/dictionary"
)

// turned returns a train's cars as if it ran the other way round, so that most of its seats change.
func turned(train *dictionary.Train) []dictionary.Car {
	cars := slices.Clone(train.Consist.Cars)
	first, last := cars[0].Car, cars[len(cars)-1].Car
	for i := range cars {
		cars[i].Car = first + last - cars[i].Car
	}
	return cars
}

// skippable returns a station that a train can pass through, or none if it has only two calls.
func skippable(train *dictionary.Train) []string {
	if len(train.Calls) < 3 {
		return []string{}
	}
	return []string{train.Calls[1].Station}
}

// replan leaves the run with the trainset that it had.
func (r *round) replan(train *dictionary.Train) {
	run, car := with{"date": r.date, "train": r.train}, object{"car": train.Consist.Cars[0].Car}
	r.call("withdrawPlaces", r.operator, run, car)
	r.call("reinstatePlaces", r.operator, run, car)
	r.call("swapTrainset", r.operator, merged(run, with{"dry_run": "true"}), object{"cars": turned(train)})
	r.call("swapTrainset", r.operator, run, object{"cars": turned(train)})
	r.call("undoChange", r.operator, run, nil)
	r.call("closeCalls", r.operator, run, object{"closed": skippable(train)})
	r.refused("updateRun", r.operator, run, nil) // no run is kept, as the timetable never changes
	r.call("updateRuns", r.operator, nil, nil)
}

// replanByCommand is replan with commands.
func (r *round) replanByCommand(train *dictionary.Train) {
	car := strconv.Itoa(train.Consist.Cars[0].Car)
	r.run("run withdraw", r.date, r.train, car)
	r.run("run reinstate", r.date, r.train, car)
	trainset := []string{r.date, r.train}
	for _, car := range turned(train) {
		trainset = append(trainset, "--car", fmt.Sprintf("%d,%s,%d,%s", car.Car, car.Class, car.Places, car.Layout))
	}
	r.run("run consist --dry-run", trainset...)
	r.run("run consist", trainset...)
	r.run("run undo", r.date, r.train)
	calls := "--all"
	if stations := skippable(train); len(stations) > 0 {
		calls = "--skip=" + stations[0]
	}
	r.run("run calls", r.date, r.train, calls)
	r.run("run update-all")
}
