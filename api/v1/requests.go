package v1

import (
	"cmp"
	"time"

	"railpool/dictionary"
	"railpool/internal/office"
	"railpool/internal/office/sales"
	"railpool/internal/office/waitlist"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
	"railpool/seatpool"
)

// The fields of these bodies must keep their order, as a stored order knows its request by a hash of the JSON.

// Identity is a person's identity document.
type Identity struct {
	Type    string `json:"id_type" example:"resident" doc:"One of the documents in /v1/railway"`
	Number  string `json:"id_number" example:"11010519491231002X" doc:"Masked in every answer"`
	Country string `json:"country,omitempty" maxLength:"10" doc:"The issuer of a passport, in ISO 3166-1 alpha-2"`
}

// Passenger is a person as a ticket names them.
type Passenger struct {
	Name string `json:"name" example:"张三"`
	Identity
	Phone     string `json:"phone,omitempty"`
	Email     string `json:"email,omitempty"`
	BirthDate string `json:"birth_date,omitempty" format:"date" doc:"Needed for a fare that depends on age, unless the ID number holds it"`
}

func (p Passenger) read() identity.Passenger {
	return identity.Passenger{Name: p.Name, Document: identity.Document(p.Identity), Phone: p.Phone, Email: p.Email, BirthDate: p.BirthDate}
}

func viewPassenger(p identity.Passenger) Passenger {
	return Passenger{p.Name, Identity(p.Document), p.Phone, p.Email, p.BirthDate}
}

type rider struct {
	Passenger
	Fare rules.FareType `json:"fare,omitempty" example:"adult"`
}

type wish struct {
	Seat     dictionary.SeatID `json:"seat,omitempty" doc:"This place and no other" example:"02-05A"`
	Letter   string            `json:"letter,omitempty" example:"F"`
	Side     string            `json:"side,omitempty" enum:"window,aisle"`
	Level    string            `json:"level,omitempty" example:"lower"`
	Required bool              `json:"required,omitempty" doc:"Refuse the order rather than give another letter, side or level"`
	Access   dictionary.Access `json:"access,omitempty" enum:"wheelchair,companion" doc:"Such a place and no other"`
}

func (w *wish) read() seatpool.Wish { return seatpool.Wish(*cmp.Or(w, &wish{})) }

func shown(sum *money.Amount) office.Shown {
	return office.Shown{Amount: *cmp.Or(sum, new(money.Amount)), Given: sum != nil}
}

type ticketRequest struct {
	Run        inventory.RunID   `json:"run,omitempty" example:"20270320-G1011" doc:"As a search gives it. Without it, train and date must name one run"`
	Train      string            `json:"train,omitempty" example:"G1011"`
	Date       string            `json:"date,omitempty" format:"date" doc:"The day of boarding"`
	From       string            `json:"from" example:"武汉" doc:"A station's name or code"`
	To         string            `json:"to" example:"深圳北"`
	Class      string            `json:"class" example:"second"`
	Passenger  Passenger         `json:"passenger,omitzero" doc:"A group may name it later"`
	Fare       rules.FareType    `json:"fare,omitempty" example:"adult" doc:"By default it follows from the passenger's age, and is otherwise adult"`
	Place      *wish             `json:"place,omitempty"`
	Assistance ticket.Assistance `json:"assistance,omitempty" enum:"wheelchair,mobility,sight,hearing,other" doc:"The help that the passenger wants"`
}

func (t ticketRequest) read() office.TicketRequest {
	return office.TicketRequest{
		Run: t.Run, Train: t.Train, Date: t.Date, From: t.From, To: t.To, Class: t.Class, Passenger: t.Passenger.read(), Fare: t.Fare, Place: t.Place.read(),
		Assistance: t.Assistance,
	}
}

type orderRequest struct {
	Tickets       []ticketRequest `json:"tickets" minItems:"1" maxItems:"100" doc:"Up to 9, or 100 for a group"`
	Backup        []ticketRequest `json:"backup,omitempty" maxItems:"100" doc:"Tried only if tickets are sold out"`
	ExpectedTotal *money.Amount   `json:"expected_total,omitempty" doc:"Refuse with price_changed if the order comes to anything else"`
	Reference     string          `json:"reference,omitempty" maxLength:"64" doc:"The caller's own name for the order. The books keep it for good, so it must hold no personal data"`
	Promotion     string          `json:"promotion,omitempty" maxLength:"100" doc:"A code"`
	Group         *groupRequest   `json:"group,omitempty" doc:"For a window or an agency"`
}

type groupRequest struct {
	Name string `json:"name" maxLength:"100"`
}

func (r *orderRequest) read() *sales.OrderRequest {
	return &sales.OrderRequest{
		Tickets: each(r.Tickets, ticketRequest.read), Backup: each(r.Backup, ticketRequest.read), Expected: office.Expected{Total: shown(r.ExpectedTotal)},
		Reference: r.Reference, Promotion: r.Promotion, ForGroup: r.Group != nil, Group: cmp.Or(r.Group, &groupRequest{}).Name,
	}
}

type changeRequest struct {
	Run            inventory.RunID `json:"run,omitempty" doc:"As a search gives it. Without it, train and date must name one run"`
	Train          string          `json:"train,omitempty" example:"G1013"`
	Date           string          `json:"date,omitempty" format:"date"`
	From           string          `json:"from,omitempty" doc:"As before, if left out; so too to and class"`
	To             string          `json:"to,omitempty"`
	Class          string          `json:"class,omitempty"`
	Place          *wish           `json:"place,omitempty"`
	With           []companion     `json:"with,omitempty" maxItems:"8" doc:"Other tickets of the same order and ride, to be changed in one order and seated together"`
	ExpectedTotal  *money.Amount   `json:"expected_total,omitempty" doc:"Refuse with price_changed if anything else is due"`
	ExpectedRefund *money.Amount   `json:"expected_refund,omitempty" doc:"Refuse with price_changed if anything else would come back"`
}

type companion struct {
	Ticket ticket.ID `json:"ticket" maxLength:"64"`
	Place  *wish     `json:"place,omitempty"`
}

func (r *changeRequest) read() *sales.ChangeRequest {
	return &sales.ChangeRequest{
		Run: r.Run, Train: r.Train, Date: r.Date, From: r.From, To: r.To, Class: r.Class, Place: r.Place.read(),
		With:     each(r.With, func(c companion) sales.Companion { return sales.Companion{Ticket: c.Ticket, Place: c.Place.read()} }),
		Expected: office.Expected{Total: shown(r.ExpectedTotal), Refund: shown(r.ExpectedRefund)},
	}
}

type waitRequest struct {
	From          string        `json:"from"`
	To            string        `json:"to"`
	Passengers    []waiter      `json:"passengers" minItems:"1" maxItems:"9"`
	Choices       []waitChoice  `json:"choices" minItems:"1"`
	Deadline      time.Time     `json:"deadline,omitzero" doc:"When to give up; by default shortly before the last choice leaves"`
	ExpectedTotal *money.Amount `json:"expected_total,omitempty" doc:"Refuse with price_changed if the prepayment is anything else"`
	Reference     string        `json:"reference,omitempty" maxLength:"64" doc:"The caller's own name for the order. The books keep it for good, so it must hold no personal data"`
}

type waiter struct {
	Passenger
	Fare       rules.FareType    `json:"fare,omitempty" example:"adult"`
	Assistance ticket.Assistance `json:"assistance,omitempty" enum:"wheelchair,mobility,sight,hearing,other" doc:"The help that the passenger wants"`
}

type waitChoice struct {
	Run   inventory.RunID `json:"run,omitempty" doc:"As a search gives it. Without it, train and date must name one run"`
	Train string          `json:"train,omitempty"`
	Date  string          `json:"date,omitempty" format:"date"`
	Class string          `json:"class"`
}

func (r *waitRequest) read() *waitlist.Request {
	return &waitlist.Request{
		From: r.From, To: r.To, Deadline: r.Deadline, Reference: r.Reference, Expected: office.Expected{Total: shown(r.ExpectedTotal)},
		Passengers: each(r.Passengers, func(p waiter) orderpool.Rider {
			return orderpool.Rider{Passenger: p.read(), Fare: p.Fare, Assistance: p.Assistance}
		}),
		Choices: each(r.Choices, func(c waitChoice) waitlist.Choice { return waitlist.Choice(c) }),
	}
}
