package app

import (
	"context"
	"fmt"

	"railpool/internal/ops/audit"
	"railpool/internal/rail/inventory"
	"railpool/orderpool"
)

// Repair rebuilds one derived sum that the audit has found wrong. It is safe while selling.
func (s *System) Repair(ctx context.Context, wrong audit.Derived) error {
	switch wrong.Kind {
	case audit.OfRun:
		return s.Dispatch.RepairRun(ctx, inventory.RunID(wrong.ID))
	case audit.OfTurnover:
		return s.Orders.RecountTurnover(ctx, s.Config.Zone.Location)
	case audit.OfBuyer:
		return s.Upkeep.Recount(ctx, wrong.ID, (*orderpool.Batch).RecountBuyer)
	case audit.OfAddress:
		return s.Upkeep.Recount(ctx, wrong.ID, (*orderpool.Batch).RecountAddress)
	case audit.OfAgency:
		return s.Upkeep.Recount(ctx, wrong.ID, (*orderpool.Batch).RecountAgency)
	case audit.OfPromotion:
		return s.Upkeep.Recount(ctx, wrong.ID, (*orderpool.Batch).RecountPromotion)
	case audit.OfShift:
		return s.Upkeep.Recount(ctx, wrong.ID, (*orderpool.Batch).RecountShift)
	}
	return fmt.Errorf("nothing rebuilds a %s", wrong.Kind)
}
