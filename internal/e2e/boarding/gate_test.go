package boarding

import (
	"bytes"
	"image/png"
	"strings"
	"testing"
	"time"

	goqr "github.com/piglig/go-qr"
	"github.com/stretchr/testify/require"

	"railpool/internal/app/config"
	rw "railpool/internal/e2e/railway"
	"railpool/internal/outside/notice/noticetest"
)

func TestAGateAdmitsTheRightTicketOnceAndSaysWhyNot(t *testing.T) {
	t.Parallel()
	s := start(t, rw.Options{})
	ride := rw.Between("武汉", "长沙南").For(rw.Born("2007-01-01")).At("student")
	tomorrow, today := s.sell(ride.On(rw.NextDay)), s.sell(ride)
	later, refunded := rw.Through().By("G1013"), rw.Through()
	s.sell(later)
	s.Window.Refund(s.sell(refunded).ID)
	unpaid := rw.Through()
	s.Window.Hold(unpaid)
	late := s.sell(rw.Through())

	s.enter(byID("武汉", rw.Adult())).Refused(409, "no_ticket")
	s.enter(byID("武汉", unpaid.Passenger)).Refused(409, "no_ticket")
	s.enter(at("武汉", rw.JSON{"code": today.ID + ".AAAAAAAAAAAA"})).Refused(409, "no_ticket")
	s.enter(byID("武汉", refunded.Passenger)).Refused(409, "refunded")
	s.enter(byID("武汉", later.Passenger)).Refused(409, "too_early")
	s.enter(byCode("武汉", tomorrow)).Refused(409, "too_early")
	require.Equal(t, "武汉", s.enter(byID("咸宁北", ride.Passenger)).Refused(409, "wrong_station").Params["station"])
	s.enter(byID("Atlantis", ride.Passenger)).Refused(422, "invalid")
	s.enter(rw.JSON{"station": "武汉"}).Refused(422, "invalid")

	keyed := s.gate.Keyed(rw.NewKey())
	for range 2 {
		in := rw.As[rw.Ticket](keyed.Post("/v1/boardings", byID("whn", ride.Passenger)).Is(201))
		require.Equal(t, []any{today.ID, "boarded", true, ""}, []any{in.ID, in.Boarding, in.CheckProof, in.Code})
		require.NotEqual(t, ride.Passenger.Name, in.Passenger.Name)
	}
	require.Equal(t, "gate 1", s.enter(byID("武汉", ride.Passenger)).Refused(409, "already_boarded").Params["place"])
	s.enter(byCode("武汉", today)).Refused(409, "already_boarded")

	s.Clock.Set(rw.Departure.Add(time.Second))
	s.enter(byCode("武汉", late)).Refused(409, "gone")
	s.enter(byCode("咸宁北", late)).Is(201)
	s.exit(byID("广州南", ride.Passenger)).Refused(409, "wrong_station")
	require.Equal(t, "alighted", rw.As[rw.Ticket](s.exit(byID("长沙南", ride.Passenger)).Is(201)).Boarding)
	s.exit(byCode("长沙南", today)).Refused(409, "already_alighted")

	s.Clock.Set(rw.At("03-24 07:00"))
	s.Command("rollover")
	s.enter(byID("武汉", later.Passenger)).Refused(409, "gone")
	require.Equal(t, counts{2, 2, 1, 0}, rw.As[counts](s.Operator.Get(g1011+"/boardings")))
}

func TestASecondScanDoesNotUseTheNextTrainsTicket(t *testing.T) {
	t.Parallel()
	s := start(t, rw.Options{Configure: func(c *config.Config) { c.Rules.Boarding.Opens = 4 * time.Hour }})
	ride := rw.Between("武汉", "咸宁北")
	split := s.Window.Buy(ride, rw.Between("咸宁北", "岳阳东").For(ride.Passenger)).Tickets
	next := s.sell(ride.By("G1013"))
	s.enter(byID("武汉", ride.Passenger)).Is(201)
	s.enter(byID("武汉", ride.Passenger)).Refused(409, "already_boarded")
	require.Equal(t, []string{"boarded", ""}, []string{s.Window.Ticket(split[1].ID).Boarding, s.Window.Ticket(next.ID).Boarding})

	undo := "/v1/tickets/" + split[0].ID + "/unboard"
	s.Key("gate", "gate 2").Post(undo, nil).Refused(404, "not_found")
	s.gate.Post(undo, nil).Is(200)
	require.Equal(t, "not_scanned", s.Window.Post(undo, nil).Refused(409, "conflict").Reason)
	s.Window.Refund(split[1].ID)
	s.enter(byCode("武汉", split[0])).Is(201)
}

func TestOfManyScansAndARefundOnTwoNodesOneWins(t *testing.T) {
	t.Parallel()
	s := start(t, rw.Options{Timetable: rw.Line(rw.Seats(20))})
	nodes := []*rw.Node{s.Node, s.AddNode()}
	for round := range 12 {
		ride := rw.Through()
		ticket := s.sell(ride)
		answers := rw.Together(9, func(i int) *rw.Answer {
			switch node := nodes[(i+round)%2]; {
			case i == round%9 && round > 2:
				return s.Window.On(node).Post("/v1/tickets/"+ticket.ID+"/refund", nil)
			case i%4 < 2:
				return s.gate.On(node).Post("/v1/boardings", byID("武汉", ride.Passenger))
			default:
				return s.gate.On(node).Post("/v1/boardings", byCode("武汉", ticket))
			}
		})
		tally, after := rw.Tally(answers), s.Window.Ticket(ticket.ID)
		require.Equal(t, 1, tally["ok"], tally)
		require.Equal(t, 8, tally["already_boarded"]+tally["not_refundable"]+tally["refunded"], tally)
		require.NotEqual(t, after.Status == "refunded", after.Boarding == "boarded")
	}
}

func TestAUsedTicketEndsOnlyByItsRight(t *testing.T) {
	t.Parallel()
	s := start(t, rw.Options{Configure: func(c *config.Config) { c.Rules.Pickup.Deadline = 30 * time.Minute }})
	ride := rw.Through()
	order := s.Window.Buy(ride)
	ticket := order.Tickets[0]
	change := s.Window.Change(ticket.ID, "G1013", rw.D)
	s.enter(byCode("武汉", ticket)).Is(201)
	require.Equal(t, "boarded", s.Window.Order(change.ID).Reason)
	require.Equal(t, []string{"print", "unboard", "assist"}, s.Window.Ticket(ticket.ID).Actions)
	require.Equal(t, "boarded", s.Window.Post("/v1/tickets/"+ticket.ID+"/refund", nil).Refused(409, "not_refundable").Reason)
	s.Window.Post("/v1/orders/"+order.ID+"/void", nil).Refused(409, "not_refundable")
	s.Window.Post("/v1/tickets/"+ticket.ID+"/change", rw.JSON{"train": "G1013", "date": rw.D}).Refused(409, "not_changeable")
	s.Clock.Set(rw.At("03-20 07:45"))
	require.NoError(t, s.App.Upkeep.Expire(t.Context(), func(int) bool { return true }))

	s.Operator.Post(g1011+"/retime", rw.JSON{"minutes": 60}).Is(200)
	require.Equal(t, 53800, s.Window.Refund(ticket.ID).Refunded)
	s.exit(byID("咸宁北", ride.Passenger)).Is(201)
}

func TestARebookedTicketBoardsAgainAndADisplacedOneDoesNot(t *testing.T) {
	t.Parallel()
	s := start(t, rw.Options{})
	moved, lost := s.sell(rw.Through()), s.sell(rw.Between("武汉", "虎门"))
	s.enter(byCode("武汉", moved)).Is(201)
	s.Operator.Post(g1011+"/calls", rw.JSON{"closed": []string{"虎门"}}).Is(200)
	require.Equal(t, "displaced", s.enter(byCode("武汉", lost)).Refused(409, "not_valid").Reason)
	s.Operator.Post(g1011+"/cancel", rw.JSON{"rebook": true}).Is(200)
	s.Clock.Set(rw.At("03-20 09:00"))
	require.Equal(t, "G1013", rw.As[rw.Ticket](s.enter(byCode("武汉", moved))).Train)
}

func TestWhoMissedACheckedTrainChangesOnlineAndMayLoseTheirPlace(t *testing.T) {
	t.Parallel()
	for _, resell := range []time.Duration{0, 10 * time.Minute} {
		s := start(t, rw.Options{Timetable: rw.Line(rw.Seats(3)), Configure: func(c *config.Config) { c.Rules.Boarding.Resell = resell }})
		buyer := s.Passenger()
		missed, unknown := buyer.Buy(rw.Through()).Tickets[0], buyer.Buy(rw.Between("咸宁北", "深圳北")).Tickets[0]
		s.enter(byCode("武汉", s.sell(rw.Through()))).Is(201)
		s.Clock.Set(rw.At("03-20 08:30"))
		require.NoError(t, s.App.Boarding.Resell(t.Context(), func(int) bool { return true }))

		require.Equal(t, []string{"no_show", ""}, []string{buyer.Ticket(missed.ID).Boarding, buyer.Ticket(unknown.ID).Boarding})
		require.Equal(t, counts{3, 1, 0, 1}, rw.As[counts](s.Operator.Get(g1011+"/boardings")))
		require.Contains(t, s.Command("report", "boardings", rw.D, "G1011"), "G1011,武汉,true,2,1,0,1")
		require.Equal(t, resell > 0, s.Left(rw.Between("长沙南", "深圳北")) == 1)
		require.Equal(t, resell == 0, strings.Contains(string(s.Operator.Get(g1011+"/chart").Body), "no_show"))
		if resell > 0 {
			require.Equal(t, "place_resold", s.enter(byCode("长沙南", missed)).Refused(409, "gone").Reason)
			s.Operator.Post(g1011+"/withdraw", rw.JSON{"seat": missed.Seat}).Is(200)
			s.Audit()
		}
		body := rw.JSON{"train": "G1013", "date": rw.D}
		require.Equal(t, "only_at_window", buyer.Post("/v1/tickets/"+unknown.ID+"/change", body).Refused(409, "not_changeable").Reason)
		buyer.Pay(buyer.Change(missed.ID, "G1013", rw.D).ID)
		require.Equal(t, "ticket_changed", s.enter(byCode("武汉", missed)).Refused(409, "not_valid").Reason)
	}
}

func TestTheCodeInTheMailAndThePictureBoardsUntilAReprint(t *testing.T) {
	t.Parallel()
	mailbox := noticetest.NewMailbox(t)
	s := start(t, rw.Options{Configure: func(c *config.Config) { mailbox.Configure(&c.Notice) }})
	ride := rw.Through()
	ride.Passenger.Email = "rider@example.org"
	ticket := s.Agency.Buy(ride).Tickets[0]
	decode := func(data []byte) string {
		picture, err := png.Decode(bytes.NewReader(data))
		require.NoError(t, err)
		text, err := goqr.Decode(picture)
		require.NoError(t, err)
		return text
	}
	require.Equal(t, ticket.Code, decode(s.Agency.Get("/v1/tickets/"+ticket.ID+"/code.png").Is(200).Body))
	var attached []byte
	s.Eventually("the ticket is mailed", func() bool {
		for _, mail := range mailbox.All() {
			attached = append(attached, mail.Files[ticket.Seat+" "+ticket.ID+".png"]...)
		}
		return attached != nil
	})
	require.Equal(t, ticket.Code, decode(attached))

	printing := ride.Passenger.Document(ticket.ID)
	require.Equal(t, ticket.Code, rw.As[rw.Ticket](s.Kiosk.Post("/v1/kiosk/collect", printing)).Code)
	require.Empty(t, rw.As[rw.Ticket](s.Kiosk.Post("/v1/kiosk/print-failed", printing)).Code)
	reprinted := rw.As[rw.Ticket](s.Kiosk.Post("/v1/kiosk/collect", printing))
	require.Equal(t, reprinted.Code, s.Agency.Ticket(ticket.ID).Code)
	s.enter(byCode("武汉", ticket)).Refused(409, "no_ticket")
	s.enter(byCode("武汉", reprinted)).Is(201)
}
