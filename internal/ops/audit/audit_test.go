package audit_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"railpool/dictionary/dictionarytest"
	"railpool/internal/e2e/railway"
	"railpool/internal/office"
	"railpool/internal/office/sales"
	"railpool/internal/outside/payment"
	"railpool/internal/people/account"
	"railpool/internal/rail/identity"
	"railpool/orderpool"
)

// The audit's controls need a whole railway, and are in internal/e2e/audit_test.go.

func TestMain(m *testing.M) { railway.Main(m) }

// BenchmarkAudit audits trains of 1,000 seats and 10 calls, with paid orders of one ticket.
func BenchmarkAudit(b *testing.B) {
	for _, size := range []struct{ trains, orders int }{{1000, 0}, {30, 30_000}} {
		b.Run(fmt.Sprintf("seats=%d,orders=%d", 1000*size.trains, size.orders), func(b *testing.B) {
			r := railway.Start(b, railway.Options{Timetable: timetable(size.trains)})
			window := office.Request{Caller: account.Caller{ID: "window", Role: account.Window}}
			var buyers errgroup.Group
			buyers.SetLimit(256)
			for i := range size.orders {
				buyers.Go(func() error {
					order, err := r.App.Sales.Order(b.Context(), window, &sales.OrderRequest{Tickets: []office.TicketRequest{{
						Train: fmt.Sprint("G", i%size.trains), Date: railway.D, From: fmt.Sprint("S", i%4), To: fmt.Sprint("S", 4+i%5), Class: "second",
						Passenger: identity.Passenger{Name: "Rider", Document: identity.Document{Type: identity.Passport, Number: fmt.Sprintf("E%08d", i)}},
					}}})
					if err == nil {
						_, err = r.App.Cashier.Pay(b.Context(), window, order.ID, orderpool.Cash, payment.Payer{})
					}
					return err
				})
			}
			require.NoError(b, buyers.Wait())
			r.Stop()
			for b.Loop() {
				r.Audit()
			}
		})
	}
}

func timetable(count int) dictionarytest.Files {
	var trains, stops, cars strings.Builder
	for train := range count {
		fmt.Fprintf(&trains, "G%d,set,km,%s,%[2]s\n", train, railway.D)
		for call := range 10 {
			fmt.Fprintf(&stops, "G%d,S%d,1%[2]d:00,1%[2]d:05,%[2]d00\n", train, call)
		}
	}
	for car := range 10 {
		fmt.Fprintf(&cars, "set,%d,second,100,ABC-DF\n", car+1)
	}
	return dictionarytest.Files{
		"trains.csv":   "train,consist,tariff,first_date,last_date\n" + trains.String(),
		"stops.csv":    "train,station,arrive,depart,km\n" + stops.String(),
		"consists.csv": "consist,car,class,places,layout\n" + cars.String(),
		"tariffs.csv":  "tariff,class,base,per_km\nkm,*,0,1\n",
	}
}
