package boarding

import (
	"context"
	"log/slog"
	"slices"

	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/people/account"
	"railpool/internal/rail/ticket"
	"railpool/internal/store/journal"
	"railpool/pickuppool"
)

// Undo takes back a ticket's last scan. A gate can take back only its own.
func (d *Desk) Undo(ctx context.Context, r office.Request, id ticket.ID) (*pickuppool.Ticket, error) {
	load := func(b *office.Batch) (own []*pickuppool.Ticket) {
		if t := b.Tickets.Want(id); t != nil {
			own = wantOwn(b, t.Person, t.Passenger.Issuer())
		}
		return own
	}
	_, err := office.Once(ctx, d.office, r, []any{"unboard", id}, id.Slot(), func(b *office.Batch) { load(b) }, func(b *office.Batch) (none struct{}, _ error) {
		t := b.Tickets.Ticket(id)
		switch {
		case t == nil || r.Role == account.Gate && !slices.ContainsFunc(t.Scans, func(s pickuppool.Scan) bool { return s.By == r.ID }):
			return none, office.ErrNoTicket
		case t.LastScan() == nil:
			return none, fault.New(fault.Conflict, "the ticket has no scan to undo").Because(fault.NotScanned)
		case r.Role == account.Gate && t.LastScan().By != r.ID:
			return none, fault.New(fault.Forbidden, "a gate can undo only its own scans").Because(fault.NotOwnScan)
		}
		wrong, own := *t.LastScan(), load(b)
		for ; t != nil && t.LastScan() != nil && t.LastScan().At.Equal(wrong.At) && t.LastScan().By == wrong.By; t = onward(t, own) {
			b.Tickets.Unscan(t, r.ID)
			b.RecordTicket(t.ID, journal.Entry{Action: journal.Unscanned})
		}
		b.Tx.AfterCommit(func() { slog.InfoContext(ctx, "scan undone", "ticket", id, "by", r.Name, "key", r.ID) })
		return none, nil
	})
	if err != nil {
		return nil, err
	}
	return d.issued(ctx, id)
}
