package e2e

import (
	"slices"
	"time"

	"railpool/dictionary/dictionarytest"
	"railpool/internal/e2e/railway"
)

// This file is the selling rules once more, as plainly as they can be put. The
// model is told which seats were given, and works out all the rest.

var modelTimetable = dictionarytest.Files{
	"trains.csv": "train,consist,tariff,first_date,last_date\nT1,set,km,2027-03-20,2027-03-21\nT2,set,km,2027-03-20,2027-03-20\n",
	"stops.csv": "train,station,arrive,depart,km\n" +
		"T1,A,,08:00,0\nT1,B,09:00,09:00,25\nT1,C,10:00,10:00,70\nT1,D,11:00,,125\n" +
		"T2,A,,10:00,0\nT2,B,11:00,11:00,45\nT2,C,12:00,12:00,89\nT2,D,13:00,,120\n",
	"consists.csv": "consist,car,class,places,layout\nset,1,second,3,ABC\n",
	"tariffs.csv":  "tariff,class,base,per_km\nkm,*,0,1\n",
}

var (
	modelStations = []string{"A", "B", "C", "D"}
	modelSeats    = []string{"01-01A", "01-01B", "01-01C"}
)

type modelRun struct {
	train, date string
	starts      time.Time
	yuan        [4]int // from the first call
	cancelled   bool
	checked     [4]bool // by call: a gate has let somebody in

	kept      []string // seats in its quota
	keptFor   string   // a channel, or "" for through rides
	keptUntil time.Time
}

type modelRide struct {
	run      *modelRun
	from, to int
}

func (r modelRide) departs() time.Time { return r.run.starts.Add(time.Duration(r.from) * time.Hour) }
func (r modelRide) arrives() time.Time { return r.run.starts.Add(time.Duration(r.to) * time.Hour) }
func (r modelRide) fare() int          { return 100 * (r.run.yuan[r.to] - r.run.yuan[r.from]) }

func (r modelRide) meets(other modelRide) bool {
	return r.departs().Before(other.arrives()) && other.departs().Before(r.arrives())
}

func (r modelRide) cutoff(channel string) time.Time {
	if channel == "window" {
		return r.departs().Add(-5 * time.Minute)
	}
	return r.departs().Add(-30 * time.Minute)
}

func (r modelRide) lastWait() time.Time { return r.departs().Add(-20 * time.Minute) }

type modelTicket struct {
	modelRide
	person                railway.Person
	id, seat, state, code string
	order                 *modelOrder

	replaces                     *modelTicket
	price, changeFee, floor      int
	collected, noRefund, boarded bool
}

func (t *modelTicket) live() bool { return t.state == "held" || t.state == "issued" }

type modelOrder struct {
	id, status, channel, owner string // owner is a channel too, as each has one caller
	expires                    time.Time
	tickets                    []*modelTicket
	total, fees, refunded      int
	outbid                     bool
	promoted                   bool

	choices []modelRide // of a waitlist request
	party   []railway.Person
	quoted  map[*modelRun]int // for one person on each choice
}

func (o *modelOrder) deadline() time.Time {
	return slices.MaxFunc(o.choices, func(a, b modelRide) int { return a.departs().Compare(b.departs()) }).lastWait()
}

func (o *modelOrder) ticketsFor(choice modelRide) (tickets []*modelTicket) {
	for _, person := range o.party {
		tickets = append(tickets, &modelTicket{modelRide: choice, person: person, state: "issued"})
	}
	return tickets
}

type modelWorld struct {
	now     time.Time
	runs    []*modelRun
	orders  []*modelOrder
	tickets []*modelTicket
	queue   []*modelOrder              // in the order of payment
	lapsed  map[string]int             // the passenger's orders, by day
	clashes map[string]map[string]bool // the passenger's different requests that met another buyer's ticket, by day
	moving  bool                       // modelRules are in force
}

func newModelWorld(now time.Time) *modelWorld {
	slow, fast := [4]int{0, 25, 70, 125}, [4]int{0, 45, 89, 120}
	return &modelWorld{now: now, lapsed: map[string]int{}, clashes: map[string]map[string]bool{}, runs: []*modelRun{
		{train: "T1", date: railway.D, starts: railway.At("03-20 08:00"), yuan: slow},
		{train: "T2", date: railway.D, starts: railway.At("03-20 10:00"), yuan: fast},
		{train: "T1", date: railway.NextDay, starts: railway.At("03-21 08:00"), yuan: slow},
	}}
}

func (w *modelWorld) today() string { return w.now.Format(time.DateOnly) }

// free returns the seats that nobody has on any leg of a ride.
func (w *modelWorld) free(ride modelRide) []string {
	return slices.DeleteFunc(slices.Clone(modelSeats), func(seat string) bool {
		return slices.ContainsFunc(w.tickets, func(t *modelTicket) bool { return t.live() && t.run == ride.run && t.seat == seat && t.meets(ride) })
	})
}

// open returns the free seats that a channel may have.
func (w *modelWorld) open(ride modelRide, channel string) []string {
	run := ride.run
	entitled := run.keptFor == channel || run.keptFor == "" && ride.to-ride.from == 3 || !w.now.Before(run.keptUntil)
	return slices.DeleteFunc(w.free(ride), func(seat string) bool { return !entitled && slices.Contains(run.kept, seat) })
}

// fits tries every way to seat some tickets.
func (w *modelWorld) fits(tickets []*modelTicket, channel string) bool {
	if len(tickets) == 0 {
		return true
	}
	return slices.ContainsFunc(w.open(tickets[0].modelRide, channel), func(seat string) bool {
		w.tickets = append(w.tickets, &modelTicket{modelRide: tickets[0].modelRide, seat: seat, state: "held"})
		defer func() { w.tickets = w.tickets[:len(w.tickets)-1] }()
		return w.fits(tickets[1:], channel)
	})
}

// barred returns the code with which a channel's caller is refused any new order, or "".
func (w *modelWorld) barred(channel string) string {
	switch {
	case channel != "web":
	case slices.ContainsFunc(w.orders, func(o *modelOrder) bool { return o.channel == "web" && o.status == "unpaid" }):
		return "unpaid_order"
	case w.lapsed[w.today()] >= 3:
		return "buying_blocked"
	case len(w.clashes[w.today()]) >= 5:
		return "too_fast"
	}
	return ""
}

func (w *modelWorld) onSale(ride modelRide, channel string) bool {
	return !ride.run.cancelled && !w.now.After(ride.cutoff(channel))
}

// refusal returns the code with which some tickets are refused before their price and passengers are looked at, or "".
func (w *modelWorld) refusal(tickets []*modelTicket, channel string) string {
	switch code := w.barred(channel); {
	case code != "":
		return code
	case slices.ContainsFunc(tickets, func(t *modelTicket) bool { return !w.onSale(t.modelRide, channel) }):
		return "not_on_sale"
	case !w.fits(tickets, channel):
		return "sold_out"
	}
	return ""
}

// clash reports whether some tickets meet one another, a paid ticket or a hold of their owner's, and
// whether all that they meet is another buyer's.
func (w *modelWorld) clash(tickets []*modelTicket, owner string) (clash, secret bool) {
	for i, t := range tickets {
		for _, other := range slices.Concat(w.tickets, tickets[:i]) {
			switch {
			case !other.live() || other.person != t.person || other == t.replaces || !other.meets(t.modelRide):
			case other.order == nil || other.order.owner == owner:
				return true, false
			case other.state == "issued":
				clash = true
			}
		}
	}
	return clash, clash
}

// lastRefusal returns the code for an order that would otherwise succeed, or "".
func (w *modelWorld) lastRefusal(tickets []*modelTicket, channel, owner, request string) string {
	if clash, secret := w.clash(tickets, owner); clash {
		return w.conflict(channel, request, secret)
	}
	return ""
}

func (w *modelWorld) conflict(channel, request string, secret bool) string {
	if secret && channel == "web" {
		if w.clashes[w.today()] == nil {
			w.clashes[w.today()] = map[string]bool{}
		}
		w.clashes[w.today()][request] = true
	}
	return "journey_conflict"
}

// waitRefusal is refusal for a waitlist request.
func (w *modelWorld) waitRefusal(o *modelOrder, request string) string {
	channel, requests := o.channel, 0
	for _, o := range w.queue {
		if o.channel == "web" {
			requests++
		}
	}
	switch code := w.barred(channel); {
	case code != "" && code != "too_fast":
		return code
	case channel == "web" && requests >= 6:
		return "limit_reached"
	case code != "":
		return code
	case slices.ContainsFunc(o.choices, func(c modelRide) bool { return !w.onSale(c, channel) }):
		return "not_on_sale"
	}
	secret := false
	for _, c := range o.choices {
		clash, ofAnother := w.clash(o.ticketsFor(c), o.owner)
		if !clash {
			return ""
		}
		secret = secret || ofAnother
	}
	return w.conflict(channel, request, secret)
}

// holdUntil returns when an order for some tickets would expire.
func (w *modelWorld) holdUntil(tickets []*modelTicket, channel string, hold time.Duration) time.Time {
	limits := []time.Time{w.now.Add(hold)}
	for _, t := range tickets {
		limits = append(limits, t.cutoff(channel).Add(10*time.Minute), t.departs())
		if old := t.replaces; old != nil && w.now.After(old.departs()) {
			limits = append(limits, old.arrives())
		} else if old != nil {
			limits = append(limits, old.departs())
		}
	}
	return slices.MinFunc(limits, time.Time.Compare)
}

// stuck reports whether nothing can be done with a ticket: it is gone, or a change waits to replace it.
func (w *modelWorld) stuck(t *modelTicket) bool {
	return t.state != "issued" || slices.ContainsFunc(w.tickets, func(other *modelTicket) bool { return other.replaces == t && other.live() })
}

// band returns 0 for 192 hours or more before a ticket's departure, 1 for 48, 2 for 24, 3 for less, and 4 after it.
func (w *modelWorld) band(t *modelTicket) (band int) {
	for _, hours := range []float64{192, 48, 24, 0} {
		if t.departs().Sub(w.now).Hours() < hours {
			band++
		}
	}
	return band
}

func modelShare(fen, percent int) int { return (fen*percent + 2500) / 5000 * 50 }

func (w *modelWorld) refundFee(t *modelTicket, fen int) int {
	percent := max([]int{0, 5, 10, 20, 100}[w.band(t)], t.floor)
	if percent == 0 {
		return 0
	}
	return min(fen, max(200, modelShare(fen, percent)))
}

func (w *modelWorld) changeFee(old, next *modelTicket) int {
	fee := w.refundFee(old, max(0, old.price-next.price))
	if next.run.date > old.run.date {
		fee += modelShare(min(old.price, next.price), []int{0, 0, 5, 15, 40}[w.band(old)])
	}
	return fee
}

func (w *modelWorld) pay(o *modelOrder) {
	o.status = "paid"
	if o.choices != nil {
		w.queue = append(w.queue, o)
		w.dropCancelled(o)
	}
	for _, t := range o.tickets {
		if t.state = "issued"; t.replaces != nil {
			t.replaces.state = "changed"
			o.fees, o.refunded = t.changeFee, t.replaces.price+o.total-t.price-t.changeFee
		}
	}
	w.outbid(o.tickets)
}

// outbid ends the unpaid orders that hold the time of some paid tickets' passengers, and returns how many.
func (w *modelWorld) outbid(paid []*modelTicket) (ended int) {
	for _, t := range paid {
		for _, other := range w.tickets {
			if other.state == "held" && other.person == t.person && other.meets(t.modelRide) {
				w.release(other.order, "cancelled")
				other.order.outbid = true
				ended++
			}
		}
	}
	return ended
}

// cancelRun refunds, with any change fee, each ride on a run that has not ended.
func (w *modelWorld) cancelRun(run *modelRun) {
	run.cancelled = true
	for _, t := range w.tickets {
		switch {
		case t.state == "held" && (t.run == run || t.replaces != nil && t.replaces.run == run && w.now.Before(t.replaces.arrives())):
			w.release(t.order, "cancelled")
		case t.state == "issued" && t.run == run && w.now.Before(t.arrives()):
			t.state = "refunded"
			t.order.fees -= t.changeFee
			t.order.refunded += t.price + t.changeFee
		}
	}
	for _, o := range slices.Clone(w.queue) {
		w.dropCancelled(o)
	}
}

func (w *modelWorld) dropCancelled(o *modelOrder) {
	if o.choices = slices.DeleteFunc(o.choices, func(c modelRide) bool { return c.run.cancelled }); len(o.choices) == 0 {
		w.end(o, "expired")
	}
}

// end cancels or expires an order that is unpaid or waiting.
func (w *modelWorld) end(o *modelOrder, status string) {
	if w.leaveQueue(o) {
		o.refunded = o.total
	} else if o.channel == "web" {
		w.lapsed[w.today()]++
	}
	w.release(o, status)
}

func (w *modelWorld) release(o *modelOrder, status string) {
	o.status = status
	for _, t := range o.tickets {
		t.state = "released"
	}
}

func (w *modelWorld) leaveQueue(o *modelOrder) (was bool) {
	at := slices.Index(w.queue, o)
	if at >= 0 {
		w.queue = slices.Delete(w.queue, at, at+1)
	}
	return at >= 0
}

// servable reports whether a waiting party could be given one of its choices now.
func (w *modelWorld) servable(o *modelOrder) bool {
	return slices.ContainsFunc(o.choices, func(c modelRide) bool {
		clash, _ := w.clash(o.ticketsFor(c), o.owner)
		return !clash && !w.now.After(c.lastWait()) && len(w.open(c, o.channel)) >= len(o.party)
	})
}

// position returns a waiting order's best place in the queue of any of its runs.
func (w *modelWorld) position(o *modelOrder) int {
	var places []int
	for _, c := range o.choices {
		place := 1
		for _, ahead := range w.queue[:slices.Index(w.queue, o)] {
			if slices.ContainsFunc(ahead.choices, func(other modelRide) bool { return other.run == c.run }) {
				place++
			}
		}
		places = append(places, place)
	}
	return slices.Min(places)
}

// due returns when an order ends by itself, if it does.
func (w *modelWorld) due(o *modelOrder) (time.Time, bool) {
	if slices.Contains(w.queue, o) {
		return o.deadline(), true
	}
	return o.expires, o.status == "unpaid"
}
