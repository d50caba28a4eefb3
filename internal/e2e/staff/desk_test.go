package staff_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"

	rw "railpool/internal/e2e/railway"
	"railpool/internal/outside/notice"
	"railpool/internal/store/database"
)

type found struct {
	Orders   []rw.Order
	Accounts []struct {
		ID        string
		Suspended bool
	}
	Bar *struct{ Reason string }
}

func search(c *rw.Caller, query rw.JSON) found { return rw.As[found](c.Post("/v1/desk/search", query)) }

func (f found) ids() (ids []string) {
	for _, order := range f.Orders {
		ids = append(ids, order.ID)
	}
	return ids
}

func TestTheDeskFindsABookingByAnythingOnIt(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(2))})
	p, other, buyer := rw.Adult(), rw.Adult(), r.Passenger()
	p.Name, p.Phone, p.Email, other.Phone = "Test  Name", "+86 138-0013-8000", "Test@Example.com", "15900138000"
	buyer.Do("PATCH", "/v1/account", rw.JSON{"email": "buyer@example.com", "password": rw.Password}).Is(200)
	paid := buyer.Buy(rw.Through().For(p))
	r.Window.Buy(rw.Through().For(other))
	r.Clock.Advance(time.Second)
	held := r.Phone.Hold(rw.Through().On(rw.NextDay).For(p))
	r.Clock.Advance(time.Second)
	rider := rw.Adult()
	waiting := r.Agency.Wait(rw.WaitFor([]rw.Person{rider}, "G1011"))

	check := func() {
		both := []string{held.ID, paid.ID}
		for _, c := range []struct {
			query rw.JSON
			want  []string
		}{
			{rw.JSON{"number": " " + strings.ToLower(paid.ID)}, []string{paid.ID}},
			{rw.JSON{"number": paid.Tickets[0].ID}, []string{paid.ID}},
			{rw.JSON{"number": paid.ID + "-9ZZ"}, nil},
			{p.Document(), both},
			{rider.Document(), []string{waiting.ID}},
			{rw.JSON{"phone": "１３８００１３８０００"}, both},
			{rw.JSON{"email": "test@example.COM"}, both},
			{rw.JSON{"email": "Buyer@example.com"}, []string{paid.ID}},
			{rw.JSON{"username": buyer.Username}, []string{paid.ID}},
			{rw.JSON{"name": "test name", "date": rw.D}, []string{paid.ID}},
			{rw.JSON{"name": rider.Name, "date": rw.D}, []string{waiting.ID}},
			{rw.JSON{"name": "test name", "date": "2027-03-22"}, nil},
		} {
			require.Equal(t, c.want, search(r.Window, c.query).ids(), "%v", c.query)
		}
	}
	check()
	r.Clock.Set(rw.At("03-23 00:05"))
	r.Agency.AwaitStatus(waiting.ID, "expired")
	r.Rollover()
	check() // in the archive
	for _, query := range []rw.JSON{{}, {"name": "test name"}, {"phone": "13800138000", "email": "a@example.com"}, {"phone": "none"}} {
		r.Window.Post("/v1/desk/search", query).Refused(422, "invalid")
	}
}

func TestANameOrADocumentIsCorrectedUnderTheRealNameRule(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Now: rw.At("03-20 07:00")})
	typed, meant, busy, supervisor := rw.Adult(), rw.Adult(), rw.Adult(), r.Staff("supervisor")
	ticket := r.Passenger().Buy(rw.Through().For(typed)).Tickets[0]
	r.Window.Buy(rw.Through().By("G1013").For(busy))
	rival := r.Agency.Hold(rw.Through().For(meant))
	path := "/v1/tickets/" + ticket.ID + "/correct"

	r.Window.Post(path, busy.Document()).Refused(409, "journey_conflict")
	r.Window.Post(path, typed.Document()).Refused(422, "invalid")
	require.Equal(t, "needs_supervisor", r.Window.Post(path, with(meant.Document(), rw.JSON{"name": meant.Name})).Refused(403, "forbidden").Reason)
	corrected := rw.As[rw.Order](r.Window.Post(path, meant.Document())).Tickets[0]
	require.Equal(t, []any{ticket.Seat, typed.Name}, []any{corrected.Seat, corrected.Passenger.Name})
	require.NotContains(t, corrected.Actions, "correct")
	require.True(t, r.Agency.Order(rival.ID).Outbid)
	r.Window.Buy(rw.Through().For(typed))
	r.Window.Post("/v1/orders", rw.Tickets(rw.Through().For(meant))).Refused(409, "journey_conflict")

	paper := rw.As[rw.Ticket](r.Kiosk.Post("/v1/kiosk/collect", meant.Document(ticket.ID)))
	require.Equal(t, corrected.Code, paper.Code)
	r.Window.Post(path, rw.JSON{"name": meant.Name}).Refused(403, "forbidden")
	supervisor.Post(path, rw.JSON{"name": meant.Name}).Refused(422, "invalid")
	supervisor.Post(path, rw.JSON{"name": meant.Name, "reason": "saw the card"}).Is(200)
	for _, old := range []string{ticket.Code, paper.Code} {
		r.Window.Post("/v1/boardings", rw.JSON{"station": "武汉", "code": old}).Refused(409, "no_ticket")
	}
	paper = rw.As[rw.Ticket](r.Kiosk.Post("/v1/kiosk/collect", meant.Document(ticket.ID)))
	require.Equal(t, meant.Name, paper.Passenger.Name)
	r.Window.Post("/v1/boardings", rw.JSON{"station": "武汉", "code": paper.Code}).Is(201)
	supervisor.Post(path, rw.JSON{"name": "another", "reason": "no"}).Refused(409, "not_changeable")

	child := r.Window.Buy(rw.Through().For(rw.Born("2018-01-01"))).Tickets[0]
	require.Equal(t, "fare", r.Window.Post("/v1/tickets/"+child.ID+"/correct", rw.Adult().Document()).Refused(422, "invalid").Field)
}

func TestALostTicketIsReprintedAndANoticeResent(t *testing.T) {
	t.Parallel()
	board, p := &notice.Board{}, rw.Adult()
	r := rw.Start(t, rw.Options{Board: board})
	order := r.Window.Buy(rw.Through().For(p))
	id := order.Tickets[0].ID
	r.Window.Post("/v1/window/reprint", p.Document(id)).Refused(409, "conflict")
	paper := rw.As[rw.Ticket](r.Kiosk.Post("/v1/kiosk/collect", p.Document(id)))
	r.Window.Post("/v1/window/reprint", rw.Adult().Document(id)).Refused(404, "not_found")
	for range 9 {
		lost := paper
		paper = rw.As[rw.Ticket](r.Window.Post("/v1/window/reprint", p.Document(id)))
		r.Window.Post("/v1/window/verify", rw.JSON{"code": lost.Code}).Refused(404, "not_found")
	}
	r.Window.Post("/v1/window/reprint", p.Document(id)).Refused(409, "limit_reached")
	r.Window.Post("/v1/window/verify", rw.JSON{"code": paper.Code}).Is(200)

	require.Equal(t, "nothing_to_send", r.Window.Post("/v1/orders/"+order.ID+"/resend", nil).Problem().Reason)
	r.Window.Post("/v1/orders/"+order.ID+"/resend", rw.JSON{"email": "new@example.com"}).Is(204)
	r.Eventually("the copy is sent", func() bool {
		return slices.ContainsFunc(board.Recent(), func(m notice.Message) bool {
			return m.Event == notice.Copy && m.Email == "new@example.com" && m.Tickets[0].Code == paper.Code
		})
	})
	require.Empty(t, search(r.Window, rw.JSON{"email": "new@example.com"}).Orders, "the address is not kept")
	r.Window.Refund(id)
	r.Window.Post("/v1/orders/"+order.ID+"/resend", rw.JSON{"email": "new@example.com"}).Refused(409, "conflict")
}

func TestASupervisorWaivesAFeeOnce(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Now: rw.At("03-19 20:00")})
	supervisor, buyer := r.Staff("supervisor"), r.Passenger()
	order := buyer.Buy(rw.Through().Party(2)...)
	waive := func(ticket, reason string) *rw.Answer {
		return supervisor.Post("/v1/tickets/"+ticket+"/waive", rw.JSON{"reason": reason})
	}
	refunded := order.Tickets[0].ID
	require.Equal(t, "no_fee", waive(refunded, "illness").Problem().Reason)
	fee := buyer.Refund(refunded).Fee
	require.Equal(t, []string{"waive"}, supervisor.Order(order.ID).Tickets[0].Actions)
	waive(refunded, " ").Refused(422, "invalid")
	require.Equal(t, fee, rw.As[rw.Terms](waive(refunded, "illness")).Refunded)
	waive(refunded, "illness").Refused(409, "not_refundable")
	require.Equal(t, []int{53800, 0}, []int{buyer.Order(order.ID).Refunded(), buyer.Order(order.ID).Fees})
	entry := rw.As[deeds](supervisor.Get("/v1/journal", "action", "waived")).Entries[0]
	require.Equal(t, []any{supervisor.Username, fee, "illness"}, []any{entry.Staff, entry.Amount, entry.Reason})

	// A fee for a change that has been waived is not given back again when the train is cancelled.
	change := buyer.Pay(buyer.Change(order.Tickets[1].ID, "G1011", rw.NextDay).ID)
	require.Equal(t, change.Fees, rw.As[rw.Terms](waive(change.Tickets[0].ID, "our mistake")).Refunded)
	r.Operator.Post("/v1/runs/"+rw.NextDay+"/G1011/cancel", nil).Is(200)
	require.Equal(t, 53800+change.Fees, buyer.Order(change.ID).Refunded())
	r.SalesAgree()
}

func TestAnAccountIsSuspendedAndAPersonBarred(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(2))})
	supervisor, buyer, p := r.Staff("supervisor"), r.Passenger(), rw.Adult()
	kept := buyer.Buy(rw.Through().On(rw.NextDay).For(p))
	path := "/v1/desk/accounts/" + search(supervisor, rw.JSON{"number": kept.ID}).Accounts[0].ID + "/suspension"
	supervisor.Put(path, rw.JSON{"suspended": true}).Refused(422, "invalid")
	supervisor.Put(path, rw.JSON{"suspended": true, "reason": "touting"}).Is(204)
	buyer.Get("/v1/orders").Refused(401, "unauthenticated")
	r.Anyone.Post("/v1/sessions", rw.JSON{"username": buyer.Username, "password": rw.Password}).Refused(403, "forbidden")
	require.True(t, search(supervisor, rw.JSON{"username": buyer.Username}).Accounts[0].Suspended)
	supervisor.Put(path, rw.JSON{"suspended": false}).Is(204)
	buyer = r.SignIn(buyer.Username)
	colleague := rw.As[struct{ ID string }](r.Staff("clerk").Get("/v1/sessions/current")).ID
	supervisor.Put("/v1/desk/accounts/"+colleague+"/suspension", rw.JSON{"suspended": true, "reason": "no"}).Refused(404, "not_found")

	full := r.Window.Buy(rw.Through().Party(2)...)
	waiting := buyer.Wait(rw.WaitFor([]rw.Person{p}, "G1011"))
	bar := func(body rw.JSON) { supervisor.Post("/v1/desk/bar", with(p.Document(), body)).Is(204) }
	bar(rw.JSON{"barred": true, "reason": "fare evasion"})
	require.Equal(t, "fare evasion", search(r.Window, p.Document()).Bar.Reason)
	for _, c := range []*rw.Caller{buyer, r.Window, r.Agency} {
		require.Equal(t, "person_barred", c.Post("/v1/orders", rw.Tickets(rw.Through().By("G1015").For(p))).Refused(409, "buying_blocked").Reason)
	}
	buyer.Change(kept.Tickets[0].ID, "G1015", rw.NextDay)
	r.Window.Refund(full.Tickets[0].ID)
	require.Equal(t, "waiting", buyer.Waiting(waiting.ID).Status)
	bar(rw.JSON{"barred": false})
	require.Equal(t, "served", buyer.Waiting(waiting.ID).Status)

	bar(rw.JSON{"barred": true, "reason": "again", "until": rw.At("03-11 10:00")})
	r.Clock.Set(rw.At("03-11 10:00"))
	r.Window.Buy(rw.Between("A", "B").By("K9001").For(p))
}

func TestAWindowCustomersDataIsExportedAndErased(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{})
	supervisor, p, friend := r.Staff("supervisor"), rw.Adult(), rw.Adult()
	p.Name, p.Phone = "要被删除", "13800138000"
	order := r.Window.Buy(rw.Through().For(p), rw.Through().For(friend))
	export := supervisor.Post("/v1/desk/export", p.Document())
	require.Equal(t, []rw.Person{p}, rw.As[struct{ Travellers []rw.Person }](export).Travellers)
	require.Contains(t, string(export.Body), order.Tickets[0].ID)
	require.NotContains(t, string(export.Body), friend.Name)

	require.Equal(t, order.ID, supervisor.Post("/v1/desk/erase", p.Document()).Refused(409, "conflict").Order)
	r.Clock.Set(rw.At("03-20 13:00"))
	require.Equal(t, 1, rw.As[struct{ Orders int }](supervisor.Post("/v1/desk/erase", p.Document())).Orders)
	require.Empty(t, search(r.Window, rw.JSON{"phone": p.Phone}).Orders)
	require.Equal(t, []string{order.ID}, search(r.Window, friend.Document()).ids())

	databases, err := database.Names(t.Context(), r.Mongo, r.Prefix)
	require.NoError(t, err)
	var all bytes.Buffer
	for _, db := range databases {
		names, err := r.Mongo.Database(db).ListCollectionNames(t.Context(), bson.M{})
		require.NoError(t, err)
		for _, name := range names {
			require.NoError(t, database.Each(t.Context(), r.Mongo.Database(db).Collection(name), bson.M{}, func(doc *bson.Raw) { all.Write(*doc) }))
		}
	}
	for text, kept := range map[string]bool{p.Name: false, p.IDNumber: false, p.Phone: false, friend.IDNumber: true} {
		require.Equal(t, kept, bytes.Contains(all.Bytes(), []byte(text)), text)
	}
}
