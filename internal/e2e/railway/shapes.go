package railway

import "time"

// These types are the tests' own reading of the API, so that a change to the
// product's types cannot change what the tests expect. Money is in fen.

// Ride asks for one ticket.
type Ride struct {
	Run        string `json:"run,omitempty"`
	Train      string `json:"train,omitempty"`
	Date       string `json:"date,omitempty"`
	From       string `json:"from"`
	To         string `json:"to"`
	Class      string `json:"class"`
	Passenger  Person `json:"passenger,omitzero"`
	Fare       string `json:"fare,omitempty"`
	Place      JSON   `json:"place,omitempty"`
	Assistance string `json:"assistance,omitempty"`
}

// Between returns a ride on G1011 on D, in second class, for someone new.
func Between(from, to string) Ride {
	return Ride{Train: "G1011", Date: D, From: from, To: to, Class: "second", Passenger: Adult()}
}

// Through returns the ride Between 武汉 and 深圳北.
func Through() Ride { return Between("武汉", "深圳北") }

// By returns the ride on another train.
func (r Ride) By(train string) Ride { r.Train = train; return r }

// On returns the ride on another date.
func (r Ride) On(date string) Ride { r.Date = date; return r }

// In returns the ride in another class.
func (r Ride) In(class string) Ride { r.Class = class; return r }

// For returns the ride for another passenger.
func (r Ride) For(p Person) Ride { r.Passenger = p; return r }

// At returns the ride at a fare type.
func (r Ride) At(fare string) Ride { r.Fare = fare; return r }

// Party returns the ride for each of n new people.
func (r Ride) Party(n int) []Ride {
	rides := make([]Ride, n)
	for i := range rides {
		rides[i] = r.For(Adult())
	}
	return rides
}

// Tickets returns the body of an order.
func Tickets(rides ...Ride) JSON { return JSON{"tickets": rides} }

// Order is an order.
type Order struct {
	ID, Kind, Status, Plan, Channel, Reason string
	Actions                                 []string
	ExpiresAt                               time.Time `json:"expires_at"`
	Total, Fees                             int
	Outbid                                  bool
	Tickets                                 []Ticket
	Payments                                []Payment
	Refunds                                 []Refund
	Disputes                                []Dispute
}

// Ticket is a line of an order, or a paid ticket.
type Ticket struct {
	ID, Order, Status, Replaces, Code, Reason string
	ReplacedBy                                string `json:"replaced_by"`
	Actions                                   []string
	Run, Train, Date, From, To                string
	Departs, Arrives                          time.Time
	Class, Seat, Level, Fare                  string
	Price, Prints                             int
	Passenger                                 Person
	CheckProof                                bool      `json:"check_proof"`
	CollectBy                                 time.Time `json:"collect_by"`
	CollectedAt                               time.Time `json:"collected_at"`
	CollectedIn                               string    `json:"collected_in"`
	Boarding                                  string
	Displaced                                 bool
	Access, Assistance                        string
	NameBy                                    time.Time `json:"name_by"`
	Breakdown                                 struct {
		Base  int
		Parts []struct {
			Kind, Name string
			Amount     int
		}
	}
	Was   *struct{ Train, To, Class, Seat string }
	Right struct {
		Cause string
		Until time.Time
	}
}

// Payment is one payment of an order.
type Payment struct {
	ID, Method, Status, URL, QR, From string
	Amount                            int
}

// Link is where to pay: an address, or the text of a code.
func (p Payment) Link() string { return p.URL + p.QR }

// Dispute is money that a bank has taken back.
type Dispute struct {
	ID, Payment, Status string
	Amount              int
}

// Refund is money that an order sends back.
type Refund struct {
	ID, Method, Status, Reason string
	Amount                     int
}

// Refunded returns the sum of an order's refunds, paid or not. One that failed has been replaced.
func (o Order) Refunded() (sum int) {
	for _, refund := range o.Refunds {
		if refund.Status != "failed" {
			sum += refund.Amount
		}
	}
	return sum
}

// Terms is what a refund or a change comes to.
type Terms struct{ Price, Fee, Due, Refunded int }

// Waiting is the state of a waitlist request.
type Waiting struct {
	Status   string
	Position int
	Order    Order
}

// Offer is one train in a search.
type Offer struct {
	Run, Train, From, To, Status string
	Departs, Arrives             time.Time
	OpensAt                      time.Time `json:"opens_at"`
	Classes                      []Class
}

// Ride returns a request for the offer in second class, for someone new.
func (o Offer) Ride() Ride {
	return Ride{Run: o.Run, Train: o.Train, Date: o.Departs.Format(time.DateOnly), From: o.From, To: o.To, Class: "second", Passenger: Adult()}
}

// Class is what an Offer has in one class.
type Class struct {
	Class            string
	Price, Remaining int
	HeldBack         int `json:"held_back"`
}
