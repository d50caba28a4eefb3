package fares_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	rw "railpool/internal/e2e/railway"
)

func group(rides ...rw.Ride) rw.JSON {
	return rw.JSON{"tickets": rides, "group": rw.JSON{"name": "Choir"}}
}

func unnamed(ride rw.Ride, n int) []rw.Ride {
	return slices.Repeat([]rw.Ride{ride.For(rw.Person{})}, n)
}

func name(c *rw.Caller, order string, people ...rw.Person) *rw.Answer {
	return c.Post("/v1/orders/"+order+"/names", rw.JSON{"passengers": people})
}

func TestAGroupSitsInAsFewCarsAsPossible(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line("1,second,20,ABC-DF", "2,second,30,ABC-DF", "3,second,60,ABC-DF", "4,second,15,ABC-DF", "5,second,45,ABC-DF")})
	cars := func(rides []rw.Ride) map[string]int {
		seated := map[string]int{}
		for _, ticket := range rw.As[rw.Order](r.Agency.Post("/v1/orders", group(rides...)).Is(201)).Tickets {
			seated[ticket.Seat[:2]]++
		}
		return seated
	}
	require.Len(t, cars(rw.Through().Party(100)), 2)
	require.Len(t, cars(unnamed(rw.Through(), 50)), 2)
	require.Len(t, cars(unnamed(rw.Through().By("G1013"), 45)), 1)
	r.Agency.Post("/v1/orders", group(unnamed(rw.Through(), 21)...)).Refused(409, "sold_out")
	require.Equal(t, 20, r.Left(rw.Through()))

	r.Agency.Post("/v1/orders", group(unnamed(rw.Through().By("G1015"), 101)...)).Refused(422, "invalid")
	r.Passenger().Post("/v1/orders", group(rw.Through())).Refused(403, "forbidden")
	require.Equal(t, "tickets too_many_tickets", refusal(r.Window, rw.Through().Party(10)...))
	require.Equal(t, "tickets[0].passenger", refusal(r.Window, unnamed(rw.Through(), 1)...))
}

// The example is the one under "Groups" in docs/rules.md.
func TestAGroupNamesItsMembersByADeadline(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(40)), Now: rw.At("03-10 12:00")})
	order := rw.As[rw.Order](r.Window.Post("/v1/orders", group(unnamed(rw.Through(), 12)...)).Is(201))
	require.WithinDuration(t, rw.At("03-12 12:00"), order.ExpiresAt, 0)
	require.WithinDuration(t, rw.At("03-19 08:00"), order.Tickets[0].NameBy, 0)

	dropping := r.Window.Keyed(rw.NewKey())
	for range 2 {
		require.Equal(t, 11*53800, rw.As[rw.Order](dropping.Post("/v1/tickets/"+order.Tickets[11].ID+"/drop", nil).Is(200)).Total)
	}
	require.Equal(t, 29, r.Left(rw.Through()))
	early, busy := rw.Adult(), r.Agency.Buy(rw.Through().By("G1013").For(passport("B7654321", "", "")))
	name(r.Window, order.ID, early).Is(200)
	order = r.Window.Pay(order.ID)
	require.Empty(t, r.Window.Ticket(order.Tickets[1].ID).Code, "nobody can travel on an unnamed ticket")

	// A pasted list is read first, and then named whole or not at all.
	var list strings.Builder
	list.WriteString("姓名\t身份证号\n")
	for range 9 {
		p := rw.Adult()
		fmt.Fprintf(&list, "%s\t%s\n", p.Name, p.IDNumber)
	}
	var members []rw.Person
	for _, row := range rw.As[struct {
		Rows []struct{ Passenger rw.Person }
	}](r.Window.With("Content-Type", "text/plain").Post("/v1/groups/list", list.String()).Is(200)).Rows {
		members = append(members, row.Passenger)
	}
	require.Equal(t, "passengers[1]", name(r.Window, order.ID, members[0], passport("B7654321", "", "")).Refused(409, "journey_conflict").Field)
	name(r.Window, order.ID, members[0], members[0]).Refused(409, "journey_conflict")
	name(r.Agency, order.ID, members...).Refused(404, "not_found")
	order = rw.As[rw.Order](name(r.Window, order.ID, members...).Is(200))
	r.Agency.Refund(busy.Tickets[0].ID)
	r.Kiosk.Post("/v1/kiosk/collect", members[0].Document(order.Tickets[1].ID)).Is(200)
	r.Agency.Post("/v1/orders", rw.Tickets(rw.Through().By("G1013").For(early))).Refused(409, "journey_conflict")
	require.Equal(t, 53800, r.Window.Refund(order.Tickets[2].ID).Refunded)
	r.Audit()

	r.Clock.Set(rw.At("03-19 08:00"))
	r.Eventually("the unnamed ticket is refunded", func() bool { return r.Window.Order(order.ID).Tickets[10].Reason == "unnamed" })
	order = r.Window.Order(order.ID)
	require.Equal(t, []int{5400, 53800 + 48400}, []int{order.Fees, order.Refunded()})
	require.Equal(t, "no_ticket_to_name", name(r.Window, order.ID, rw.Adult()).Refused(409, "conflict").Reason)
	require.Equal(t, "names_needed", r.Window.Post("/v1/orders", group(unnamed(rw.Through(), 12)...)).Refused(422, "invalid").Reason)
	r.SalesAgree()
}

func TestAnyoneCanDropATicketBeforePaying(t *testing.T) {
	t.Parallel()
	r := rw.Start(t, rw.Options{Timetable: rw.Line(rw.Seats(2))})
	buyer, rides := r.Passenger(), rw.Through().Party(2)
	order := buyer.Hold(rides...)
	waiting := r.Window.Wait(rw.WaitFor([]rw.Person{rw.Adult()}, "G1011"))
	stale := rw.As[rw.Payment](buyer.Post("/v1/orders/"+order.ID+"/payments", rw.JSON{"method": "sandbox"}).Is(201))
	require.Equal(t, 2*53800, stale.Amount)

	buyer.Post("/v1/tickets/"+order.Tickets[0].ID+"/drop", nil).Is(200)
	require.Equal(t, "served", r.Window.Waiting(waiting.ID).Status)
	require.Equal(t, "not_droppable", buyer.Post("/v1/tickets/"+order.Tickets[1].ID+"/drop", nil).Refused(409, "conflict").Reason)
	paid := buyer.Pay(order.ID)
	require.Equal(t, 53800, paid.Payments[len(paid.Payments)-1].Amount)
	require.Equal(t, 53800, paid.Total)
	buyer.Post("/v1/tickets/"+order.Tickets[1].ID+"/drop", nil).Refused(409, "order_closed")
	buyer.Buy(rides[0].By("G1013"))
}
