package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/dictionary"
	"railpool/dictionary/dictionarytest"
	"railpool/internal/e2e/railway"
	"railpool/internal/ops/audit"
)

const (
	auditRun       = "20270320-G1011"
	auditSeats     = "seatpool.seats_20270320"
	auditRuns      = "seatpool.runs"
	auditRemaining = "remainpool.remaining"
	auditOrders    = "orderpool.orders"
	auditLedger    = "orderpool.ledger"
	auditTurnover  = "orderpool.turnover"
	auditWaiting   = "orderpool.waiting"
	auditBuyers    = "orderpool.buyers"
	auditShifts    = "orderpool.shifts"
	auditAddresses = "orderpool.addresses"
	auditTickets   = "pickuppool.tickets"
	auditJourneys  = "traveller.journeys"
)

// audited is a railway whose documents a test reaches behind its back.
type audited struct {
	*railway.Railway
	sold, later, held, refunded, changed, change, changing, waiting, rival, group railway.Order
}

// startAudited makes one order of each sort, with all of them on auditRun or changed from it.
func startAudited(t *testing.T) *audited {
	a := &audited{Railway: railway.Start(t, railway.Options{NoAudit: true, Configure: railway.Limited, Timetable: railway.Line(railway.Seats(10), "1,first,1,AC-DF")})}
	first := railway.Between("武汉", "长沙南")
	a.Operator.Put("/v1/promotions/HALF", railway.JSON{"percent": 50, "limit": 1}).Is(http.StatusOK)
	group := railway.JSON{"tickets": []railway.Ride{railway.Through().For(railway.Person{})}, "group": railway.JSON{"name": "Choir"}, "promotion": "HALF"}
	a.group = a.Window.Pay(railway.As[railway.Order](a.Window.Post("/v1/orders", group)).ID)
	a.sold, a.later = a.Window.Buy(first), a.Window.Buy(railway.Between("长沙南", "深圳北").For(first.Passenger))
	a.refunded, a.changed, a.changing = a.Window.Buy(railway.Through()), a.Window.Buy(railway.Through()), a.Window.Buy(railway.Through())
	a.Window.Buy(railway.Through().In("first"), railway.Through().In("first").For(railway.Born("2025-01-01")))
	a.Clock.Set(railway.Departure.Add(-72 * time.Hour))
	a.Window.Refund(a.refunded.Tickets[0].ID)
	a.change = a.Window.Change(a.changed.Tickets[0].ID, "G1015", railway.D)
	a.Window.Change(a.changing.Tickets[0].ID, "G1013", railway.D)
	wanted := railway.Through()
	a.held, a.rival = a.Agency.Hold(wanted), a.Passenger().Hold(wanted.By("G1015"))
	a.Window.Get("/v1/window/shift").Is(http.StatusOK) // which counts the sales so far
	wait := railway.WaitFor([]railway.Person{railway.Adult()})
	wait["choices"] = []railway.JSON{{"train": "G1011", "date": railway.D, "class": "first"}}
	a.waiting = a.Window.Wait(wait)
	a.Window.Get("/v1/trains/G1011/remaining", "date", railway.D).Is(http.StatusOK) // which brings the document up to date
	a.Stop()
	return a
}

func auditOf(t *testing.T, r *railway.Railway, o audit.Options) audit.Report {
	t.Helper()
	o.Zone, o.RealName = dictionarytest.Zone, true
	report, err := audit.Run(t.Context(), r.Mongo, r.Prefix, o)
	require.NoError(t, err)
	return report
}

func (a *audited) collection(name string) *mongo.Collection {
	db, name, _ := strings.Cut(name, ".")
	return a.Mongo.Database(a.Prefix + "_" + db).Collection(name)
}

func (a *audited) seat(o railway.Order) string { return auditRun + "-" + o.Tickets[0].Seat }

func (a *audited) read(t *testing.T, collection string, filter any) bson.Raw {
	t.Helper()
	if id, ok := filter.(string); ok {
		filter = bson.M{"_id": id}
	}
	doc, err := a.collection(collection).FindOne(t.Context(), filter).Raw()
	require.NoError(t, err)
	return doc
}

// damage changes the document with an _id, or one that matches a filter, until the test ends. A nil update deletes it.
func (a *audited) damage(t *testing.T, collection string, filter any, update bson.M) {
	t.Helper()
	coll, before := a.collection(collection), a.read(t, collection, filter)
	id := bson.M{"_id": before.Lookup("_id")}
	t.Cleanup(func() {
		_, err := coll.ReplaceOne(context.Background(), id, before, options.Replace().SetUpsert(true))
		assert.NoError(t, err)
	})
	if update == nil {
		require.NoError(t, coll.FindOneAndDelete(t.Context(), id).Err())
	} else {
		require.NoError(t, coll.FindOneAndUpdate(t.Context(), id, update).Err())
	}
}

// plant adds a document until the test ends.
func (a *audited) plant(t *testing.T, collection string, doc any) {
	t.Helper()
	added, err := a.collection(collection).InsertOne(t.Context(), doc)
	require.NoError(t, err)
	t.Cleanup(func() {
		_, err := a.collection(collection).DeleteOne(context.Background(), bson.M{"_id": added.InsertedID})
		assert.NoError(t, err)
	})
}

func setting(field string, value any) bson.M { return bson.M{"$set": bson.M{field: value}} }
func raising(field string) bson.M            { return bson.M{"$inc": bson.M{field: 1}} }

// requireFinding fails unless the audit, in one pass and in many, finds a rule broken and says something.
func (a *audited) requireFinding(t *testing.T, rule audit.Rule, says string) {
	t.Helper()
	findings := auditOf(t, a.Railway, audit.Options{}).Findings
	require.True(t, slices.ContainsFunc(findings, func(f audit.Finding) bool { return f.Rule == rule && strings.Contains(f.String(), says) }),
		"no %s finding says %q among %v", rule, says, findings)
	require.ElementsMatch(t, findings, auditOf(t, a.Railway, audit.Options{OrdersPerPass: 5}).Findings)
	require.NotRegexp(t, `\d{17}[\dX]`, fmt.Sprint(findings))
}

func TestAuditFindsEachChangedDocument(t *testing.T) {
	a := startAudited(t)
	clean := auditOf(t, a.Railway, audit.Options{})
	require.Empty(t, clean.Findings)
	require.Equal(t, []int{8, 88, 12}, []int{clean.Runs, clean.Seats, clean.Orders})

	free, ticket := auditRun+"-02-02F", a.sold.Tickets[0].ID
	diary, entry := bson.M{"journeys.ticket": ticket}, a.waiting.ID+"-0"
	for _, c := range []struct {
		name, collection string
		document         any
		update           bson.M
		rule             audit.Rule
		says             string
	}{
		{"a sold leg is free", auditSeats, a.seat(a.sold), setting("station.咸宁北", nil), audit.Seats, "lacks ticket " + ticket},
		{"a ticket has a second seat", auditSeats, free, setting("station.武汉", ticket), audit.Seats, free},
		{"a ticket has a leg too many", auditSeats, a.seat(a.sold), setting("station.长沙南", ticket), audit.Seats, "to call 4"},
		{"a refunded ticket has a seat", auditSeats, free, setting("station.武汉", a.refunded.Tickets[0].ID), audit.Seats, free},
		{"an unknown ticket has a seat", auditSeats, free, setting("station.武汉", "X"), audit.Seats, free},
		{"an occupant is no text", auditSeats, free, setting("station.武汉", 7), audit.Seats, free},
		{"a seat is missing", auditSeats, free, nil, audit.Seats, "11 places, but 10"},
		{"a seat lacks a station", auditSeats, free, bson.M{"$unset": bson.M{"station.虎门": 1}}, audit.Seats, "its stations"},
		{"a seat is of another class", auditSeats, free, setting("class", "first"), audit.Seats, "its class"},
		{"a seat is sold twice", auditOrders, a.held.ID, setting("tickets.0.seat", a.sold.Tickets[0].Seat), audit.Seats, a.seat(a.sold)},
		{"an order is missing", auditOrders, a.sold.ID, nil, audit.Seats, ticket},

		{"a price is not the sum of its parts", auditOrders, a.group.ID, raising("tickets.0.base"), audit.Prices, "its parts"},
		{"a discount is no use of its code", auditOrders, a.group.ID, bson.M{"$unset": bson.M{"promotion": 1}}, audit.Prices, "no use of promotion"},
		{"a code miscounts its uses", "orderpool.promotions", "HALF", raising("uses"), audit.Prices, "counts 2 uses"},
		{"a code is used too often", auditOrders, a.sold.ID, setting("promotion", "HALF"), audit.Prices, "its limit is 1"},
		{"an unnamed ticket is no group's", auditOrders, a.group.ID, bson.M{"$unset": bson.M{"group": 1}}, audit.Groups, "waiting for a name"},

		{"a run shows sold seats free", auditRuns, auditRun, bson.M{"$unset": bson.M{"taken": 1}}, audit.RunIndex, auditRun},
		{"a run shows a free seat sold", auditRuns, "20270321-G1011", setting("taken", [][]byte{append([]byte{1}, make([]byte, 63)...)}), audit.RunIndex, "1 places"},
		{"a run names no dictionary", auditRuns, auditRun, setting("dictionary", 99), audit.RunIndex, "version 99"},
		{"a run is missing", auditRuns, auditRun, nil, audit.Seats, "it is missing"},
		{"a withdrawn run has seats", auditRuns, "20270321-G1011", setting("state", "withdrawn"), audit.Seats, "0 places"},
		{"a count is wrong", auditRemaining, auditRun, raising("remaining.岳阳东.虎门.second.count"), audit.Remaining, "from 岳阳东 to 虎门"},
		{"a range is wrong", auditRemaining, auditRun, setting("remaining.武汉.虎门.first.seats", []string{"01:01A"}), audit.Remaining, "from 武汉 to 虎门"},
		{"a ride is missing", auditRemaining, auditRun, bson.M{"$unset": bson.M{"remaining.广州南.深圳北": 1}}, audit.Remaining, "from 广州南 to 深圳北"},
		{"a remaining document is ahead", auditRemaining, auditRun, raising("version"), audit.Remaining, "ahead"},
		{"a blocked place is listed", auditRuns, auditRun, setting("blocked_seats", []string{"02-02F"}), audit.Remaining, auditRun},
		{"a withdrawn car is listed", auditRuns, auditRun, setting("withdrawn_cars", []int{2}), audit.Remaining, auditRun},
		{"a seated ticket is listed as displaced", auditRuns, auditRun, setting("displaced", []bson.M{{"ticket": ticket}}), audit.Replans, ticket},
		{"a displaced ticket is not listed", auditOrders, a.sold.ID, setting("tickets.0.displaced", true), audit.Replans, ticket},
		{"a displaced ticket has no right", auditOrders, a.sold.ID, setting("tickets.0.displaced", true), audit.Orders, "lacks its right"},

		{"a refunded ticket was used", auditTickets, a.refunded.Tickets[0].ID, setting("stage", "boarded"), audit.Boarding, "not used before it ended"},
		{"a ticket has boarded with no scan", auditTickets, ticket, setting("stage", "boarded"), audit.Boarding, "0 entries"},
		{"a ticket has entered twice", auditTickets, ticket, setting("scans", []bson.M{{"kind": "entry"}, {"kind": "entry"}}), audit.Boarding, "2 entries"},

		{"a fare is not covered", auditOrders, a.sold.ID, raising("tickets.0.price"), audit.Money, "fares 16501"},
		{"a payment is lost", auditOrders, a.sold.ID, setting("payments.0.state", "closed"), audit.Money, "received 0"},
		{"a fee is invented", auditOrders, a.sold.ID, raising("fees"), audit.Money, "fees 1"},
		{"a payment is over-refunded", auditOrders, a.refunded.ID, setting("refunds.0.amount", 53801), audit.Money, "brought 53800, but 53801"},
		{"a refund has no payment", auditOrders, a.refunded.ID, setting("refunds.0.payment", "X"), audit.Money, "no part of a payment"},
		{"a prepayment is wrong", auditOrders, a.waiting.ID, raising("total"), audit.Money, "prepaid"},
		{"the turnover is too high", auditTurnover, bson.M{"kind": "fee"}, raising("amount"), audit.Ledger, "fee CNY cash: its amount sums to 3051"},
		{"the turnover lacks an hour", auditTurnover, bson.M{"kind": "refund"}, nil, audit.Ledger, "refund CNY cash: its amount sums to 0"},
		{"the turnover miscounts tickets", auditTurnover, bson.M{"kind": "fee"}, raising("tickets"), audit.Ledger, "its tickets sums to 1"},
		{"the turnover is in the wrong hour", auditTurnover, bson.M{"kind": "fee"}, setting("period", railway.Departure), audit.Ledger, "2027-03-20T00:00:00Z fee"},
		{"a shift's cash is wrong", auditShifts, bson.M{}, raising("takings.0.cash"), audit.Ledger, "its cash in CNY differs from the ledger's by +1"},
		{"a fee is given back unseen", auditOrders, a.refunded.ID, raising("waived"), audit.Ledger, "in fees given back"},
		{"an address's count is wrong", auditAddresses, bson.M{}, raising("holds.0.places"), audit.Buyers, "by +1"},
		{"an address is missing", auditAddresses, bson.M{}, nil, audit.Buyers, "by -1"},
		{"a request would never be recalled", auditOrders, a.waiting.ID, setting("wait.choices.0.passed_over", "X"), audit.Waitlist, "lacks a note to recall"},
		{"one buyer holds two journeys at once", auditOrders, a.rival.ID, bson.M{"$set": bson.M{"owner": a.read(t, auditOrders, a.held.ID).Lookup("owner")}}, audit.RealName, a.rival.ID},
		{"too much is carried", auditOrders, a.changed.ID, raising("payments.0.carried"), audit.Money, "carried 53801 to changes"},
		{"too much is brought", auditOrders, a.change.ID, bson.M{"$inc": bson.M{"payments.0.amount": 1, "fees": 1}}, audit.Money, "brought over 53801"},
		{"a change is missing", auditOrders, a.change.ID, nil, audit.Money, "brought over 0"},
		{"a refund has no task", auditOrders, a.refunded.ID, setting("refunds.0.state", "pending"), audit.Outbox, a.refunded.ID},
		{"a payment is not in the ledger", auditLedger, bson.M{"order": a.sold.ID}, nil, audit.Ledger, "in payments"},
		{"a refund is wrong in the ledger", auditLedger, bson.M{"order": a.refunded.ID, "kind": "refund"}, raising("amount"), audit.Ledger, "in refunds"},
		{"a fee is not in the ledger", auditLedger, bson.M{"order": a.refunded.ID, "kind": "fee"}, nil, audit.Ledger, "in fees"},

		{"an expired order holds a seat", auditOrders, a.held.ID, setting("status", "expired"), audit.Orders, "is held"},
		{"a hold would never expire", auditOrders, a.held.ID, setting("next.task", "archive"), audit.Orders, "no deadline"},
		{"an adult has no seat", auditOrders, a.held.ID, setting("tickets.0.seat", ""), audit.Orders, "adult fare"},
		{"a ticket cannot be collected", auditTickets, ticket, nil, audit.Pickup, "lacks a ticket"},
		{"a refunded ticket is valid", auditTickets, a.refunded.Tickets[0].ID, setting("status", "valid"), audit.Pickup, "is issued"},
		{"a ticket prints another seat", auditTickets, ticket, setting("seat", "02-02F"), audit.Pickup, "02-02F"},
		{"a ticket awaits no change", auditTickets, ticket, setting("changing", a.held.ID), audit.Pickup, "has an unpaid change"},
		{"a changing ticket is usable", auditTickets, a.changing.Tickets[0].ID, setting("changing", ""), audit.Pickup, "lacks an unpaid change"},
		{"a person is missing", auditJourneys, diary, nil, audit.Journeys, "lacks ticket " + ticket},
		{"a journey has no ticket", auditJourneys, diary, bson.M{"$push": bson.M{"journeys": bson.M{"ticket": "X"}}}, audit.Journeys, "has ticket X"},
		{"journeys overlap", auditJourneys, diary, setting("journeys.0.arrives", railway.At("03-20 09:36")), audit.RealName, a.later.Tickets[0].ID},
		{"an agency's count is wrong", auditBuyers, bson.M{"held": 1}, raising("held"), audit.Buyers, "2 seats held"},
		{"a buyer is missing", auditBuyers, bson.M{"held": 1}, nil, audit.Buyers, "make unpaid orders [], 1 seats"},
		{"a buyer is stuck on an order", auditBuyers, bson.M{"held": 1}, setting("unpaid", []string{a.sold.ID}), audit.Buyers, a.sold.ID},
		{"a request is not queued", auditWaiting, entry, nil, audit.Waitlist, "lacks turn 1"},
		{"a request has another turn", auditWaiting, entry, raising("turn"), audit.Waitlist, "has turn 2"},
		{"a request has no turn", auditOrders, a.waiting.ID, setting("wait.choices.0.turn", 0), audit.Waitlist, "some queue"},
		{"a run miscounts its queue", auditRuns, auditRun, raising("waiting"), audit.Waitlist, "counts 2"},
	} {
		t.Run(c.name, func(t *testing.T) {
			a.damage(t, c.collection, c.document, c.update)
			a.requireFinding(t, c.rule, c.says)
		})
	}
	for _, c := range []struct {
		name, collection string
		document         any
		rule             audit.Rule
		says             string
	}{
		{"a seat of no place", auditSeats, bson.M{"_id": auditRun + "-09-01A"}, audit.Seats, "no such place"},
		{"a seat of no run", auditSeats, bson.M{"_id": "20270320-G9-02-01A"}, audit.Seats, "20270320-G9"},
		{"a remaining document of no run", auditRemaining, bson.M{"_id": "20270401-G9"}, audit.Remaining, "no such run"},
		{"an order in two places", "orderpool.archive", a.read(t, auditOrders, a.refunded.ID), audit.Orders, "both live and archived"},
		{"a ticket in two places", "pickuppool.archive", a.read(t, auditTickets, ticket), audit.Pickup, "pickuppool.archive"},
		{"money for an unpaid order", auditLedger, bson.M{"kind": "payment", "order": a.held.ID, "amount": 5, "at": railway.Departure}, audit.Ledger, a.held.ID},
		{"a turn of no order", auditWaiting, bson.M{"_id": "X-0", "queue": auditRun + " first", "turn": 9}, audit.Waitlist, "has turn 9"},
	} {
		t.Run(c.name, func(t *testing.T) {
			a.plant(t, c.collection, c.document)
			a.requireFinding(t, c.rule, c.says)
		})
	}

	t.Run("a remaining document may be behind or missing", func(t *testing.T) {
		a.damage(t, auditRemaining, auditRun, bson.M{"$set": bson.M{"version": 1, "remaining": bson.M{}}})
		a.damage(t, auditRemaining, "20270321-G1011", nil)
		require.Empty(t, auditOf(t, a.Railway, audit.Options{}).Findings)
	})
	t.Run("the ledger may have an erased order of the same ID", func(t *testing.T) {
		a.plant(t, auditLedger, bson.M{"kind": "payment", "order": a.held.ID, "amount": 5, "at": railway.At("01-01 08:00")})
		a.plant(t, auditTurnover, bson.M{"kind": "payment", "amount": 5, "entries": 1, "period": railway.At("01-01 08:00")})
		require.Empty(t, auditOf(t, a.Railway, audit.Options{}).Findings)
	})
	t.Run("a date limits it", func(t *testing.T) {
		a.damage(t, auditSeats, a.seat(a.sold), setting("station.咸宁北", nil))
		day := dictionary.DateOf(railway.Departure)
		require.Len(t, auditOf(t, a.Railway, audit.Options{Date: day}).Findings, 5)
		require.Empty(t, auditOf(t, a.Railway, audit.Options{Date: day + 1}).Findings)
	})
	t.Run("the list is capped", func(t *testing.T) {
		strays := make([]bson.M, audit.MaxFindings+7)
		for i := range strays {
			strays[i] = bson.M{"ticket": fmt.Sprint("X", i)}
		}
		a.plant(t, auditJourneys, bson.M{"_id": "nobody", "journeys": strays})
		report := auditOf(t, a.Railway, audit.Options{})
		require.Equal(t, []int{audit.MaxFindings, 7}, []int{len(report.Findings), report.Omitted})
	})
}

func TestAuditRepair(t *testing.T) {
	a := startAudited(t)
	require.Contains(t, a.Command("audit"), "The invariants hold")

	a.damage(t, auditRuns, auditRun, bson.M{"$unset": bson.M{"taken": 1}})
	a.damage(t, auditRemaining, "20270321-G1011", setting("version", 99))
	a.damage(t, auditRemaining, "20270321-G1013", raising("remaining.武汉.虎门.second.count"))
	a.damage(t, auditRuns, auditRun, raising("waiting"))
	a.damage(t, auditTurnover, bson.M{"kind": "refund"}, nil)
	a.damage(t, auditTurnover, bson.M{"kind": "fee"}, setting("period", railway.Departure))
	a.damage(t, auditShifts, bson.M{}, raising("takings.0.cash"))
	a.damage(t, auditBuyers, bson.M{"held": 1}, raising("held"))
	a.damage(t, auditAddresses, bson.M{}, nil)
	a.damage(t, "orderpool.promotions", "HALF", raising("uses"))
	out := a.Try("audit", "--json")
	var report audit.Report
	require.NoError(t, json.Unmarshal([]byte(out.Stdout), &report))
	require.NotZero(t, out.Exit)
	require.Equal(t, []string{auditRun, "20270321-G1011", "20270321-G1013"}, report.Repairable)
	require.Len(t, report.Derived, 8)
	require.Contains(t, a.Command("audit", "--repair"), "The invariants hold")
	a.Boot()
	require.Equal(t, 6, a.Left(railway.Through()))
	require.NotContains(t, a.Command("report", "sales", railway.D), railway.D, "an hour in which nothing was sold")
	a.Stop()

	// Rebuilding from this seat would put a sold leg on sale.
	before := a.read(t, auditRuns, auditRun)
	a.damage(t, auditSeats, a.seat(a.sold), setting("station.咸宁北", nil))
	out = a.Try("audit", "--repair", "--date", railway.D)
	require.NotZero(t, out.Exit)
	require.Contains(t, out.Stdout, a.seat(a.sold))
	require.Equal(t, before, a.read(t, auditRuns, auditRun))
}

func TestAuditIsCleanOnALiveRailway(t *testing.T) {
	r := railway.Start(t, railway.Options{
		Timetable: railway.LineOn("2027-03-10", "2027-03-31", railway.Seats(12)), Now: railway.At("03-10 06:00"),
	})
	// Some orders are archived, and their runs retired, as the audits go on.
	for _, date := range []string{"2027-03-10", "2027-03-11", "2027-03-12"} {
		r.Window.Change(r.Window.Buy(railway.Through().On(date).Party(3)...).Tickets[0].ID, "G1015", date)
	}
	ctx, stop := context.WithCancel(t.Context())
	var load sync.WaitGroup
	var rounds atomic.Int64
	defer load.Wait()
	defer stop()
	for range 4 {
		load.Go(func() {
			for ; ctx.Err() == nil && rounds.Load() < 5000; rounds.Add(1) {
				auditedRound(r)
			}
		})
	}
	load.Go(func() {
		for day := 11; day <= 14; day++ {
			r.Clock.Set(railway.At(fmt.Sprintf("03-%d 06:00", day)))
			_, err := r.App.Rollover.Run(t.Context(), true, nil)
			assert.NoError(t, err)
		}
		r.Clock.Advance(time.Minute)
	})
	for audits := 0; audits < 10 || rounds.Load() < 40 || r.Clock.Now().Minute() == 0; audits++ {
		require.Empty(t, auditOf(t, r, audit.Options{}).Findings)
	}
}

// auditedRound makes each kind of write. Any of them may be refused, as the clock jumps and rivals buy.
func auditedRound(r *railway.Railway) {
	post := func(c *railway.Caller, path string, body any) (o railway.Order) {
		_ = json.Unmarshal(c.Post(path, body).Body, &o) // a refusal leaves it empty
		return o
	}
	cash := railway.JSON{"method": "cash"}
	order := post(r.Agency, "/v1/orders", railway.Tickets(railway.Through().Party(3)...))
	wait := post(r.Agency, "/v1/waitlist", railway.WaitFor([]railway.Person{railway.Adult()}, "G1011"))
	post(r.Window, "/v1/orders/"+order.ID+"/payments", cash)
	post(r.Window, "/v1/orders/"+wait.ID+"/payments", cash)
	if len(order.Tickets) > 0 {
		change := post(r.Agency, "/v1/tickets/"+order.Tickets[0].ID+"/change", railway.JSON{"train": "G1013", "date": railway.D})
		post(r.Window, "/v1/orders/"+change.ID+"/payments", cash)
		order.Tickets = append(order.Tickets, change.Tickets...)
	}
	post(r.Agency, "/v1/orders/"+wait.ID+"/cancel", nil)
	_ = json.Unmarshal(r.Agency.Get("/v1/orders/"+wait.ID).Body, &wait)
	for _, ticket := range append(order.Tickets, wait.Tickets...) {
		post(r.Window, "/v1/tickets/"+ticket.ID+"/refund", nil)
	}
}
