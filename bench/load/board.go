package load

import (
	"math/rand/v2"
	"net/http"
	"slices"
)

// Rider is one passenger of a paid order, on their way to a gate.
type Rider struct {
	sale *Sale
	nth  int
	code string // "" if they show their ID card
}

// Riders returns the party of a paid order, who will show their ID cards.
func Riders(s *Sale, party int) []Rider {
	riders := make([]Rider, party)
	for nth := range riders {
		riders[nth] = Rider{sale: s, nth: nth}
	}
	return riders
}

// FetchCodes is Riders for a party who will show the codes on their order's page.
func (c *Client) FetchCodes(s *Sale, party int) []Rider {
	const field = `"code":"`
	a, riders := c.getAsCaller("/v1/orders/", s.Order), Riders(s, party)
	if !c.count(Lookups, a.is(http.StatusOK) && a.times(field) == party) {
		return nil
	}
	for nth := range riders {
		riders[nth].code, a = string(a.text(field)), a.after(field)
	}
	return riders
}

// Mingle returns the riders of some parties in a seeded order, so that neighbours share neither an order nor a run.
func Mingle(parties [][]Rider, seed uint64) []Rider {
	riders := slices.Concat(parties...)
	rand.New(rand.NewPCG(seed, 4)).Shuffle(len(riders), func(i, j int) { riders[i], riders[j] = riders[j], riders[i] })
	return riders
}

func (c *Client) scan(r Rider) answer {
	b := appendAll(c.body[:0], `{"station":`, r.sale.from, ",")
	if r.code == "" {
		b = appendIdentity(b, r.sale.person+uint64(r.nth))
	} else {
		b = appendAll(b, `"code":"`, r.code, `"`)
	}
	c.body = appendAll(b, "}")
	return c.post("/v1/boardings")
}

// Board shows a rider to the gate of their station, which must let them in.
func (c *Client) Board(r Rider) { c.count(Boardings, c.scan(r).admits(r.sale.Order)) }

// BoardAgain shows a rider who has been let in, and who must be refused for that.
func (c *Client) BoardAgain(r Rider) { c.count(Boardings, c.scan(r).alreadyBoarded()) }
