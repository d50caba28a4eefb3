package e2e

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"railpool/internal/e2e/railway"
)

func changeOfParty(train string, others ...railway.Ticket) railway.JSON {
	with := []railway.JSON{}
	for _, t := range others {
		with = append(with, railway.JSON{"ticket": t.ID})
	}
	return railway.JSON{"train": train, "date": railway.D, "with": with}
}

func TestAPartyChangesInOneOrderAndSitsTogether(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{})
	r.Window.Buy(railway.Through().By("G1013").Party(4)...)
	buyer := r.Passenger()
	was := buyer.Buy(append(railway.Through().Party(3), railway.Through().For(railway.Born("2025-01-01")))...)
	old, path := was.Tickets, "/v1/tickets/"+was.Tickets[1].ID+"/change"

	stranger := r.Window.Buy(railway.Through()).Tickets[0]
	for _, bad := range []railway.Ticket{stranger, old[1]} {
		require.Equal(t, "not_one_party", buyer.Post(path, changeOfParty("G1013", bad)).Refused(422, "invalid").Reason)
	}
	require.Equal(t, "lap_ticket", buyer.Post(path, changeOfParty("G1013", old[3])).Refused(409, "not_changeable").Reason)

	body := changeOfParty("G1013", old[2], old[0])
	require.Equal(t, railway.Terms{Price: 180000, Due: 3 * 6200}, railway.As[railway.Terms](buyer.Post(path+"/quote", body)))
	buyer.Cancel(railway.As[railway.Order](buyer.Post(path, body).Is(201)).ID)
	require.Contains(t, buyer.Ticket(old[0].ID).Actions, "change", "cancelling frees every old ticket")

	change := buyer.Pay(railway.As[railway.Order](buyer.Post(path, body).Is(201)).ID)
	require.Equal(t, 3*6200, change.Total)
	require.Len(t, change.Tickets, 4)
	for _, next := range change.Tickets {
		before := buyer.Ticket(next.Replaces)
		require.Equal(t, []any{"changed", next.ID, before.Passenger, before.Fare}, []any{before.Status, before.ReplacedBy, next.Passenger, next.Fare})
		require.True(t, next.Fare == "lap" || strings.HasPrefix(next.Seat, "02-02"), next.Seat)
	}
	require.Equal(t, 9, r.Left(railway.Through()))

	buyer.Refund(change.Tickets[0].ID)
	require.Equal(t, "issued", buyer.Order(change.ID).Tickets[3].Status, "the child stayed with their own adult")
	buyer.Refund(change.Tickets[2].ID)
	require.Equal(t, "refunded", buyer.Order(change.ID).Tickets[3].Status)
}

func TestAPartyThatDoesNotFitKeepsAllItsTicketsAndACheaperTrainReturnsTheRest(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line(railway.Seats(3)), Now: railway.At("03-19 10:00")})
	r.Window.Buy(railway.Through().By("G1013").Party(2)...)
	old := r.Window.Buy(railway.Through().Party(2)...).Tickets
	path := "/v1/tickets/" + old[0].ID + "/change"
	r.Window.Post(path, changeOfParty("G1013", old[1])).Refused(409, "sold_out")
	require.Equal(t, 1, r.Left(railway.Through()))

	one := railway.As[railway.Terms](r.Window.Post(path+"/quote", changeOfParty("G1015")))
	require.Positive(t, one.Fee)
	both := railway.As[struct{ Returns []railway.Refund }](r.Window.Post(path+"/quote", changeOfParty("G1015", old[1])))
	require.Equal(t, []railway.Refund{{Method: "cash", Amount: 2 * one.Refunded}}, both.Returns)
	change := railway.As[railway.Order](r.Window.Post(path, changeOfParty("G1015", old[1])).Is(201))
	require.Equal(t, []any{"paid", 2 * one.Fee, 2 * one.Refunded}, []any{change.Status, change.Fees, change.Refunded()})
}

func TestAChangedBerthKeepsItsLevelWhereItCan(t *testing.T) {
	t.Parallel()
	r := railway.Start(t, railway.Options{Timetable: railway.Line("9,sleeper,3,lower/middle/upper")})
	upper := railway.Through().In("sleeper")
	upper.Place = railway.JSON{"level": "upper"}
	level := func() string {
		old := r.Window.Buy(upper.For(railway.Adult())).Tickets[0]
		quote := r.Window.Post("/v1/tickets/"+old.ID+"/change/quote", changeOfParty("G1015"))
		level := railway.As[struct{ Tickets []railway.Ticket }](quote).Tickets[0].Level
		change := r.Window.Change(old.ID, "G1015", railway.D)
		require.Equal(t, level, change.Tickets[0].Level)
		return level
	}
	require.Equal(t, "upper", level())
	require.NotEqual(t, "upper", level(), "the quote tells of the other level")
}
