package railway

import (
	"net/http"
	"net/url"

	"github.com/stretchr/testify/require"
)

// These are the usual steps of a test. Each ends the test unless it succeeds.

// Hold orders rides and leaves them unpaid.
func (c *Caller) Hold(rides ...Ride) Order {
	c.node.railway.t.Helper()
	return As[Order](c.Post("/v1/orders", Tickets(rides...)).Is(http.StatusCreated))
}

// Buy orders rides and pays for them.
func (c *Caller) Buy(rides ...Ride) Order {
	c.node.railway.t.Helper()
	return c.Pay(c.Hold(rides...).ID)
}

// Pay pays an order, in cash at a window and otherwise on the sandbox's page, and returns it.
func (c *Caller) Pay(order string) Order {
	t := c.node.railway.t
	t.Helper()
	method := "sandbox"
	if As[struct{ Role string }](c.Get("/v1/sessions/current")).Role == "window" {
		method = "cash"
	}
	payment := As[Payment](c.Post("/v1/orders/"+order+"/payments", JSON{"method": method}).Is(http.StatusCreated))
	if method == "sandbox" {
		page, err := url.Parse(payment.URL)
		require.NoError(t, err)
		c.Post(page.Path, nil).Is(http.StatusSeeOther)
	}
	paid := c.Order(order)
	require.Equal(t, "paid", paid.Status)
	return paid
}

// Order reads an order.
func (c *Caller) Order(id string) Order {
	c.node.railway.t.Helper()
	return As[Order](c.Get("/v1/orders/" + id))
}

// AwaitStatus waits until an order has a status, and returns it.
func (c *Caller) AwaitStatus(id, status string) (order Order) {
	c.node.railway.t.Helper()
	c.node.railway.Eventually("order "+id+" is "+status, func() bool {
		order = c.Order(id)
		return order.Status == status
	})
	// A read can see a commit before its lane has told searches of it. A quote queues behind that lane.
	if len(order.Tickets) > 0 {
		c.Get("/v1/tickets/" + order.Tickets[0].ID + "/refund")
	}
	return order
}

// Ticket reads a paid ticket.
func (c *Caller) Ticket(id string) Ticket {
	c.node.railway.t.Helper()
	return As[Ticket](c.Get("/v1/tickets/" + id))
}

// Cancel cancels an unpaid order, or withdraws from the waitlist.
func (c *Caller) Cancel(order string) Order {
	c.node.railway.t.Helper()
	return As[Order](c.Post("/v1/orders/"+order+"/cancel", nil).Is(http.StatusOK))
}

// Refund refunds a ticket.
func (c *Caller) Refund(ticket string) Terms {
	c.node.railway.t.Helper()
	return As[Terms](c.Post("/v1/tickets/"+ticket+"/refund", nil).Is(http.StatusOK))
}

// Change changes a ticket to another train and date, and returns the new order.
func (c *Caller) Change(ticket, train, date string) Order {
	c.node.railway.t.Helper()
	return As[Order](c.Post("/v1/tickets/"+ticket+"/change", JSON{"train": train, "date": date}).Is(http.StatusCreated))
}

// WaitFor returns the body of a waitlist request for a party's through ride in second class, on any of some trains on D.
func WaitFor(party []Person, trains ...string) JSON {
	var choices []JSON
	for _, train := range trains {
		choices = append(choices, JSON{"train": train, "date": D, "class": "second"})
	}
	return JSON{"from": "武汉", "to": "深圳北", "passengers": party, "choices": choices}
}

// Wait joins the waitlist and prepays.
func (c *Caller) Wait(request JSON) Order {
	c.node.railway.t.Helper()
	return c.Pay(As[Order](c.Post("/v1/waitlist", request).Is(http.StatusCreated)).ID)
}

// Waiting reads the state of a waitlist request.
func (c *Caller) Waiting(order string) Waiting {
	c.node.railway.t.Helper()
	return As[Waiting](c.Get("/v1/waitlist/" + order))
}

// Search lists the direct trains between two stations.
func (c *Caller) Search(date, from, to string) []Offer {
	c.node.railway.t.Helper()
	return As[struct{ Trains []Offer }](c.Get("/v1/availability", "date", date, "from", from, "to", to)).Trains
}

// Offered returns what a search shows for a ride's train and class.
func (c *Caller) Offered(ride Ride) Class {
	t := c.node.railway.t
	t.Helper()
	offers := c.Search(ride.Date, ride.From, ride.To)
	for _, offer := range offers {
		for _, class := range offer.Classes {
			if offer.Train == ride.Train && class.Class == ride.Class {
				return class
			}
		}
	}
	require.Failf(t, "not offered", "%s in class %s is not among %+v", ride.Train, ride.Class, offers)
	return Class{}
}

// Left returns how many places the public can buy for a ride, by the first node's search.
func (r *Railway) Left(ride Ride) int {
	r.t.Helper()
	return r.Anyone.Offered(ride).Remaining
}
