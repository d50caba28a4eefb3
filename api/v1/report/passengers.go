package report

import (
	"cmp"
	"context"
	"slices"
	"time"

	"railpool/dictionary"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
	"railpool/pickuppool"
)

// PassengerList is everyone with a valid ticket for a run who is not displaced, by place and then in running order.
type PassengerList struct {
	Date       dictionary.Date   `json:"date"`
	Train      string            `json:"train"`
	Passengers []ListedPassenger `json:"passengers"`
}

// ListedPassenger is one ticket of a passenger list.
type ListedPassenger struct {
	Ticket     ticket.ID         `json:"ticket"`
	Name       string            `json:"name"`
	Type       string            `json:"id_type" example:"resident" doc:"One of the documents in /v1/railway"`
	Number     string            `json:"id_number" example:"11010519491231002X" doc:"Masked in every answer"`
	Seat       dictionary.SeatID `json:"seat" doc:"Empty for a child on a lap"`
	Class      string            `json:"class"`
	From       string            `json:"from"`
	To         string            `json:"to"`
	Departs    time.Time         `json:"departs"`
	Arrives    time.Time         `json:"arrives"`
	Fare       rules.FareType    `json:"fare"`
	Price      money.Amount      `json:"price"`
	Currency   string            `json:"currency"`
	Collected  bool              `json:"collected"`
	Boarding   Boarding          `json:"boarding,omitempty" enum:"boarded,alighted,no_show"`
	Country    string            `json:"country,omitempty"`
	Assistance ticket.Assistance `json:"assistance,omitempty" enum:"wheelchair,mobility,sight,hearing,other" doc:"The help that the passenger wants"`
}

// Passengers lists a run's passengers, for as long as the archive keeps their tickets.
func (r Reader) Passengers(ctx context.Context, id inventory.RunID) (*PassengerList, error) {
	start, err := id.Start()
	if err != nil {
		return nil, err
	}
	tickets, checked, err := r.ticketsOf(ctx, id)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(tickets, func(a, b *pickuppool.Ticket) int {
		return cmp.Or(cmp.Compare(a.Seat, b.Seat), cmp.Compare(a.FromCall, b.FromCall))
	})
	list := &PassengerList{start, id.Train(), make([]ListedPassenger, len(tickets))}
	for i, t := range tickets {
		list.Passengers[i] = ListedPassenger{
			Ticket: t.ID, Name: t.Passenger.Name, Type: t.Passenger.Type, Number: t.Passenger.Masked().Number,
			Seat: t.Seat, Class: t.Class, From: t.From, To: t.To,
			Departs: t.Departs.Time, Arrives: t.Arrives.Time, Fare: t.Fare, Price: t.Price, Currency: t.Currency, Collected: t.Collected,
			Boarding: BoardingOf(t, checked, r.Clock()), Country: t.Passenger.Country, Assistance: t.Assistance,
		}
	}
	return list, nil
}

// Title implements Table.
func (l *PassengerList) Title() string { return "passengers-" + string(inventory.ID(l.Date, l.Train)) }

// Rows implements Table.
func (l *PassengerList) Rows(row func(...any)) {
	row("date", "train", "seat", "class", "from", "to", "departs", "arrives", "name", "id_type", "id_number", "fare", "price", "currency", "ticket", "collected", "boarding",
		"country", "assistance")
	for _, p := range l.Passengers {
		row(l.Date, l.Train, p.Seat, p.Class, p.From, p.To, p.Departs, p.Arrives, p.Name, p.Type, p.Number, p.Fare, major(p.Price, p.Currency), p.Currency, p.Ticket, p.Collected, p.Boarding,
			p.Country, p.Assistance)
	}
}
