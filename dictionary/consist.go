package dictionary

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"
)

// Standing is the name of the class that has places but no seats.
const Standing = "standing"

// Car is the places of one class in one car.
type Car struct {
	Car    int    `bson:"car" json:"car"`
	Class  string `bson:"class" json:"class"`
	Places int    `bson:"places" json:"places"`
	Layout string `bson:"layout,omitempty" json:"layout,omitempty"`
	// These list places of the car, with spaces between, as in "01A 01F".
	Wheelchair string `bson:"wheelchair,omitempty" json:"wheelchair,omitempty"`
	Companion  string `bson:"companion,omitempty" json:"companion,omitempty"`
}

// SeatID names a place in a train: 02-05A, the berth 09-05L, the numbered
// place 01-118 or the standing place 01-S01.
type SeatID string

// Place is one seat, berth or standing place.
type Place struct {
	ID            SeatID
	Car, Row      int    // a numbered or standing place is a row of its own
	Letter        string // a seat's letter, or the initial of a berth's level
	Level         int    // indexes its class's Levels
	Window, Aisle bool
	Access        Access
}

// Class is all of a consist's places of one kind.
type Class struct {
	Name        string
	Places      []Place          // by car, row and position; cars added to a run come last
	Levels      []string         // [""] unless they are berths
	LevelPlaces []*bitset.BitSet // for each level, its indexes in Places
	Standing    bool
	Accessible  *bitset.BitSet // the places that have an Access; nil if there are none

	carEnds []int // for each car, the index after its last place
}

// Consist is the cars that make up a train.
type Consist struct {
	Name    string
	Cars    []Car
	Classes []Class

	seats       map[SeatID]seatIndex
	rows        map[int]int // for each car, the last row in use
	pairBytes   int
	fingerprint string
}

type seatIndex struct{ class, place int32 }

// Class returns the index in Classes of the class of that name.
func (c *Consist) Class(name string) (int, bool) {
	for i := range c.Classes {
		if c.Classes[i].Name == name {
			return i, true
		}
	}
	return 0, false
}

// Find returns the indexes of a place's class, and of the place in that class.
func (c *Consist) Find(id SeatID) (class, place int, ok bool) {
	at, ok := c.seats[id]
	return int(at.class), int(at.place), ok
}

// Size returns the number of places.
func (c *Consist) Size() int { return len(c.seats) }

// newConsist lays out cars in the order given. On an error it also returns the
// index of the car at fault.
func newConsist(name string, cars []Car) (*Consist, int, error) {
	c := emptyConsist(name)
	for i, car := range cars {
		if err := c.add(car); err != nil {
			return nil, i, err
		}
	}
	c.seal()
	return c, 0, nil
}

func emptyConsist(name string) *Consist {
	return &Consist{Name: name, seats: map[SeatID]seatIndex{}, rows: map[int]int{}}
}

// add appends a car's places, or changes nothing and says why not.
func (c *Consist) add(car Car) error {
	car.Class = ClassName(car.Class)
	plan, err := parseLayout(car.Layout)
	if err != nil {
		return err
	}
	car.Layout = plan.text
	if err := c.admit(car, plan); err != nil {
		return err
	}
	access, err := car.mark(plan, c.rows[car.Car])
	if err != nil {
		return err
	}
	index, known := c.Class(car.Class)
	if !known {
		index = len(c.Classes)
		c.Classes = append(c.Classes, Class{Name: car.Class, Standing: car.Class == Standing})
	}
	class := &c.Classes[index]
	for n := range car.Places {
		position := plan.positions[n%len(plan.positions)]
		place := Place{Car: car.Car, Row: n/len(plan.positions) + 1, Letter: position.letter,
			Level: class.level(position.level), Window: position.window, Aisle: position.aisle, Access: access[n]}
		if class.Standing {
			place.ID = SeatID(fmt.Sprintf("%02d-S%02d", place.Car, place.Row))
		} else {
			place.Row += c.rows[car.Car]
			place.ID = SeatID(fmt.Sprintf("%02d-%02d%s", place.Car, place.Row, place.Letter))
		}
		c.seats[place.ID] = seatIndex{int32(index), int32(len(class.Places))}
		class.Places = append(class.Places, place)
	}
	if !class.Standing {
		c.rows[car.Car] = class.Places[len(class.Places)-1].Row
	}
	class.carEnds = append(class.carEnds, len(class.Places))
	c.Cars = append(c.Cars, car)
	return nil
}

func (c *Consist) admit(car Car, plan layout) error {
	if err := checkName("class", car.Class); err != nil {
		return err
	}
	index, known := c.Class(car.Class)
	switch {
	case strings.ContainsAny(car.Class, ".$"+AnyClass):
		return fmt.Errorf("class %q may not contain . $ or *", car.Class)
	case car.Car < 0 || car.Car > maxCar:
		return fmt.Errorf("car %d is not between 0 and %d", car.Car, maxCar)
	case car.Places < 1:
		return fmt.Errorf("car %d needs at least one place", car.Car)
	case car.Places > MaxPlaces-c.Size():
		return fmt.Errorf("a consist may have at most %d places", MaxPlaces)
	case !known && len(c.Classes) == maxClasses:
		return fmt.Errorf("a consist may have at most %d classes", maxClasses)
	case car.Class == Standing && car.Layout != "":
		return errors.New("standing places have no layout")
	case known && (c.Classes[index].Levels[0] == "") != (plan.positions[0].level == ""):
		return fmt.Errorf("class %s has berths in one car and seats in another", car.Class)
	case slices.ContainsFunc(c.Cars, func(o Car) bool { return o.Car == car.Car && o.Class == car.Class }):
		return fmt.Errorf("car %d has class %s twice", car.Car, car.Class)
	}
	return nil
}

// level returns the index of a level, which it adds if it is new.
func (c *Class) level(name string) int {
	if i := slices.Index(c.Levels, name); i >= 0 {
		return i
	}
	c.Levels = append(c.Levels, name)
	return len(c.Levels) - 1
}

// seal derives what needs every car.
func (c *Consist) seal() {
	var d digest
	for i := range c.Classes {
		class := &c.Classes[i]
		for range class.Levels {
			class.LevelPlaces = append(class.LevelPlaces, bitset.New(uint(len(class.Places))))
		}
		d = d.text(class.Name).number(int64(len(class.Places)))
		for n, place := range class.Places {
			class.LevelPlaces[place.Level].Set(uint(n))
			d = d.text(string(place.ID)).text(class.Levels[place.Level]).flag(place.Window).flag(place.Aisle)
			if place.Access != "" {
				class.Accessible = cmp.Or(class.Accessible, bitset.New(uint(len(class.Places)))).Set(uint(n))
				d = d.text(string(place.Access))
			}
		}
		c.pairBytes += class.worstBytes()
	}
	c.rows, c.fingerprint = nil, d.sum()
}
