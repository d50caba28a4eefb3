package timetable

import (
	"math"
	"math/rand/v2"
)

const (
	nationalSide    = 6 // hubs along one side of the country
	citiesPerLink   = 6
	stationsPerCity = 4 // on each of the two lines; the first is the city's main one
)

var (
	syllables = []rune("安宁平阳山川江河湖海林丰兴长永新武德昌清云龙凤金玉泉溪岭原康泰和")
	suffixes  = [lines][stationsPerCity]string{fast: {"南", "东", "北", "西"}, slow: {"", "镇", "营", "桥"}}
)

// Every corridor has a high-speed line and an old one, with their own stations.
const (
	fast = iota
	slow
	lines
)

type city struct {
	name     string
	saleHour int
}

// A hub is a large city where corridors meet.
type hub struct {
	city
	weight float64 // how much traffic it draws
	links  []link
}

// A link is one direction of the corridor to a neighbouring hub.
type link struct {
	to     *hub
	cities []city
	km     float64
}

// network is a grid of hubs, busier towards one corner.
type network struct {
	hubs   []*hub
	cities []city // between the hubs
	named  int
}

func newNetwork(scale float64, random *rand.Rand) *network {
	n := &network{}
	side := max(2, int(math.Round(nationalSide*math.Sqrt(scale))))
	for i := range side * side {
		row, column := i/side, i%side
		h := &hub{city: n.newCity(random), weight: math.Exp(float64(row+column)/float64(side) + random.Float64())}
		if column > 0 {
			n.connect(h, n.hubs[i-1], random)
		}
		if row > 0 {
			n.connect(h, n.hubs[i-side], random)
		}
		n.hubs = append(n.hubs, h)
	}
	return n
}

func (n *network) newCity(random *rand.Rand) city {
	var name []rune
	for i := n.named; i > 0 || len(name) < 2; i /= len(syllables) {
		name = append(name, syllables[i%len(syllables)])
	}
	n.named++
	return city{string(name), 8 + random.IntN(11)}
}

func (n *network) connect(a, b *hub, random *rand.Rand) {
	out, back := make([]city, citiesPerLink), make([]city, citiesPerLink)
	for i := range out {
		out[i] = n.newCity(random)
		back[citiesPerLink-1-i] = out[i]
	}
	n.cities = append(n.cities, out...)
	km := 250 + 300*random.Float64()
	a.links, b.links = append(a.links, link{b, out, km}), append(b.links, link{a, back, km})
}

type stop struct {
	station string
	km      float64
}

// route returns up to count stops along corridors, through no hub twice. A
// train calls at every hub, at many main stations and at few of the others.
func (n *network) route(line, count int, random *rand.Rand) []stop {
	at := weighted(n.hubs, func(h *hub) float64 { return h.weight }, random)
	stops := []stop{{at.name + suffixes[line][0], 0}}
	passed := map[*hub]bool{}
	skipped := random.IntN(3) // not every train starts at a hub
	for km := 0.0; len(stops) < skipped+count; {
		passed[at] = true
		next := weighted(at.links, func(l link) float64 {
			if passed[l.to] {
				return 0
			}
			return l.to.weight
		}, random)
		if passed[next.to] {
			break
		}
		step := next.km / (citiesPerLink*stationsPerCity + 1)
		for _, c := range next.cities {
			for i, suffix := range suffixes[line] {
				km += step
				if chance := random.Float64(); chance < 0.09 || i == 0 && chance < 0.6 {
					stops = append(stops, stop{c.name + suffix, km})
				}
			}
		}
		at, km = next.to, km+step
		stops = append(stops, stop{at.name + suffixes[line][0], km})
	}
	stops = stops[min(skipped, len(stops)-2):]
	return stops[:min(count, len(stops))]
}

// weighted draws an item. If none has weight, it returns the last.
func weighted[T any](items []T, weight func(T) float64, random *rand.Rand) T {
	total := 0.0
	for _, item := range items {
		total += weight(item)
	}
	left := total * random.Float64()
	for _, item := range items {
		if left -= weight(item); left < 0 {
			return item
		}
	}
	return items[len(items)-1]
}
