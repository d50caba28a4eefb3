package load

import (
	"net/http"
	"net/url"
	"strconv"

	"railpool/dictionary"
)

// Query is a search, and the fewest trains that its answer may list.
type Query struct {
	text   string
	trains int
}

// NewQuery prepares a search between two stations or cities.
func NewQuery(date dictionary.Date, from, to string, trains int) Query {
	return Query{url.Values{"date": {date.String()}, "from": {from}, "to": {to}}.Encode(), trains}
}

// Uncached returns the same search for a party of two, whose answer railpool works out each time.
func (q Query) Uncached() Query { return Query{q.text + "&party=2", q.trains} }

const availability = "/v1/availability?"

// Search asks what is left between two stations.
func (c *Client) Search(q Query) { c.count(Searches, c.get(availability, q.text).lists(q.trains)) }

// Sum is Search, and adds up a field of the classes shown, such as "remaining".
func (c *Client) Sum(q Query, field string) (int, bool) {
	a := c.get(availability, q.text)
	return a.sum(field), c.count(Searches, a.lists(q.trains))
}

// SearchCities asks what is left between all stations of two cities.
func (c *Client) SearchCities(q Query) {
	c.count(Searches, c.get(availability, q.text, "&city=true").lists(q.trains))
}

// Transfers asks for journeys with one change between two cities, and reports whether there is any.
func (c *Client) Transfers(q Query) bool {
	a := c.get("/v1/transfers?", q.text, "&city=true")
	return c.count(Searches, a.is(http.StatusOK) && a.has(`"journeys":[`)) && a.has(`"journeys":[{`)
}

// Bytes asks the baseline for a fixed reply of a size.
func (c *Client) Bytes(size int) {
	a := c.get("/bytes/", strconv.Itoa(size))
	c.count(Searches, a.status == http.StatusOK && len(a.body) == size)
}
