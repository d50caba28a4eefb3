package seating

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"railpool/internal/app/config"
	"railpool/internal/e2e/railway"
	"railpool/internal/office"
	"railpool/internal/office/sales"
	"railpool/internal/office/waitlist"
	"railpool/internal/outside/payment"
	"railpool/internal/people/account"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/ticket"
	"railpool/orderpool"
	"railpool/seatpool/seatpooltest"
)

// BenchmarkRelease refunds a through ticket on a full train of 20 legs, for which 10,000
// requests of one to three people wait. Each refund serves those who then fit.
//
//	go test ./internal/e2e/seating -run '^$' -bench Release -benchtime 100x
func BenchmarkRelease(b *testing.B) {
	const legs, places, requests = 20, 1000, 10_000
	r := railway.Start(b, railway.Options{
		Timetable: seatpooltest.Line(legs, slices.Repeat([]string{"100,ABC-DF"}, places/100)...), Now: (seatpooltest.Start - 1).At(0, railway.Departure.Location()),
		Configure: func(c *config.Config) { c.Rules.Sale.Days = 2; c.Rules.Sale.Opens = 0 },
	})
	date := seatpooltest.Start.String()
	ctx, window := b.Context(), office.Request{Caller: account.Caller{ID: "window", Role: account.Window}}
	passenger := func(n int) identity.Passenger {
		return identity.Passenger{Name: "Rider", Document: identity.Document{Type: identity.Passport, Number: fmt.Sprintf("E%08d", n)}}
	}
	placeAndPay := func(count int, place func(i int) (*orderpool.Order, error)) {
		var buyers errgroup.Group
		buyers.SetLimit(128)
		for i := range count {
			buyers.Go(func() error {
				order, err := place(i)
				if err == nil {
					_, err = r.App.Cashier.Pay(ctx, window, order.ID, orderpool.Cash, payment.Payer{})
				}
				return err
			})
		}
		require.NoError(b, buyers.Wait())
	}

	sold := make([]ticket.ID, places)
	placeAndPay(places, func(i int) (*orderpool.Order, error) {
		through := office.TicketRequest{Train: "G1", Date: date, From: "S0", To: fmt.Sprint("S", legs), Class: "second", Passenger: passenger(i)}
		order, err := r.App.Sales.Order(ctx, window, &sales.OrderRequest{Tickets: []office.TicketRequest{through}})
		if err == nil {
			sold[i] = order.Tickets[0].ID
		}
		return order, err
	})
	placeAndPay(requests, func(i int) (*orderpool.Order, error) {
		ride := seatpooltest.AnyRide(rand.New(rand.NewPCG(uint64(i), 0)), legs)
		request := &waitlist.Request{
			From: fmt.Sprint("S", ride.From), To: fmt.Sprint("S", ride.To), Choices: []waitlist.Choice{{Train: "G1", Date: date, Class: "second"}},
		}
		for member := range 1 + i%3 {
			request.Passengers = append(request.Passengers, orderpool.Rider{Passenger: passenger(places + 3*i + member)})
		}
		return r.App.Waitlist.Wait(ctx, window, request)
	})

	for b.Loop() {
		require.NotEmpty(b, sold, "there are only %d tickets to refund", places)
		_, err := r.App.Cashier.Refund(ctx, window, sold[0], office.Expected{})
		require.NoError(b, err)
		sold = sold[1:]
	}
	b.ReportMetric(float64(requests-r.App.Remaining.Run(inventory.ID(seatpooltest.Start, "G1")).Waiting)/float64(b.N), "served/op")
}
