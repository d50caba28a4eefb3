// Package boarding is the desk of gates and conductors. It lets each ticket in once, records exits, and sells on board.
package boarding

import (
	"context"
	"errors"
	"slices"
	"time"

	"railpool/internal/kit/clock"
	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/people/account"
	"railpool/internal/people/traveller"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/rules"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/journal"
	"railpool/orderpool"
	"railpool/pickuppool"
	"railpool/remainpool"
)

// Desk checks tickets.
type Desk struct {
	office     *office.Office
	pickup     *pickuppool.Pool
	remaining  *remainpool.Pool
	travellers *traveller.Registry
	rules      *rules.Rules
	clock      clock.Clock
}

// New returns the desk.
func New(o *office.Office, pickup *pickuppool.Pool, remaining *remainpool.Pool, travellers *traveller.Registry, r *rules.Rules, now clock.Clock) *Desk {
	return &Desk{o, pickup, remaining, travellers, r, now}
}

// Showing is a code or a document that somebody shows at a station, or on a run.
type Showing struct {
	Code    string
	Holder  identity.Document
	Station string
	Run     inventory.RunID
	Leaving bool
}

// scan is a Showing that makes sense.
type scan struct {
	post
	ticket ticket.ID // that the code names, or else "" until one is found
	code   string
	person identity.Person
	issuer string
}

func (d *Desk) read(s Showing) (_ scan, err error) {
	sc := scan{post: post{kind: pickuppool.Entry, run: s.Run, rules: &d.rules.Boarding, runs: d.remaining.Run}}
	switch {
	case (s.Station == "") == (s.Run == ""):
		return sc, fault.Field("station", "name the station or, on board, the run")
	case s.Run != "" && d.remaining.Run(s.Run) == nil:
		return sc, fault.Field("run", "run %.120s is not open", s.Run).Because(fault.RunNotOpen)
	case s.Run != "":
		sc.kind = pickuppool.Check
	default:
		if sc.station, err = d.remaining.Station("station", s.Station); err != nil {
			return sc, err
		}
	}
	if s.Leaving {
		sc.kind = pickuppool.Exit
	}
	if (s.Code == "") == (s.Holder == identity.Document{}) {
		return sc, fault.Field("code", "give either a code, or id_type and id_number")
	} else if s.Code != "" {
		sc.ticket, sc.code = office.Coded(s.Code)
		return sc, nil
	}
	holder, err := d.travellers.Normalize(s.Holder)
	sc.person, sc.issuer = d.travellers.Person(holder), holder.Issuer()
	return sc, err
}

// Admit lets a passenger through on the ticket that is right for the place and the time, and returns it.
func (d *Desk) Admit(ctx context.Context, r office.Request, s Showing) (*pickuppool.Ticket, error) {
	sc, err := d.read(s)
	if err != nil {
		return nil, err
	}
	t, err := d.admit(ctx, r, sc)
	if _, refused := errors.AsType[refusal](err); !refused || sc.person == "" || fault.Is(err, fault.AlreadyBoarded) {
		return t, err
	}
	// A person's journeys lack the tickets that have ended, and one of those may say better why they are refused.
	all, _, unread := d.pickup.History(ctx, sc.person, sc.issuer, "", maxHistory)
	if unread != nil {
		return nil, unread
	}
	if t, err = sc.choose(all, d.clock().Truncate(time.Second)); err != nil {
		return nil, err
	}
	sc.ticket = t.ID
	return d.admit(ctx, r, sc)
}

// maxHistory is how many of a person's tickets are searched for the cause of a refusal.
const maxHistory = 50

func (d *Desk) admit(ctx context.Context, r office.Request, sc scan) (*pickuppool.Ticket, error) {
	type answer struct {
		ID     ticket.ID
		ticket *pickuppool.Ticket // nil in a repeat's answer
	}
	content, slot := []any{"scan", sc.kind, sc.station, sc.run, sc.code, sc.person}, sc.ticket.Slot()
	if sc.ticket == "" {
		slot = inventory.Slot(string(sc.person))
	}
	a, err := office.Once(ctx, d.office, r, content, slot, func(b *office.Batch) { sc.load(b) }, func(b *office.Batch) (answer, error) {
		shown, own := sc.load(b)
		if sc.code != "" && (shown == nil || !d.office.Bears(shown[0], sc.code)) {
			return answer{}, refusal{fault.New(fault.NoTicket, "this is not a ticket's present code").Because(fault.NotCurrentPrint)}
		}
		t, err := sc.choose(shown, b.Now)
		if err != nil {
			return answer{}, err
		}
		return answer{t.ID, t}, sc.record(b, r.Caller, t, own)
	})
	if err == nil && a.ticket == nil {
		return d.issued(ctx, a.ID)
	}
	return a.ticket, err
}

func (d *Desk) issued(ctx context.Context, id ticket.ID) (*pickuppool.Ticket, error) {
	t, err := d.pickup.Ticket(ctx, id)
	if t == nil && err == nil {
		return nil, office.ErrNoTicket
	}
	return t, err
}

// load asks for the tickets that are shown and for all their holder's live ones, and returns those that it has so far.
func (sc *scan) load(b *office.Batch) (shown, own []*pickuppool.Ticket) {
	person, issuer := sc.person, sc.issuer
	if sc.ticket != "" {
		t := b.Tickets.Want(sc.ticket)
		if t == nil {
			return nil, nil
		}
		shown, person, issuer = []*pickuppool.Ticket{t}, t.Person, t.Passenger.Issuer()
	}
	own = wantOwn(b, person, issuer)
	for _, t := range own {
		if sc.opensChecking(t) {
			b.Seats.Want(t.Run)
		}
	}
	if sc.ticket == "" {
		return own, own
	}
	return shown, own
}

func wantOwn(b *office.Batch, person identity.Person, issuer string) (own []*pickuppool.Ticket) {
	for _, id := range b.WantJourneys(person) {
		if t := b.Tickets.Want(id); t != nil && !identity.Apart(issuer, t.Passenger.Issuer()) {
			own = append(own, t)
		}
	}
	return own
}

// opensChecking reports whether letting a ticket in may be the first sign that its station checks who boards its run.
// Later scans then need neither read nor write the run.
func (p *post) opensChecking(t *pickuppool.Ticket) bool {
	run := p.runs(t.Run)
	return p.kind == pickuppool.Entry && run != nil && run.Train.PresentName(t.From) == p.station && !slices.Contains(run.Checked, t.FromCall)
}

// record has a scan count for a ticket, and an entry also for those on which its holder stays aboard.
func (sc *scan) record(b *office.Batch, c account.Caller, t *pickuppool.Ticket, own []*pickuppool.Ticket) error {
	if t.Forfeited {
		if err := reinstate(b, t.ID); err != nil {
			return err
		}
	}
	s := pickuppool.Scan{Kind: sc.kind, At: b.Now, By: c.ID, Place: c.Name}
	if err := use(b, t, s); err != nil {
		return err
	}
	if sc.opensChecking(t) {
		if run := b.Seats.Run(t.Run); run != nil {
			b.Seats.MarkChecked(run, t.FromCall)
		}
	}
	for next := onward(t, own); next != nil && sc.kind != pickuppool.Exit && next.Stage == pickuppool.Issued; next = onward(next, own) {
		s.Kind = pickuppool.Entry
		_ = use(b, next, s) // one that has had too many scans stays as it is
	}
	return nil
}

// use records a scan, and ends any unpaid change of the ticket, which could otherwise replace a used one.
func use(b *office.Batch, t *pickuppool.Ticket, s pickuppool.Scan) error {
	if err := b.Tickets.Scan(t, s); err != nil {
		return err
	}
	b.RecordTicket(t.ID, journal.Entry{Action: journal.Scanned, Detail: string(s.Kind)})
	if s.Conflict == "" && t.Changing != "" {
		b.End(b.Orders.Order(t.Changing), orderpool.Cancelled, orderpool.Boarded, "")
	}
	return nil
}

// onward returns the ticket with which one's holder goes on in another seat of the same run, or nil.
func onward(t *pickuppool.Ticket, own []*pickuppool.Ticket) *pickuppool.Ticket {
	for _, next := range own {
		if next.Run == t.Run && next.FromCall == t.ToCall && next.ToCall > t.ToCall && next.Status == pickuppool.Valid && !next.Displaced {
			return next
		}
	}
	return nil
}
