package dispatch

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/office"
	"railpool/internal/people/account"
	"railpool/internal/rail/inventory"
	"railpool/internal/rail/rules"
	"railpool/internal/store/journal"
	"railpool/seatpool"
)

// maxQuotas is the most quotas of one train.
const maxQuotas = 50

// variants returns the trains of the newest dictionary that go by a number.
func (d *Desk) variants(number string) ([]*dictionary.Train, error) {
	if newest := d.remaining.Dictionary(); newest != nil && len(newest.Variants(number)) > 0 {
		return newest.Variants(number), nil
	}
	return nil, fault.New(fault.NotFound, "there is no train %.40q", number).Because(fault.NoSuchTrain)
}

// stationName returns the name of the station that an operator typed, or the text if there is none.
func (d *Desk) stationName(text string) string {
	if newest := d.remaining.Dictionary(); newest != nil && newest.Station(text) != nil {
		return newest.Station(text).Name
	}
	return text
}

// Quotas returns a train's quotas, and their revision.
func (d *Desk) Quotas(ctx context.Context, number string) ([]seatpool.Quota, int, error) {
	variants, err := d.variants(number)
	if err != nil {
		return nil, 0, err
	}
	return d.seats.Quotas(ctx, variants[0].Name)
}

// SetQuotas replaces a train's quotas, on its open runs and on those to come.
func (d *Desk) SetQuotas(ctx context.Context, e Edit, number string, quotas []seatpool.Quota) error {
	return d.editQuotas(ctx, e, number, quotas, false)
}

// AddQuota gives a train one more quota, whatever others it has by then.
func (d *Desk) AddQuota(ctx context.Context, e Edit, number string, quota seatpool.Quota) error {
	return d.editQuotas(ctx, e, number, []seatpool.Quota{quota}, true)
}

func (d *Desk) editQuotas(ctx context.Context, e Edit, number string, given []seatpool.Quota, adding bool) error {
	variants, err := d.variants(number)
	if err != nil {
		return err
	}
	for i := range given {
		if err := d.resolve(ctx, &given[i]); err != nil && adding {
			return err
		} else if err != nil {
			return fault.Within(fmt.Sprintf("quotas[%d]", i), err)
		}
	}
	train := variants[0].Name
	_, err = office.Once(ctx, d.office, e.Request, []any{"quotas", train, given, adding}, inventory.Slot(train), func(*office.Batch) {}, func(b *office.Batch) (none struct{}, _ error) {
		stored, revision := b.Seats.Quotas(train)
		quotas, err := d.checkQuotas(variants, given, stored, adding)
		if err := cmp.Or(e.Check("the train's quotas", revision), err); err != nil {
			return none, err
		}
		what := fmt.Sprintf("set quotas to %v", quotas)
		b.Record(journal.Entry{Action: journal.QuotasSet, Subject: train, Detail: what})
		for _, run := range b.Seats.SetQuotas(train, quotas) {
			b.Seats.Log(run, nil, b.Now, e.By, what)
			b.FreeAll(run)
		}
		b.Tx.AfterCommit(func() { slog.InfoContext(ctx, "train changed", "train", train, "what", what, "by", e.By) })
		return none, nil
	})
	return err
}

// resolve gives a quota its agency's ID in place of a name, and the one spelling of its dates.
func (d *Desk) resolve(ctx context.Context, q *seatpool.Quota) error {
	for field, text := range map[string]*string{"first_date": &q.FirstDate, "last_date": &q.LastDate} {
		if *text == "" {
			continue
		}
		date, err := dictionary.ParseDate(*text)
		if err != nil {
			return fault.Field(field, "%v", err)
		}
		*text = date.String()
	}
	if q.Agency == "" {
		return nil
	}
	agency, err := d.accounts.Holder(ctx, q.Agency, account.Agency)
	if fault.Is(err, fault.NotFound) {
		return fault.Field("agency", "no agency has this ID or name").Because(fault.NoSuchAgency)
	}
	q.Agency, q.Channel = agency.ID, cmp.Or(q.Channel, rules.Agency)
	return err
}

// checkQuotas returns a train's new list, under the dictionary's own names. A quota that is new to it must fit
// some variant of the train. One that a later timetable has made useless may stay, so that it blocks no other edit.
func (d *Desk) checkQuotas(variants []*dictionary.Train, given, stored []seatpool.Quota, adding bool) (quotas []seatpool.Quota, _ error) {
	if adding {
		quotas = slices.Clone(stored)
	}
	if len(quotas)+len(given) > maxQuotas {
		return nil, fault.Field("quotas", "a train may have at most %d", maxQuotas)
	}
	for i, q := range given {
		q.Class, q.From, q.To = dictionary.ClassName(q.Class), d.stationName(q.From), d.stationName(q.To)
		switch known := slices.Contains(stored, q); {
		case known && adding:
			return nil, fault.New(fault.Conflict, "the train already has this quota; to keep more places, replace it with a larger one").Because(fault.QuotaExists)
		case known || slices.ContainsFunc(variants, func(t *dictionary.Train) bool { return q.Check(t) == nil }):
			quotas = append(quotas, q)
		case adding:
			return nil, q.Check(variants[0])
		default:
			return nil, fault.Within(fmt.Sprintf("quotas[%d]", i), q.Check(variants[0]))
		}
	}
	return quotas, nil
}
