package demo

import (
	"context"

	"railpool/dictionary"
	"railpool/internal/app"
	"railpool/internal/office/dispatch"
	"railpool/internal/rail/inventory"
)

// disruptedTrain has lost a car and runs late tomorrow, so that the demo shows moved tickets, their rights and a trip update.
const disruptedTrain = "G71"

func disrupt(ctx context.Context, s *app.System) error {
	scope := dispatch.Scope{Run: inventory.ID(dictionary.DateOf(s.Clock())+1, disruptedTrain)}
	for _, change := range []dispatch.Change{dispatch.Withdraw(new(3), "", true), s.Dispatch.Retime("", 45)} {
		if _, err := s.Dispatch.Replan(ctx, dispatch.Edit{By: "demo"}, scope, change); err != nil {
			return err
		}
	}
	return nil
}
