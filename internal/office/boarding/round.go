package boarding

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"time"

	"railpool/internal/office"
	"railpool/internal/people/account"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/ticket"
	"railpool/pickuppool"
)

// This file is a conductor's round with no signal: the list that they fetch beforehand, and the scans that they send later.

// Manifest is who is to be on a run.
type Manifest struct {
	Run     *inventory.Run
	Salt    string // new for each list, so that no hash can be followed from one to the next
	Tickets []Listed
}

// Listed is one valid ticket, with hashes by which to know its code and its holder's document.
type Listed struct {
	*pickuppool.Ticket
	CodeHash, HolderHash string
}

// The lengths of the hashes, in hexadecimal digits. ID numbers are few enough to try one by one,
// so a holder's is cut so short that thousands of them share it.
const (
	codeDigits   = 16
	holderDigits = 6
)

// Manifest lists the tickets that are good for a run.
func (d *Desk) Manifest(ctx context.Context, run *inventory.Run) (*Manifest, error) {
	tickets, err := d.pickup.OnRun(ctx, run.ID)
	m := &Manifest{Run: run, Salt: rand.Text()}
	hash := func(text string, digits int) string {
		sum := sha256.Sum256([]byte(m.Salt + text))
		return hex.EncodeToString(sum[:])[:digits]
	}
	for _, t := range tickets {
		if validity(t, run) == nil {
			m.Tickets = append(m.Tickets, Listed{t, hash(d.office.Code(t.ID, t.Edition()), codeDigits), hash(t.Passenger.Number, holderDigits)})
		}
	}
	return m, err
}

// LateScan is a check that a conductor made with no signal.
type LateScan struct {
	Ticket ticket.ID
	At     time.Time
}

// Synced is what became of a LateScan.
type Synced struct {
	Ticket   ticket.ID
	Conflict pickuppool.Conflict
	Other    *pickuppool.Scan // the other use of a ticket that was used twice
}

// Sync records a conductor's late scans on a run, and finds those that would have been refused. It is safe to repeat.
func (d *Desk) Sync(ctx context.Context, c account.Caller, run inventory.RunID, scans []LateScan) ([]Synced, error) {
	load := func(b *office.Batch) {
		for _, s := range scans {
			b.Tickets.Want(s.Ticket)
		}
	}
	return office.Do(ctx, d.office, inventory.Slot(run.Train()), load, func(b *office.Batch) (synced []Synced, _ error) {
		for _, late := range scans {
			t := b.Tickets.Ticket(late.Ticket)
			if t == nil {
				synced = append(synced, Synced{Ticket: late.Ticket, Conflict: pickuppool.NotValid})
				continue
			}
			s := pickuppool.Scan{Kind: pickuppool.Check, At: late.At.Truncate(time.Second), By: c.ID, Place: c.Name}
			same := func(other pickuppool.Scan) bool {
				return other.Kind == s.Kind && other.By == s.By && other.At.Equal(s.At)
			}
			// The same conductor's check is no second use: it may have got through just as the signal went.
			if at := slices.IndexFunc(t.Scans, same); at >= 0 {
				s = t.Scans[at]
			} else if check := t.LastScan(pickuppool.Check); check == nil || check.By != c.ID {
				s.Conflict = conflict(t, run, s.At)
				_ = use(b, t, s) // a ticket that has had too many scans is reported all the same
			}
			synced = append(synced, Synced{t.ID, s.Conflict, OtherUse(t, s)})
		}
		return synced, nil
	})
}

// conflict judges a check after the event. A passenger passes a gate before a conductor and an exit after, so only another order is a second use.
func conflict(t *pickuppool.Ticket, run inventory.RunID, at time.Time) pickuppool.Conflict {
	switch {
	case t.Run != run || validity(t, nil) != nil:
		return pickuppool.NotValid
	case OtherUse(t, pickuppool.Scan{At: at, Conflict: pickuppool.UsedTwice}) != nil:
		return pickuppool.UsedTwice
	}
	return ""
}

// OtherUse returns the scan that makes a late one a second use of a ticket, or nil.
func OtherUse(t *pickuppool.Ticket, late pickuppool.Scan) *pickuppool.Scan {
	entry, exit := t.LastScan(pickuppool.Entry), t.LastScan(pickuppool.Exit)
	switch {
	case late.Conflict != pickuppool.UsedTwice:
		return nil
	case entry != nil && !entry.At.Before(late.At):
		return entry
	case exit != nil && exit.At.Before(late.At):
		return exit
	}
	return t.LastScan(pickuppool.Check)
}
