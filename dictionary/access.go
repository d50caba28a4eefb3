package dictionary

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

// Access says for whom a place is kept. It is empty for most.
type Access string

// The kinds of accessible place.
const (
	Wheelchair Access = "wheelchair"
	Companion  Access = "companion" // for somebody who travels with a wheelchair user
)

var placeName = regexp.MustCompile(`^(?:(\d{1,2})-)?(\d{1,4})([A-Z]?)$`)

// mark reads the car's lists of accessible places, and gives them one spelling. It returns each place's Access by its
// index in the car. before is the last row that another class has in the same car.
func (car *Car) mark(plan layout, before int) (map[int]Access, error) {
	marked := map[int]Access{}
	for _, list := range []struct {
		access Access
		text   *string
	}{{Wheelchair, &car.Wheelchair}, {Companion, &car.Companion}} {
		var names []string
		for _, name := range strings.FieldsFunc(strings.ToUpper(width.Fold.String(*list.text)), func(r rune) bool { return strings.ContainsRune(" ,;/、", r) }) {
			n, ok := car.find(plan, before, name)
			if !ok {
				return nil, fmt.Errorf("car %d has no place %.20q in class %s to mark as %s; list them as in 01A 01F", car.Car, name, car.Class, list.access)
			} else if marked[n] != "" {
				return nil, fmt.Errorf("car %d marks place %s twice", car.Car, name)
			}
			marked[n], names = list.access, append(names, fmt.Sprintf("%02d%s", before+n/len(plan.positions)+1, plan.positions[n%len(plan.positions)].letter))
		}
		*list.text = strings.Join(names, " ")
	}
	return marked, nil
}

// find returns the index in the car of a place that is written as 1A, 01A or 02-01A.
func (car *Car) find(plan layout, before int, name string) (n int, ok bool) {
	parts := placeName.FindStringSubmatch(name)
	if parts == nil || car.Class == Standing {
		return 0, false
	}
	number, unnumbered := strconv.Atoi(parts[1])
	row, _ := strconv.Atoi(parts[2]) // the pattern admits only digits
	across := slices.IndexFunc(plan.positions, func(p position) bool { return p.letter == parts[3] })
	n = (row-before-1)*len(plan.positions) + across
	return n, (unnumbered != nil || number == car.Car) && across >= 0 && row > before && n < car.Places
}
