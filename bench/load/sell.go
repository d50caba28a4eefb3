package load

import (
	"encoding/json"
	"net/http"
	"strconv"
	"time"
)

// Sale is an order that was placed.
type Sale struct {
	Order  string
	Ticket string // its first
	person uint64 // of that ticket; the others follow on
	from   string // the station, as JSON
	date   string // of boarding, if its passenger is varied
}

// order asks for a wish in the names of new passengers, and returns the first of them.
func (c *Client) order(w Wish) (answer, uint64) {
	first := c.target.Serial.Add(uint64(w.party)) - uint64(w.party) + 1
	b := appendAll(c.body[:0], `{"tickets":[`)
	for i := range uint64(w.party) {
		b = appendAll(b, `{"train":`, w.stock.train, `,"date":"`, w.date, `","from":`, w.stock.stations[w.ride.From],
			`,"to":`, w.stock.stations[w.ride.To], `,"class":`, w.stock.class, `,"passenger":{`)
		b = append(appendPassenger(b, first+i, w.varied), "}},"...)
	}
	if b = append(b[:len(b)-1], ']'); w.group {
		b = append(b, `,"group":{"name":"A school"}`...)
	}
	c.body = appendAll(b, "}")
	return c.post("/v1/orders"), first
}

// Order places an order, which must be held.
func (c *Client) Order(w Wish) {
	a, _ := c.order(w)
	c.count(Orders, a.holds(w.party))
}

// Buy is Order for a caller that goes on with the sale.
func (c *Client) Buy(w Wish) (Sale, bool) {
	a, person := c.order(w)
	return c.sale(a, person, w)
}

// sale counts the answer to an order, which must be a hold.
func (c *Client) sale(a answer, person uint64, w Wish) (Sale, bool) {
	const id = `"id":"`
	tickets := a.after(`"tickets":`)
	sale := Sale{Order: string(a.text(id)), Ticket: string(tickets.text(id)), person: person, from: w.stock.stations[w.ride.From]}
	if w.varied {
		sale.date = string(tickets.text(`"date":"`))
	}
	return sale, c.count(Orders, a.holds(w.party) && sale.Order != "" && sale.Ticket != "")
}

// OrderInVain places an order, which must be refused as sold out.
func (c *Client) OrderInVain(w Wish) {
	a, _ := c.order(w)
	c.count(Orders, a.soldOut())
}

// Cancel gives up an unpaid order, and counts as a refund.
func (c *Client) Cancel(s Sale) {
	c.body = c.body[:0]
	c.count(Refunds, c.post("/v1/orders/", s.Order, "/cancel").cancelled())
}

// OrderOrWait is Order, but also accepts a 503, and then waits as long as it is told to.
func (c *Client) OrderOrWait(w Wish) {
	a, _ := c.order(w)
	if a.status != http.StatusServiceUnavailable {
		c.count(Orders, a.holds(w.party))
		return
	}
	seconds, err := strconv.Atoi(string(c.response.Header.Peek("Retry-After")))
	c.count(Shed, err == nil)
	c.pause(time.Duration(seconds) * time.Second)
}

func (c *Client) pay(s Sale, method string) answer {
	c.body = appendAll(c.body[:0], `{"method":"`, method, `"}`)
	return c.post("/v1/orders/", s.Order, "/payments")
}

// Pay pays for an order at once, by a method that needs no gateway.
func (c *Client) Pay(s Sale, method string) bool { return c.count(Payments, c.pay(s, method).paid()) }

// PayCash is Pay at a window.
func (c *Client) PayCash(s Sale) bool { return c.Pay(s, "cash") }

// StartPayment returns the page of a gateway at which an order can be paid.
func (c *Client) StartPayment(s Sale, method string) (page string, ok bool) {
	var payment struct {
		URL string `json:"url"`
	}
	a := c.pay(s, method)
	ok = a.is(http.StatusCreated) && json.Unmarshal(a.body, &payment) == nil && payment.URL != ""
	return payment.URL, c.count(Payments, ok)
}

// Callback delivers a gateway's signed notice of a payment, which must be acknowledged.
func (c *Client) Callback(method string, header http.Header, body []byte) {
	c.begin("POST", "/v1/payments/", method, "/callback")
	for name, values := range header {
		c.add(name, ": ", values[0], "\r\n")
	}
	c.count(Payments, c.send(body).status/100 == 2)
}

// Refund returns the first ticket of a paid order.
func (c *Client) Refund(s Sale) {
	c.body = c.body[:0]
	c.count(Refunds, c.post("/v1/tickets/", s.Ticket, "/refund").refunded())
}

// Lookup asks a kiosk for the one ticket of the nth passenger of a paid order.
func (c *Client) Lookup(s Sale, nth int) {
	c.body = append(appendIdentity(append(c.body[:0], '{'), s.person+uint64(nth)), '}')
	c.count(Lookups, c.post("/v1/kiosk/lookup").findsTicket())
}
