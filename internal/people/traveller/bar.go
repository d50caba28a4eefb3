package traveller

import (
	"context"
	"time"

	"railpool/internal/rail/identity"
)

// Bar keeps a person from buying. It is stored with their journeys, which each sale reads and writes anyway.
type Bar struct {
	Since  time.Time `bson:"since"`
	Until  time.Time `bson:"until,omitempty"` // zero for until it is lifted
	Reason string    `bson:"reason"`
	Issuer string    `bson:"issuer,omitempty"`
}

func (d *diary) bar(issuer string, now time.Time) *Bar {
	if d == nil || d.Bar == nil || identity.Apart(d.Bar.Issuer, issuer) || !d.Bar.Until.IsZero() && !now.Before(d.Bar.Until) {
		return nil
	}
	return d.Bar
}

// Bar returns the bar that is on a person now, or nil.
func (r *Registry) Bar(ctx context.Context, holder identity.Document, now time.Time) (*Bar, error) {
	d, err := r.diaries.One(ctx, string(r.Person(holder)))
	return d.bar(holder.Issuer(), now), err
}

// Barred reports whether a person may not buy now.
func (b Batch) Barred(person identity.Person, issuer string, now time.Time) bool {
	return b.diary(person).bar(issuer, now) != nil
}

// SetBar bars a person or, with nil, lifts their bar. It reports whether any waitlist choices are to be recalled.
func (b Batch) SetBar(person identity.Person, bar *Bar) (recall bool) {
	d := b.diary(person)
	d.Bar, d.Recalled, d.PassedOver = bar, append(d.Recalled, d.PassedOver...), nil
	b.store(d)
	return len(d.Recalled) > 0
}
