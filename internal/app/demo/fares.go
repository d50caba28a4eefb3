package demo

import (
	"context"
	"slices"
	"time"

	"railpool/dictionary"
	"railpool/internal/app"
	"railpool/internal/office"
	"railpool/internal/office/dispatch"
	"railpool/internal/office/sales"
	"railpool/internal/people/account"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/pricing"
	"railpool/internal/store/journal"
	"railpool/orderpool"
)

const logo = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><circle cx="16" cy="16" r="15" fill="#f2b705"/>` +
	`<path d="M11 25 14 7M21 25 18 7M10 21h12M11 16h10M12 11h8" stroke="#123" stroke-width="2" fill="none"/></svg>`

// promotion is the demo's code.
const promotion = "WELCOME"

// movePrices has the D trains show each kind of rule. The others keep the fares that the docs quote.
func movePrices(ctx context.Context, s *app.System) error {
	trains := []string{"D*"}
	rules := []pricing.Rule{
		{Name: "Weekend", Percent: 110, Scope: pricing.Scope{Trains: trains, Weekdays: 1<<time.Friday | 1<<time.Sunday}},
		{Name: "Early bird", Percent: 80, Scope: pricing.Scope{Trains: trains, MinDays: 10}},
		{Name: "Demand", Percent: 110, MinLoad: 50, Scope: pricing.Scope{Trains: trains}},
		{Name: "Demand", Percent: 125, MinLoad: 80, Scope: pricing.Scope{Trains: trains}},
	}
	err := s.Dispatch.EditPrices(ctx, dispatch.Edit{}, nil, func(list *pricing.List) error {
		list.Rules, list.Return = rules, 10
		return nil
	})
	if err == nil {
		_, err = s.Dispatch.SetPromotion(ctx, promotion, orderpool.Offering{Percent: 20, Limit: 100})
	}
	return err
}

// holdForGroup leaves an unpaid group that has still to name its members.
func holdForGroup(ctx context.Context, s *app.System) error {
	window, err := holder(ctx, s, account.Window, "sample group desk")
	run := s.Remaining.Run(inventory.ID(dictionary.DateOf(s.Clock())+5, "D351"))
	if err != nil || run == nil {
		return err
	}
	ride := office.TicketRequest{Run: run.ID, From: run.Train.Calls[0].Station, To: run.Train.Calls[run.Legs()].Station, Class: "second"}
	request := &sales.OrderRequest{Tickets: slices.Repeat([]office.TicketRequest{ride}, 30), ForGroup: true, Group: "Sample choir"}
	_, err = s.Sales.Order(journal.As(ctx, window.Actor()), window, request)
	return err
}
