package report

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"railpool/internal/kit/fault"
	"railpool/internal/rail/money"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/folio"
	"railpool/internal/store/journal"
	"railpool/orderpool"
)

// JournalQuery chooses entries of the journal. Each part that is given must match.
type JournalQuery struct {
	Date    string `query:"date" doc:"The first day, such as 2027-03-20. Without it, all days"`
	To      string `query:"to" doc:"The last day; the first by default"`
	Order   string `query:"order" maxLength:"64" doc:"The number of an order, or of one of its tickets"`
	By      string `query:"by" maxLength:"300" doc:"The name or ID of a member of staff, or else of a holder"`
	Action  string `query:"action" maxLength:"64"`
	Subject string `query:"subject" maxLength:"200" doc:"The ID of a run, a holder, a member of staff or an account, or a train's name"`
}

// Deed is one entry of the journal.
type Deed struct {
	At       time.Time        `json:"at"`
	Action   journal.Action   `json:"action"`
	Role     string           `json:"role,omitempty" doc:"The job of the member of staff, or else the holder's role. Absent if railpool did it by itself"`
	Staff    string           `json:"staff,omitempty"`
	Holder   string           `json:"holder,omitempty" doc:"The name of the window, gate, agency or other holder"`
	HolderID string           `json:"holder_id,omitempty" doc:"Or that of a passenger's account"`
	Orders   []ticket.OrderID `json:"orders,omitempty"`
	Ticket   ticket.ID        `json:"ticket,omitempty"`
	Subject  string           `json:"subject,omitempty"`
	Amount   money.Amount     `json:"amount,omitempty"`
	Currency string           `json:"currency,omitempty"`
	Detail   string           `json:"detail,omitempty" doc:"Such as a payment's method, or the reason for a refund"`
	Reason   string           `json:"reason,omitempty" doc:"As the member of staff gave it"`
}

// TransformSchema implements huma.SchemaTransformer: it lists the actions.
func (*Deed) TransformSchema(_ huma.Registry, s *huma.Schema) *huma.Schema {
	for _, action := range journal.Actions {
		s.Properties["action"].Enum = append(s.Properties["action"].Enum, action)
	}
	return s
}

// Deeds lists the journal, newest first.
func (r Reader) Deeds(ctx context.Context, q JournalQuery) (_ *List[Deed], err error) {
	search, name := journal.Query{Order: orderNamed(q.Order), Subject: q.Subject, Action: journal.Action(q.Action), NewestFirst: true}, "journal"
	if q.Action != "" && !slices.Contains(journal.Actions, search.Action) {
		return nil, fault.Field("action", "must be one of %v", journal.Actions)
	}
	if q.Date+q.To != "" {
		period, err := Days{q.Date, q.To}.resolve(r.Clock())
		if err != nil {
			return nil, err
		}
		search.From, search.Until = period.bounds(r.Clock())
		name = period.title(name)
	}
	if q.By != "" {
		if search.By, err = r.actor(ctx, q.By); err != nil {
			return nil, err
		}
	}
	return r.deeds(name, search), nil
}

// orderNamed returns the order that a typed number names.
func orderNamed(typed string) ticket.OrderID {
	return ticket.ID(strings.ToUpper(strings.TrimSpace(typed))).Order()
}

func (r Reader) actor(ctx context.Context, idOrName string) (id string, err error) {
	member, err := r.Accounts.Member(ctx, idOrName)
	if !fault.Is(err, fault.NotFound) {
		return member.ID, err
	}
	key, err := r.Accounts.Holder(ctx, idOrName)
	if fault.Is(err, fault.NotFound) {
		return "", fault.Field("by", "no member of staff or holder has this ID or name")
	}
	return key.ID, err
}

// History lists what has been done to an order, oldest first.
func (r Reader) History(order *orderpool.Order) *List[Deed] {
	// An erased order's ID comes back if its key is used again. The minute allows for nodes' clocks.
	return r.deeds("history", journal.Query{Order: order.ID, From: order.Created.Add(-time.Minute)})
}

func (r Reader) deeds(name string, q journal.Query) *List[Deed] {
	zone := r.Clock().Location()
	return &List[Deed]{
		Name:     name,
		headings: []any{"at", "action", "role", "staff", "holder", "holder_id", "orders", "ticket", "subject", "amount", "currency", "detail", "reason"},
		cells: func(d Deed) []any {
			var amount decimal
			if d.Currency != "" {
				amount = major(d.Amount, d.Currency)
			}
			orders := strings.Trim(fmt.Sprint(d.Orders), "[]")
			return []any{d.At, d.Action, d.Role, d.Staff, d.Holder, d.HolderID, orders, d.Ticket, d.Subject, amount, d.Currency, d.Detail, d.Reason}
		},
		read: func(ctx context.Context, after string, yield func(Deed, string) bool) error {
			q.After = after
			return r.Journal.Read(ctx, q, func(f folio.Found[journal.Entry]) bool {
				e := f.Line
				return yield(Deed{
					At: f.At.In(zone), Action: e.Action, Role: e.By.Role, Staff: e.By.Staff, Holder: e.By.Name, HolderID: e.By.ID, Orders: e.Orders,
					Ticket: e.Ticket, Subject: e.Subject, Amount: e.Amount, Currency: e.Currency, Detail: e.Detail, Reason: e.Reason,
				}, f.Cursor)
			})
		},
	}
}
