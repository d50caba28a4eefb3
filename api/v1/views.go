package v1

import (
	"time"

	"railpool/api"
	"railpool/api/v1/report"
	"railpool/dictionary"
	"railpool/internal/office"
	"railpool/internal/office/cashier"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/money"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
	"railpool/pickuppool"
)

// RideView is what every view of a ticket shows.
type RideView struct {
	ID         ticket.ID         `json:"id"`
	Train      string            `json:"train"`
	Run        inventory.RunID   `json:"run"`
	Date       dictionary.Date   `json:"date"`
	From       string            `json:"from"`
	To         string            `json:"to"`
	Departs    time.Time         `json:"departs"`
	Arrives    time.Time         `json:"arrives"`
	Class      string            `json:"class"`
	Seat       dictionary.SeatID `json:"seat" example:"02-05A" doc:"Empty for a lap child, and while it is displaced"`
	Level      string            `json:"level,omitempty"`
	Fare       rules.FareType    `json:"fare" example:"adult"`
	Proof      bool              `json:"check_proof,omitempty" doc:"The right to this fare is to be checked"`
	Price      money.Amount      `json:"price"`
	Breakdown  *breakdownView    `json:"breakdown,omitempty" doc:"Absent if the price is the timetable's fare"`
	Access     dictionary.Access `json:"access,omitempty" enum:"wheelchair,companion" doc:"The kind of place that was asked for"`
	Assistance ticket.Assistance `json:"assistance,omitempty" enum:"wheelchair,mobility,sight,hearing,other" doc:"The help that the passenger wants"`
	Passenger  Passenger         `json:"passenger,omitzero" doc:"Absent until a group names it, and once it has been erased"`
	Displaced  bool              `json:"displaced,omitempty" doc:"The run has no place for it, or does not make its ride, so it is not good for travel"`
	Was        *report.Promise   `json:"was,omitempty" doc:"What it said when it was sold, if the railway has changed that"`
}

func viewRide(id ticket.ID, d *ticket.Details) RideView {
	return RideView{
		ID: id, Train: d.Train, Run: d.Run, Date: d.Date(), From: d.From, To: d.To, Departs: d.Departs.Time, Arrives: d.Arrives.Time,
		Class: d.Class, Seat: d.Seat, Level: d.Level, Fare: d.Fare, Proof: d.Proof(), Price: d.Price, Passenger: viewPassenger(d.Passenger.Masked()),
		Breakdown: viewBreakdown(d.Quote), Access: d.Access, Assistance: d.Assistance, Displaced: d.Displaced, Was: report.ViewPromise(d.Was),
	}
}

type orderView struct {
	ID        ticket.OrderID   `json:"id"`
	Kind      orderpool.Kind   `json:"kind" enum:"sale,change,waitlist"`
	Status    orderpool.Status `json:"status" enum:"unpaid,paid,cancelled,expired"`
	Outbid    bool             `json:"outbid,omitempty" doc:"It was cancelled because another buyer paid first for one of its passengers"`
	Reason    orderpool.Ending `json:"reason,omitempty" enum:"buyer,not_paid,outbid,void,train_cancelled,no_places,not_offered,disputed,replanned,boarded" doc:"Why it was cancelled or expired"`
	Actions   []office.Action  `json:"actions" enum:"pay,cancel,name,void,payout,resend" doc:"What the caller can do to it now"`
	Owed      *PayoutView      `json:"owed,omitempty" doc:"What a window has still to hand over"`
	Plan      string           `json:"plan" enum:"main,backup"`
	Channel   rules.Channel    `json:"channel" enum:"web,window,phone,agency"`
	Reference string           `json:"reference,omitempty" doc:"Its owner's own name for it"`
	Group     *groupRequest    `json:"group,omitempty"`
	Promotion string           `json:"promotion,omitempty"`
	CreatedAt time.Time        `json:"created_at"`
	ExpiresAt time.Time        `json:"expires_at" doc:"The end of the time to pay"`
	Currency  string           `json:"currency"`
	Total     money.Amount     `json:"total" doc:"What is, or was, due"`
	Fees      money.Amount     `json:"fees,omitempty"`
	Tickets   []orderLineView  `json:"tickets"`
	Payments  []PaymentView    `json:"payments,omitempty"`
	Refunds   []refundView     `json:"refunds,omitempty"`
	Disputes  []disputeView    `json:"disputes,omitempty" doc:"Of the payments that this order took, even where a change has carried them on"`
	Waitlist  *waitView        `json:"waitlist,omitempty"`
}

type orderLineView struct {
	RideView
	Status orderpool.TicketState `json:"status" enum:"held,issued,released,refunded,changed"`
	StandingView
}

// StandingView is what has become of a ticket, and what can be done with it.
type StandingView struct {
	Actions     []office.Action  `json:"actions,omitempty" enum:"change,refund,print,reprint,replace,correct,waive,drop,assist,unboard" doc:"What the caller can do to it now. Kiosks are not told"`
	Reason      orderpool.Reason `json:"reason,omitempty" enum:"refund,void,train_cancelled,not_collected,disputed,disrupted,unnamed" doc:"Why it was refunded"`
	Fees        money.Amount     `json:"fees,omitempty" doc:"Kept for refunding it, or for changing to it"`
	Replaces    ticket.ID        `json:"replaces,omitempty"`
	ReplacedBy  ticket.ID        `json:"replaced_by,omitempty"`
	Changing    ticket.OrderID   `json:"changing,omitempty" doc:"The unpaid change that is to replace it"`
	NameBy      time.Time        `json:"name_by,omitzero" doc:"If it names nobody by then, it is refunded"`
	CollectBy   time.Time        `json:"collect_by,omitzero" doc:"If not collected by then, it is refunded"`
	CollectedAt time.Time        `json:"collected_at,omitzero"`
	CollectedIn string           `json:"collected_in,omitempty" doc:"The name of the kiosk or window"`
	Retimed     bool             `json:"retimed,omitempty"`
	Right       *report.Right    `json:"right,omitempty" doc:"Given while it can be refunded in full or changed for nothing"`
	Code        string           `json:"code,omitempty" doc:"The text of its QR code, while it is good for travel. A kiosk is given it only to print"`
	Boarding    report.Boarding  `json:"boarding,omitempty" enum:"boarded,alighted,no_show"`
	BoardedAt   time.Time        `json:"boarded_at,omitzero"`
	BoardedIn   string           `json:"boarded_in,omitempty" doc:"The name of the gate or conductor"`
	AlightedAt  time.Time        `json:"alighted_at,omitzero"`
}

// viewStanding shows what the order pool and the pickup pool know of a ticket. Either part may be nil.
func (s *base) viewStanding(survey office.Survey, order *orderpool.Order, t *orderpool.Ticket, issued *pickuppool.Ticket) (v StandingView) {
	if t != nil {
		v = StandingView{
			Actions: survey.TicketActions(order, t), Reason: t.Reason, Replaces: t.Replaces, ReplacedBy: t.ReplacedBy, CollectBy: s.Local(t.CollectBy), Retimed: t.Retimed,
			Right: report.ViewRight(t, s.Clock()), Code: survey.Code(t), Fees: t.KeptFees(), NameBy: s.Local(t.NameBy),
		}
	}
	if issued != nil {
		if v.Changing = issued.Changing; issued.Collected {
			last := issued.Prints[len(issued.Prints)-1]
			v.CollectedAt, v.CollectedIn, v.CollectBy = s.Local(last.At), last.Place, time.Time{}
		}
		v.Boarding = report.BoardingOf(issued, survey.Checked(issued.Run), s.Clock())
		if scan := issued.Boarding(); scan != nil {
			v.BoardedAt, v.BoardedIn, v.CollectBy = scan.At.In(issued.Departs.Location()), scan.Place, time.Time{}
		}
		if scan := issued.LastScan(pickuppool.Exit); scan != nil {
			v.AlightedAt = scan.At.In(issued.Arrives.Location())
		}
	}
	return v
}

// PaymentView is one payment of an order.
type PaymentView struct {
	ID     string                 `json:"id"`
	Method string                 `json:"method"`
	Status orderpool.PaymentState `json:"status" enum:"started,closed,received"`
	Amount money.Amount           `json:"amount"`
	URL    string                 `json:"url,omitempty" doc:"Where to pay"`
	QR     string                 `json:"qr,omitempty" doc:"In place of url: the text of a QR code, which the buyer scans to pay"`
	From   ticket.OrderID         `json:"from,omitempty" doc:"The order that a change brought it over from"`
}

type refundView struct {
	ID     string                `json:"id"`
	Method string                `json:"method"`
	Status orderpool.RefundState `json:"status" enum:"pending,owed,paid,failed,withheld,charged_back" doc:"What is owed is paid out at a window. One that failed has been replaced. The last two count against a dispute"`
	Reason orderpool.Reason      `json:"reason" enum:"refund,void,change,waitlist,train_cancelled,not_collected,unwanted,disputed,disrupted,difference,waived,unnamed"`
	Amount money.Amount          `json:"amount"`
	At     time.Time             `json:"at"`
}

type disputeView struct {
	ID      string                 `json:"id" doc:"The gateway's"`
	Payment string                 `json:"payment"`
	Status  orderpool.DisputeState `json:"status" enum:"open,won,lost" doc:"Won and lost are said of the railway"`
	Amount  money.Amount           `json:"amount" doc:"What the payer's bank took back"`
	At      time.Time              `json:"at"`
}

func (s *base) viewOrders(c *api.Call, o *office.Office, orders ...*orderpool.Order) ([]*orderView, error) {
	survey, err := o.Survey(c, c.Caller, orders...)
	return each(orders, func(order *orderpool.Order) *orderView { return s.viewOrder(survey, order) }), err
}

// order shows the order that a desk returned.
func (s *Sales) order(c *api.Call) func(*orderpool.Order, error) (*orderView, error) {
	return func(o *orderpool.Order, err error) (*orderView, error) {
		if err != nil {
			return nil, err
		}
		survey, err := s.Office.Survey(c, c.Caller, o)
		return s.viewOrder(survey, o), err
	}
}

func (s *base) viewOrder(survey office.Survey, o *orderpool.Order) *orderView {
	v := &orderView{
		ID: o.ID, Kind: o.Kind, Status: o.Status, Plan: "main", Channel: o.Channel, CreatedAt: s.Local(o.Created), ExpiresAt: s.Local(o.Expires),
		Currency: o.Currency, Total: o.Total, Fees: o.Fees - o.Waived, Waitlist: s.viewWait(o),
		Reference: o.Reference, Promotion: o.Promotion, Reason: o.Ending, Outbid: o.Ending == orderpool.Outbid, Actions: survey.OrderActions(o),
	}
	if owed := cashier.Owed(o); owed.Cash+owed.Card > 0 {
		v.Owed = new(PayoutView(owed))
	}
	if o.Group != "" {
		v.Group = &groupRequest{o.Group}
	}
	if o.Backup {
		v.Plan = "backup"
	}
	for i := range o.Tickets {
		t := &o.Tickets[i]
		v.Tickets = append(v.Tickets, orderLineView{viewRide(t.ID, &t.Details), t.State, s.viewStanding(survey, o, t, survey.Issued(t))})
	}
	for i := range o.Payments {
		v.Payments = append(v.Payments, s.viewPayment(&o.Payments[i]))
	}
	for _, r := range o.Refunds {
		v.Refunds = append(v.Refunds, refundView{r.ID, r.Method, r.State, r.Reason, r.Amount, s.Local(r.At)})
	}
	for _, d := range o.Disputes {
		v.Disputes = append(v.Disputes, disputeView{d.ID, d.Payment, d.State, d.Amount, s.Local(d.At)})
	}
	return v
}

func (s *base) viewPayment(p *orderpool.Payment) PaymentView {
	v := PaymentView{ID: p.ID, Method: p.Method, Status: p.State, Amount: p.Amount, From: p.From}
	if p.Made() && p.Fresh(s.Clock()) {
		v.URL, v.QR = p.URL, p.QR
	}
	return v
}

// each converts every member of a list.
func each[T, V any](list []T, view func(T) V) []V {
	views := make([]V, len(list))
	for i := range list {
		views[i] = view(list[i])
	}
	return views
}
