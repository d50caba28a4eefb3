package pickuppool

import (
	"cmp"
	"context"
	"slices"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"railpool/internal/kit/fault"
	"railpool/internal/kit/moves"
	"railpool/internal/rail/inventory"
)

// Stage is how far a ticket's passenger has come.
type Stage string

// The stages.
const (
	Issued   Stage = ""
	Boarded  Stage = "boarded"
	Alighted Stage = "alighted"
)

// stageMoves are the legal changes of stage by a scan. A conductor checks those who came through a gate, and not every station has one.
var stageMoves = moves.Table[Stage]{Issued: {Boarded, Alighted}, Boarded: {Boarded, Alighted}}

// ScanKind says where a ticket was scanned.
type ScanKind string

// The kinds of scan.
const (
	Entry ScanKind = "entry" // at a gate
	Check ScanKind = "check" // on board
	Exit  ScanKind = "exit"
)

// Conflict says why a scan that was made with no signal would have been refused.
type Conflict string

// The conflicts.
const (
	UsedTwice Conflict = "used_twice"
	NotValid  Conflict = "not_valid"
)

// maxScans is the most scans that a ticket keeps, undone ones too.
const maxScans = 50

// Scan is one showing of a ticket.
type Scan struct {
	Kind     ScanKind  `bson:"kind"`
	At       time.Time `bson:"at"`
	By       string    `bson:"by"`    // the key's ID
	Place    string    `bson:"place"` // the key's name
	UndoneBy string    `bson:"undone_by,omitempty"`
	Conflict Conflict  `bson:"conflict,omitempty"` // such a scan is only reported
}

func (s *Scan) stands() bool { return s.UndoneBy == "" && s.Conflict == "" }

func (s *Scan) stage() Stage {
	if s.Kind == Exit {
		return Alighted
	}
	return Boarded
}

// LastScan returns the latest scan that stands, of any of some kinds or of any at all, or nil.
func (t *Ticket) LastScan(kinds ...ScanKind) *Scan {
	for i := range slices.Backward(t.Scans) {
		if s := &t.Scans[i]; s.stands() && (kinds == nil || slices.Contains(kinds, s.Kind)) {
			return s
		}
	}
	return nil
}

// Boarding returns the scan by which the passenger was first let in, or nil.
func (t *Ticket) Boarding() *Scan { return cmp.Or(t.LastScan(Entry), t.LastScan(Check)) }

// Missed reports whether the ticket's train has left one of some calls at which boarding was checked, without its passenger.
func (t *Ticket) Missed(checked []int, now time.Time) bool {
	return t.Status == Valid && t.Stage == Issued && t.Seat != "" && now.After(t.Departs.Time) && slices.Contains(checked, t.FromCall)
}

// Scan records a scan that the caller has judged.
func (b Batch) Scan(t *Ticket, s Scan) error {
	if len(t.Scans) >= maxScans {
		return fault.New(fault.LimitReached, "a ticket can be scanned %d times", maxScans).Because(fault.TooManyScans)
	}
	// A check that was made with no signal may arrive after the exit.
	if s.stands() && (t.Stage != Alighted || s.Kind != Check) {
		b.tx.Must(stageMoves.Move(&t.Stage, s.stage()))
	}
	t.Scans = append(t.Scans, s)
	b.tickets.Put(t.ID, t)
	return nil
}

// Unscan takes back a ticket's last scan.
func (b Batch) Unscan(t *Ticket, by string) {
	t.unscan(by)
	b.tickets.Put(t.ID, t)
}

func (t *Ticket) unscan(by string) {
	t.LastScan().UndoneBy, t.Stage = by, Issued
	if s := cmp.Or(t.LastScan(Exit), t.LastScan()); s != nil {
		t.Stage = s.stage()
	}
}

// Conflicts returns the tickets for a run, in any state, that have a scan with a conflict.
func (p *Pool) Conflicts(ctx context.Context, run inventory.RunID) ([]*Ticket, error) {
	return p.onRun(ctx, bson.M{"run": run, "scans.conflict": bson.M{"$exists": true}}, options.Find())
}
