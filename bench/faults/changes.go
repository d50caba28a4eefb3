package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"railpool/dictionary"
)

// The kinds of change.
const (
	swap         = "swap"
	withdraw     = "withdrawal"
	reinstate    = "reinstatement"
	closeCalls   = "closing of calls"
	restoreCalls = "restoring of calls"
	retime       = "retiming"
	undo         = "undo"
	rebook       = "cancellation with rebooking"
	refundAll    = "cancellation"
)

// runPlan is what an operator can change of a run. Its lists are never edited in place.
type runPlan struct {
	cars      []dictionary.Car
	withdrawn []int
	closed    []string
	delay     int // minutes
	cancelled bool
}

// knownRun is a run as its operator's changes must have left it.
type knownRun struct {
	train, date int
	runPlan
	earlier []runPlan // that undos go back to
	log     []string  // how each entry starts, oldest first
}

func (t timetable) knownRuns() (runs []*knownRun) {
	for n := range t.trains * t.days {
		runs = append(runs, &knownRun{train: n % t.trains, date: n / t.trains, runPlan: runPlan{cars: t.cars()}})
	}
	return runs
}

func (r *knownRun) id() string   { return day(r.date) + "/" + trainName(r.train) }
func (r *knownRun) path() string { return "/v1/runs/" + r.id() }

// change is a request, and the plan and the entry in the log that must come of it.
type change struct {
	run                 *knownRun
	kind, action, entry string
	body                any
	next                runPlan
}

func (c change) cancels() bool { return c.next.cancelled }

// followed reports whether the run's orders may follow the change in steps.
func (c change) followed() bool { return c.cancels() || c.kind == retime }

func (r *knownRun) note(c change) {
	if c.kind == undo {
		r.earlier = r.earlier[:len(r.earlier)-1]
	} else {
		r.earlier = append(r.earlier, r.runPlan)
	}
	r.runPlan, r.log = c.next, append(r.log, c.entry)
}

// drawChange returns a change of a kind to any run that can take one.
func drawChange(kind string, runs []*knownRun, random *rand.Rand) (change, bool) {
	for _, n := range random.Perm(len(runs)) {
		if c := runs[n].draw(kind, random); c.action != "" && !runs[n].cancelled {
			return c, true
		}
	}
	return change{}, false
}

// draw returns a change with no action if the run has nothing for it to work on.
func (r *knownRun) draw(kind string, random *rand.Rand) change {
	c := change{run: r, kind: kind, next: r.runPlan}
	ask := func(action, entry string, body any) { c.action, c.entry, c.body = action, entry, body }
	switch {
	case kind == swap:
		c.next.cars, c.next.withdrawn = drawTrainset(len(r.cars), random), nil
		ask("consist", fmt.Sprintf("swapped the trainset for car %d:", c.next.cars[0].Car), object{"cars": c.next.cars})
	case kind == withdraw && len(r.withdrawn) == 0:
		car := r.cars[1+random.IntN(len(r.cars)-1)].Car
		c.next.withdrawn = []int{car}
		ask("withdraw", fmt.Sprint("withdrew car ", car), object{"car": car})
	case kind == reinstate && len(r.withdrawn) > 0:
		c.next.withdrawn = nil
		ask("reinstate", fmt.Sprint("reinstated car ", r.withdrawn[0]), object{"car": r.withdrawn[0]})
	case kind == closeCalls:
		c.next.closed = []string{stations[random.IntN(len(stations))]}
		ask("calls", "skips "+c.next.closed[0], object{"closed": c.next.closed})
	case kind == restoreCalls && len(r.closed) > 0:
		c.next.closed = nil
		ask("calls", "serves all its calls", object{"closed": []string{}})
	case kind == retime:
		delays := slices.DeleteFunc([]int{-15, 0, 10, 45, 120}, func(minutes int) bool { return minutes == r.delay })
		c.next.delay = delays[random.IntN(len(delays))]
		ask("retime", fmt.Sprintf("retimed by %+d min", c.next.delay), object{"minutes": c.next.delay})
	case kind == undo && len(r.earlier) > 0:
		c.next = r.earlier[len(r.earlier)-1]
		ask("undo", "undid", nil)
	case kind == rebook || kind == refundAll:
		c.next.cancelled = true
		ask("cancel", "cancelled", object{"rebook": kind == rebook})
	}
	return c
}

// drawTrainset returns cars that may have more or fewer places than the timetable's, under numbers of which it has only some.
func drawTrainset(count int, random *rand.Rand) (cars []dictionary.Car) {
	for _, n := range slices.Sorted(slices.Values(random.Perm(2 * count)[:count])) {
		cars = append(cars, dictionary.Car{Car: n + 1, Class: "second", Places: 75 + 5*random.IntN(9), Layout: "ABC-DF"})
	}
	cars[0].Class, cars[0].Places, cars[0].Layout = "first", firstClass*(1+random.IntN(4)), "AC-F"
	return cars
}
