package audit

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"go.mongodb.org/mongo-driver/v2/x/bsonx/bsoncore"
)

// fact is something that an order says another document holds, or that the
// document does hold. Each must be stated once by either side.
type fact struct {
	rule Rule
	location
	order string

	ticket, state, run, seat, class, person string
	from, to, price                         int64 // calls, or for a journey seconds; for a queue, to is the turn
}

type location struct{ collection, document string }

// facts yields what the order says of other documents.
func (o *order) facts(yield func(fact)) {
	for i := range o.tickets {
		t := &o.tickets[i]
		if t.live() && t.seat != "" && t.from+t.vacant < t.to {
			yield(occupies(location{seatsCollections + dayOf(t.run), t.run + "-" + t.seat}, t.id, t.from+t.vacant, t.to))
		}
		if t.live() && t.displaced && t.fare != "lap" {
			yield(isDisplaced(t.run, t.id, t.class, t.from, t.to))
		}
		if t.live() && t.person != "" && o.collection == liveOrders {
			yield(travels(t.person, journey{t.id, seconds(t.departs), seconds(t.arrives)}))
		}
		switch {
		case t.state == "held" && t.replaces != "":
			yield(awaitsChange(t.replaces, o.id))
		case t.state == "held" || t.state == "released":
		case o.collection == liveOrders:
			t.issuedFacts(liveTickets, yield)
		default:
			t.issuedFacts(archivedTickets, yield)
		}
	}
	for i, c := range o.choices {
		if c.turn != 0 {
			yield(waits(o.id+"-"+strconv.Itoa(i), c.run+" "+c.class, c.turn))
		}
		if c.passedOver != "" {
			yield(standsInTheWay(c.passedOver, o.id+"-"+strconv.Itoa(i)))
		}
	}
	for _, r := range o.refunds {
		if r.state == "pending" {
			yield(carries(r.id))
		}
	}
}

// mirrors is the collections besides the seats that repeat what orders say.
var mirrors = []string{liveTickets, archivedTickets, journeysCollection, waitingCollection, tasksCollection, runsCollection}

// claims yields what a seat, or a document of one of the mirrors, says of orders.
func claims(collection string, doc document, yield func(fact)) {
	switch collection {
	case liveTickets, archivedTickets:
		t := readTicket(doc)
		if t.state == "valid" {
			t.state = "issued"
		}
		yield(wasIssued(collection, &t))
		if t.state != "issued" && t.stage == "" {
			yield(wasUnused(collection, t.id))
		}
		if t.changing != "" {
			yield(awaitsChange(t.id, t.changing))
		}
	case journeysCollection:
		for _, j := range list(doc.get("journeys"), readJourney) {
			yield(travels(doc.id(), j))
		}
		for _, name := range []string{"passed_over", "recalled"} {
			for _, entry := range doc.get(name).document().fields {
				yield(standsInTheWay(doc.id(), entry.text()))
			}
		}
	case waitingCollection:
		yield(waits(doc.id(), doc.get("queue").text(), doc.get("turn").number()))
	case runsCollection:
		for _, item := range doc.get("displaced").document().fields {
			d := item.document()
			ride := d.get("ride").document()
			yield(isDisplaced(doc.id(), d.get("ticket").text(), d.get("class").text(), ride.get("from").number(), ride.get("to").number()))
		}
	case tasksCollection:
		yield(carries(doc.id()))
	default:
		seatClaims(collection, doc, yield)
	}
}

// seatClaims yields each stretch of legs that one ticket occupies.
func seatClaims(collection string, doc document, yield func(fact)) {
	var occupant []byte
	var from, leg int64
	end := func() {
		if len(occupant) > 0 {
			yield(occupies(location{collection, doc.id()}, string(occupant), from, leg))
		}
	}
	for _, v := range doc.get("station").document().fields {
		next := v.bytes()
		if len(next) == 0 && v.Type != bsoncore.TypeNull {
			next = []byte("of no order")
		}
		if string(next) != string(occupant) {
			end()
			occupant, from = next, leg
		}
		leg++
	}
	end()
}

func occupies(seat location, ticket string, from, to int64) fact {
	return fact{rule: Seats, location: seat, order: orderOf(ticket), ticket: ticket, from: from, to: to}
}

func isDisplaced(run, ticket, class string, from, to int64) fact {
	return fact{rule: Replans, location: location{runsCollection, run}, order: orderOf(ticket), ticket: ticket, class: class, from: from, to: to}
}

func travels(person string, j journey) fact {
	return fact{rule: Journeys, location: location{journeysCollection, person}, order: orderOf(j.ticket), ticket: j.ticket, from: j.departs, to: j.arrives}
}

func wasIssued(collection string, t *ticket) fact {
	return fact{
		rule: Pickup, location: location{collection, t.id}, order: orderOf(t.id), ticket: t.id, state: t.state,
		run: t.run, seat: t.seat, class: t.class, person: t.person, from: t.from, to: t.to, price: t.price,
	}
}

func awaitsChange(ticket, change string) fact {
	return fact{rule: Pickup, location: location{liveTickets, ticket}, order: change}
}

func waits(entry, queue string, turn int64) fact {
	return fact{rule: Waitlist, location: location{waitingCollection, entry}, order: orderOf(entry), run: queue, to: turn}
}

// standsInTheWay is what brings a waitlist entry back to its queue when a person's journeys change.
func standsInTheWay(person, entry string) fact {
	return fact{rule: Waitlist, location: location{journeysCollection, person}, order: orderOf(entry), ticket: entry}
}

func carries(refund string) fact {
	return fact{rule: Outbox, location: location{tasksCollection, refund}, order: orderOf(refund)}
}

// spare reports whether a document may hold the fact when no order says so: a task outlasts
// its work, a person's note of a waitlist entry outlasts the entry, and no ticket need have been used.
func (f *fact) spare() bool {
	return f.rule == Outbox || f.rule == Boarding || f.rule == Waitlist && f.collection == journeysCollection
}

// finding reports a fact that only one side states. The format takes the fact and its order.
func (f *fact) finding(format string) Finding {
	found := Finding{Rule: f.rule, Collection: f.collection, Document: f.document}
	what := "a task to carry the refund"
	switch {
	case f.rule == Seats:
		run, _ := splitSeat(f.document)
		found.derived = Derived{OfRun, run}
		what = fmt.Sprintf("ticket %s from call %d to call %d", f.ticket, f.from, f.to)
	case f.rule == Replans:
		what = fmt.Sprintf("the displaced ticket %s from call %d to call %d", f.ticket, f.from, f.to)
	case f.rule == Boarding:
		what = "a ticket that was not used before it ended"
	case f.rule == Journeys:
		what = fmt.Sprintf("ticket %s from %s to %s", f.ticket, moment(f.from), moment(f.to))
	case f.rule == Waitlist && f.ticket != "":
		what = "a note to recall entry " + f.ticket
	case f.rule == Waitlist:
		what = fmt.Sprintf("turn %d in the queue of %s", f.to, f.run)
	case f.rule == Pickup && f.ticket == "":
		what = "an unpaid change"
	case f.rule == Pickup:
		what = fmt.Sprintf("a ticket that is %s, for %s %s of %s from call %d to call %d at %d, in the name of person %.6s",
			f.state, f.class, f.seat, f.run, f.from, f.to, f.price, f.person)
	}
	found.Problem = fmt.Sprintf(format, what, f.order)
	return found
}

// dayOf returns the start date that begins the ID of a run or seat.
func dayOf(id string) string {
	day, _, _ := strings.Cut(id, "-")
	return day
}

// splitSeat divides the ID of a seat document. A train's name may have hyphens; a place's has one.
func splitSeat(id string) (run, place string) {
	at := strings.LastIndexByte(id[:max(0, strings.LastIndexByte(id, '-'))], '-')
	return id[:max(0, at)], id[at+1:]
}

func seconds(text string) int64 {
	t, _ := time.ParseInLocation(time.RFC3339, text, time.UTC) // no journey matches the zero time
	return t.Unix()
}

func moment(seconds int64) string { return time.Unix(seconds, 0).UTC().Format(time.RFC3339) }
