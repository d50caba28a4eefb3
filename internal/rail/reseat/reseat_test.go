package reseat_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"railpool/internal/rail/reseat"
)

type (
	riders = []reseat.Rider
	seats  = []reseat.Seat
)

var none = reseat.None

func at(class, place int) reseat.Seat { return reseat.Seat{Class: class, Place: place} }

func TestClassesAndMoves(t *testing.T) {
	up, down := []int{1}, []int{0}
	for name, c := range map[string]struct {
		places []int // by class
		riders riders
		want   seats
	}{
		"surviving seats stand, a guest's too": {
			[]int{2, 1},
			riders{{To: 1, Seat: at(0, 1)}, {To: 2, Seat: at(1, 0), Better: up}},
			seats{at(0, 1), at(1, 0)},
		},
		"gaps are joined by moving one rider rather than two": {
			[]int{2},
			riders{
				{To: 1, Seat: at(0, 0)}, {From: 1, To: 2, Seat: at(0, 0)}, {From: 2, To: 3, Seat: at(0, 1)},
				{To: 3, Seat: none},
			},
			seats{at(0, 0), at(0, 0), at(0, 0), at(0, 1)},
		},
		"two riders move rather than one who is aboard": {
			[]int{2},
			riders{
				{To: 1, Seat: at(0, 0), Aboard: true}, {From: 1, To: 2, Seat: at(0, 1)},
				{From: 2, To: 3, Seat: at(0, 1)}, {To: 3, Seat: none, Aboard: true},
			},
			seats{at(0, 0), at(0, 0), at(0, 0), at(0, 1)},
		},
		"the overflow goes up, then down, then off": {
			[]int{1, 0, 1},
			riders{
				{To: 1, Seat: none, Own: 1, Better: []int{2}, Worse: down},
				{To: 1, Seat: none, Own: 1, Better: []int{2}, Worse: down},
				{To: 1, Seat: none, Own: 1, Better: []int{2}, Worse: down},
			},
			seats{at(2, 0), at(0, 0), none},
		},
		"a rider whose class is gone takes another": {
			[]int{1}, riders{{To: 1, Seat: none, Own: -1, Worse: down}}, seats{at(0, 0)},
		},
		"a late buyer yields a surviving seat": {
			[]int{1}, riders{{To: 2, Seat: none}, {To: 1, Seat: at(0, 0)}}, seats{at(0, 0), none},
		},
		"a late buyer who is aboard does not": {
			[]int{1}, riders{{To: 2, Seat: none}, {To: 1, Seat: at(0, 0), Aboard: true}}, seats{none, at(0, 0)},
		},
		"a guest yields to an owner, and then outranks a later buyer": {
			[]int{1, 1},
			riders{{To: 1, Seat: at(1, 0), Better: up}, {To: 1, Seat: at(0, 0)}, {To: 1, Seat: none, Own: 1}},
			seats{at(0, 0), none, at(1, 0)},
		},
		"the upgrade goes to the rider whose seat is gone": {
			[]int{1, 1},
			riders{{To: 1, Seat: none, Better: up}, {To: 1, Seat: at(0, 0), Better: up}},
			seats{at(1, 0), at(0, 0)},
		},
		"it does so too when a later rider is unseated": {
			[]int{1, 1},
			riders{
				{To: 1, Seat: none, Better: up}, {To: 1, Seat: at(0, 0), Better: up},
				{To: 1, Seat: none, Better: up},
			},
			seats{at(1, 0), at(0, 0), none},
		},
		"the upgrade goes to the ride that the better class can take": {
			[]int{1, 1},
			riders{
				{To: 1, Seat: none, Better: up}, {To: 2, Seat: none, Better: up},
				{From: 1, To: 2, Seat: at(1, 0), Own: 1},
			},
			seats{at(1, 0), at(0, 0), at(1, 0)},
		},
		"a waiting rider takes only what is left": {
			[]int{0, 1},
			riders{{To: 1, Seat: none, Own: 1, Waiting: true}, {To: 1, Seat: none, Better: up}},
			seats{none, at(1, 0)},
		},
		"others shift for a waiting rider": {
			[]int{2},
			riders{
				{To: 1, Seat: at(0, 0), Aboard: true}, {From: 1, To: 2, Seat: at(0, 1)},
				{To: 2, Seat: none, Waiting: true},
			},
			seats{at(0, 0), at(0, 0), at(0, 1)},
		},
	} {
		tr := train{legs: 3, riders: c.riders}
		for _, places := range c.places {
			tr.classes = append(tr.classes, layout(places, 5))
		}
		for i := range tr.riders {
			tr.riders[i].Party = i
		}
		assert.Equal(t, c.want, tr.solve(), name)
	}
}

func TestPartiesKeepToOneClass(t *testing.T) {
	of := func(party int) reseat.Rider {
		return reseat.Rider{To: 1, Party: party, Seat: none, Better: []int{1, 2}}
	}
	for name, c := range map[string]struct {
		places []int
		riders riders
		want   []int
	}{
		"a lone rider is upgraded in their stead":  {[]int{2, 1, 0}, riders{of(1), of(2), of(2)}, []int{1, 0, 0}},
		"they pass over a class that is too small": {[]int{0, 1, 2}, riders{of(1), of(1)}, []int{2, 2}},
		"they split rather than lose a place":      {[]int{0, 1, 1}, riders{of(1), of(1)}, []int{1, 2}},
	} {
		tr := train{legs: 1, riders: c.riders}
		for _, places := range c.places {
			tr.classes = append(tr.classes, layout(places, 5))
		}
		var got []int
		for _, seat := range tr.solve() {
			got = append(got, seat.Class)
		}
		assert.Equal(t, c.want, got, name)
	}
}

func TestWishes(t *testing.T) {
	type places = []reseat.Place
	mover := func(like reseat.Place) reseat.Rider { return reseat.Rider{To: 1, Seat: none, Like: like} }
	anyone := mover(reseat.Place{})
	for name, c := range map[string]struct {
		places places
		riders riders
		want   []int
	}{
		"a party takes one row": {
			places{{Row: 0}, {Row: 1}, {Row: 2}, {Row: 2}}, riders{anyone, anyone}, []int{2, 3},
		},
		"or else one car": {
			places{{Car: 0}, {Car: 1}, {Car: 1, Row: 1}}, riders{anyone, anyone}, []int{1, 2},
		},
		"a rider joins a mate who did not move": {
			places{{Car: 0}, {Car: 1}, {Car: 1, Row: 1}, {Car: 1, Row: 1}},
			riders{{To: 1, Seat: at(0, 3)}, anyone}, []int{3, 2},
		},
		"but moves no stranger to do so": {
			places{{Car: 0}, {Car: 1}, {Car: 1}},
			riders{{To: 1, Seat: at(0, 1)}, {To: 1, Seat: at(0, 2), Party: 1}, anyone}, []int{1, 2, 0},
		},
		"the level counts above the window": {
			places{{Level: "upper", Window: true}, {Car: 9, Level: "lower"}},
			riders{mover(reseat.Place{Level: "lower", Window: true})}, []int{1},
		},
		"the window counts above the car": {
			places{{}, {Car: 9, Window: true}}, riders{mover(reseat.Place{Window: true})}, []int{1},
		},
		"the nearest car comes last": {
			places{{Car: 1}, {Car: 4}, {Car: 8}}, riders{mover(reseat.Place{Car: 5})}, []int{1},
		},
	} {
		var got []int
		for _, seat := range reseat.Solve(1, []places{c.places}, c.riders) {
			got = append(got, seat.Place)
		}
		assert.Equal(t, c.want, got, name)
	}
}
