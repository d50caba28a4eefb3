package dictionary

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"
)

// carPrefix is the length of the "02-" of a SeatID.
const carPrefix = 3

// Ranges writes the places whose indexes are set in free, one string for each
// car that has any: ["02:01A-18F", "03:01A,02C-18F"]. It never returns nil.
func (c *Class) Ranges(free *bitset.BitSet) []string {
	return c.AppendRanges(make([]string, 0, len(c.carEnds)), free)
}

// AppendRanges appends what Ranges returns to dst.
func (c *Class) AppendRanges(dst []string, free *bitset.BitSet) []string {
	var buffer [512]byte
	at, more := free.NextSet(0)
	for _, carEnd := range c.carEnds {
		text := buffer[:0]
		for more && at < uint(carEnd) {
			end, found := free.NextClear(at)
			if !found {
				end = free.Len()
			}
			end = min(end, uint(carEnd))
			first := c.Places[at].ID
			if len(text) == 0 {
				text = append(append(text, first[:carPrefix-1]...), ':')
			} else {
				text = append(text, ',')
			}
			text = append(text, first[carPrefix:]...)
			if end-at > 1 {
				text = append(append(text, '-'), c.Places[end-1].ID[carPrefix:]...)
			}
			at, more = free.NextSet(end)
		}
		if len(text) > 0 {
			dst = append(dst, string(text))
		}
	}
	return dst
}

// Expand is the inverse of Ranges: it lists the places one by one.
func (c *Class) Expand(ranges []string) ([]SeatID, error) {
	ids := []SeatID{}
	for _, text := range ranges {
		car, list, _ := strings.Cut(text, ":")
		rest := c.Places
		for item := range strings.SplitSeq(list, ",") {
			from, to, isRange := strings.Cut(item, "-")
			if !isRange {
				to = from
			}
			first, last := placeIndex(rest, car, from), placeIndex(rest, car, to)
			if first < 0 || last < first {
				return nil, fmt.Errorf("class %s has no places %s:%s in that order", c.Name, car, item)
			}
			for _, place := range rest[first : last+1] {
				ids = append(ids, place.ID)
			}
			rest = rest[last+1:]
		}
	}
	return ids, nil
}

func placeIndex(places []Place, car, seat string) int {
	id := SeatID(car + "-" + seat)
	return slices.IndexFunc(places, func(p Place) bool { return p.ID == id })
}

// The sizes, in BSON, of the parts of a remaining document.
const (
	maxDocumentBytes = 16<<20 - 32<<10 // MongoDB's limit, less room for other fields and the command
	nestedBytes      = 7               // a named subdocument or array, without its name
	classBytes       = 2*nestedBytes + len("seats") + len("count") + 10
	carBytes         = 9 + carPrefix // a string in an array
)

// worstBytes bounds what the class takes for one pair of calls. Of three
// neighbouring places, a list of ranges names at most two.
func (c *Class) worstBytes() int {
	size, start := classBytes+len(c.Name), 0
	for _, end := range c.carEnds {
		size += carBytes
		for three := range slices.Chunk(c.Places[start:end], 3) {
			size += min(2, len(three)) * (len(three[len(three)-1].ID) - carPrefix + 1)
		}
		start = end
	}
	return size
}

// checkFit refuses a train whose remaining document could outgrow MongoDB's limit.
func checkFit(calls []Call, consist *Consist) error {
	size := 0
	for i := range calls {
		size += (i+1)*(nestedBytes+len(calls[i].Key)) + i*consist.pairBytes
	}
	if size > maxDocumentBytes {
		return fmt.Errorf("with %d stops and %d places its remaining document could take %.1f MiB, "+
			"and MongoDB holds 16; split the train or take places off", len(calls), consist.Size(), float64(size)/(1<<20))
	}
	return nil
}
