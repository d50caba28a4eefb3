package load

import "net/http"

// Clue is one way to find a sale from a deck that is Varied.
type Clue struct {
	Name   string
	fields func(b []byte, s *Sale) []byte
}

// Clues lists the ways.
var Clues = []Clue{
	{"number", func(b []byte, s *Sale) []byte { return appendAll(b, `"number":"`, s.Ticket, `"`) }},
	{"document", func(b []byte, s *Sale) []byte { return appendIdentity(b, s.person) }},
	{"phone", func(b []byte, s *Sale) []byte { return appendPhone(b, s.person) }},
	{"email", func(b []byte, s *Sale) []byte { return appendEmail(b, s.person) }},
	{"name and date", func(b []byte, s *Sale) []byte { return appendAll(appendName(b, s.person), `,"date":"`, s.date, `"`) }},
}

// Find searches at the service desk, which must show the sale.
func (c *Client) Find(s *Sale, clue Clue) {
	c.body = append(clue.fields(append(c.body[:0], '{'), s), '}')
	a := c.post("/v1/desk/search")
	c.count(Lookups, a.is(http.StatusOK) && a.has(`"id":"`+s.Order+`"`))
}

// Read gets a page, which must hold a text.
func (c *Client) Read(path, text string) {
	a := c.getAsCaller(path)
	c.count(Lookups, a.is(http.StatusOK) && a.has(text))
}
