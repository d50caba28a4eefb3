package demo

import (
	"context"
	"fmt"
	"math/rand/v2"

	"golang.org/x/sync/errgroup"

	"railpool/dictionary"
	"railpool/internal/app"
	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/office/boarding"
	"railpool/internal/office/books"
	"railpool/internal/office/sales"
	"railpool/internal/outside/payment"
	"railpool/internal/people/account"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/money"
	"railpool/internal/store/journal"
	"railpool/orderpool"
)

// The demo's first days have sales, so that its charts show something. One
// train is crowded until tomorrow, so that it offers splits and the waitlist.
const (
	busyDays      = 3
	ordersPerRun  = 12
	crowdedTrain  = "G1011"
	crowdedDays   = 2
	crowdedOrders = 500
	agencyShare   = 20 // about one order in so many
)

// sellSome sells seeded random rides, at a window and through an agency, to numbered sample passengers.
func sellSome(ctx context.Context, s *app.System) error {
	window, err := holder(ctx, s, account.Window, "sample window")
	if err != nil {
		return err
	}
	agency, err := sampleAgency(ctx, s)
	if err != nil {
		return err
	}
	random, sold := rand.New(rand.NewPCG(12306, 0)), 0
	var selling errgroup.Group
	selling.SetLimit(64)
	for day := range dictionary.Date(busyDays) {
		for _, run := range s.Remaining.Runs(dictionary.DateOf(s.Clock()) + day) {
			orders := ordersPerRun
			if run.Train.Name == crowdedTrain && day < crowdedDays {
				orders = crowdedOrders
			}
			for range orders {
				from := random.IntN(run.Legs())
				to, class := from+1+random.IntN(run.Legs()-from), run.Class(random.IntN(len(run.Train.Consist.Classes)))
				var request sales.OrderRequest
				for range 1 + random.IntN(1+min(5, len(class.Places)/20)) {
					sold++
					request.Tickets = append(request.Tickets, office.TicketRequest{
						Train: run.Train.Name, Date: dictionary.DateOf(run.Departs(from)).String(), Class: class.Name,
						From: run.Train.Calls[from].Station, To: run.Train.Calls[to].Station,
						Passenger: identity.Passenger{
							Name: fmt.Sprint("Sample ", sold), Document: identity.Document{Type: identity.Passport, Number: fmt.Sprintf("SAMPLE%06d", sold)},
						},
					})
				}
				seller := window
				if sold%agencyShare == 0 {
					seller, request.Reference = agency, fmt.Sprint("TOUR-", sold)
				}
				selling.Go(func() error { return sell(journal.As(ctx, seller.Actor()), s, seller, &request) })
			}
		}
	}
	return selling.Wait()
}

func holder(ctx context.Context, s *app.System, role account.Role, name string) (r office.Request, err error) {
	key, err := s.Accounts.AddKey(ctx, role, name)
	if err == nil {
		r.Caller, err = s.Accounts.Authenticate(ctx, key)
	}
	return r, err
}

func sampleAgency(ctx context.Context, s *app.System) (office.Request, error) {
	agency, err := holder(ctx, s, account.Agency, "sample agency")
	if err == nil {
		err = fund(ctx, s, agency.ID)
	}
	return agency, err
}

// fund gives an agency a deposit of ¥20,000, ten times as much credit, and 3% commission.
func fund(ctx context.Context, s *app.System, agency string) error {
	const deposit money.Amount = 2_000_000
	_, err := s.Books.SetTerms(ctx, agency, books.Terms{Credit: new(10 * deposit), Rate: new(300)})
	if err == nil {
		_, err = s.Books.Transfer(ctx, office.Request{}, agency, books.Transfer{Kind: orderpool.Deposit, Amount: deposit})
	}
	return err
}

func sell(ctx context.Context, s *app.System, clerk office.Request, request *sales.OrderRequest) error {
	order, err := s.Sales.Order(ctx, clerk, request)
	if err == nil {
		_, err = s.Cashier.Pay(ctx, clerk, order.ID, s.Cashier.Methods(clerk.Role)[0], payment.Payer{})
	}
	if err == nil {
		board(ctx, s, request.Tickets[0])
	}
	// These sales are only for show, so a machine that is too busy for one goes without.
	if fault.Is(err, fault.NotOnSale) || fault.Is(err, fault.SoldOut) || fault.Is(err, fault.Unavailable) {
		return nil
	}
	return err
}

// board lets a passenger in if their gate is open. It leaves out the others of their party, who become no-shows.
func board(ctx context.Context, s *app.System, t office.TicketRequest) {
	if t.Date == dictionary.DateOf(s.Clock()).String() {
		gate := office.Request{Caller: account.Caller{ID: "sample", Role: account.Gate, Name: "sample gate"}}
		_, _ = s.Boarding.Admit(journal.As(ctx, gate.Actor()), gate, boarding.Showing{Holder: t.Passenger.Document, Station: t.From}) // most are too early
	}
}
