package load

import (
	"encoding/json"
	"math/rand/v2"
	"sync/atomic"

	"railpool/bench/timetable"
	"railpool/dictionary"
)

// stock is one class of one train, with its names ready as JSON.
type stock struct {
	train, class string
	stations     []string
	places       int
	rides        []timetable.Ride
}

func newStock(t *dictionary.Train, class int) *stock {
	c := &t.Consist.Classes[class]
	s := &stock{train: quote(t.Name), class: quote(c.Name), places: len(c.Places), rides: timetable.Rides(t, class)}
	for _, call := range t.Calls {
		s.stations = append(s.stations, quote(call.Station))
	}
	return s
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // text always encodes
	return string(quoted)
}

// Wish is what one order asks for: a ride for a party.
type Wish struct {
	stock  *stock
	ride   timetable.Ride
	date   string
	party  int
	varied bool
	group  bool
}

func (s *stock) wish(date string, party int, random *rand.Rand) Wish {
	return Wish{stock: s, ride: s.rides[random.IntN(len(s.rides))], date: date, party: party}
}

// Deck deals wishes in a seeded order. It holds one card for each party's
// worth of places, so none of its first Size wishes can meet a sell-out.
type Deck struct {
	stocks []*stock
	cards  []int32 // indexes in stocks
	dates  []string
	party  int
	varied bool
	dealt  atomic.Int64
}

// NewDeck shuffles the places of trains that start on each of the dates.
func NewDeck(trains []*dictionary.Train, dates []dictionary.Date, party int, seed uint64) *Deck {
	d := &Deck{party: party}
	for _, date := range dates {
		d.dates = append(d.dates, date.String())
	}
	for _, t := range trains {
		for class := range t.Consist.Classes {
			if s := newStock(t, class); len(s.rides) > 0 {
				for range s.places / party {
					d.cards = append(d.cards, int32(len(d.stocks)))
				}
				d.stocks = append(d.stocks, s)
			}
		}
	}
	rand.New(rand.NewPCG(seed, 3)).Shuffle(len(d.cards), func(i, j int) { d.cards[i], d.cards[j] = d.cards[j], d.cards[i] })
	return d
}

// Varied gives each passenger a name, a phone and an email of their own from now on, and returns the deck.
func (d *Deck) Varied() *Deck {
	d.varied = true
	return d
}

// Size returns the number of orders that are sure to find places.
func (d *Deck) Size() int { return len(d.cards) * len(d.dates) }

// Deal returns the next wish, for any ride of its train.
func (d *Deck) Deal(random *rand.Rand) Wish {
	n := int(d.dealt.Add(1) - 1)
	card, pass := n%len(d.cards), n/len(d.cards)
	w := d.stocks[d.cards[card]].wish(d.dates[(card+pass)%len(d.dates)], d.party, random)
	w.varied = d.varied
	return w
}
