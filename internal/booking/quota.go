package booking

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"

	"railpool/dictionary"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/inventory"
	"railpool/seatpool"
)

// maxQuotas is the most quotas of one train.
const maxQuotas = 50

// variants returns the trains of the newest dictionary that go by a number.
func (o *Office) variants(number string) ([]*dictionary.Train, error) {
	if d := o.Remaining.Dictionary(); d != nil && len(d.Variants(number)) > 0 {
		return d.Variants(number), nil
	}
	return nil, fault.New(fault.NotFound, "there is no train %.40q", number)
}

// TrainName returns the name of the train that goes by a number, or the number if the newest dictionary has none.
func (o *Office) TrainName(number string) string {
	if variants, err := o.variants(number); err == nil {
		return variants[0].Name
	}
	return number
}

// stationName returns the name of the station that an operator typed, or the text if there is none.
func (o *Office) stationName(text string) string {
	if d := o.Remaining.Dictionary(); d != nil && d.Station(text) != nil {
		return d.Station(text).Name
	}
	return text
}

// QuotaList is all of a train's quotas.
type QuotaList struct {
	Quotas   []seatpool.Quota `json:"quotas" maxItems:"50"`
	Revision *int             `json:"revision,omitempty" doc:"Send back the one that you read, and a list that has changed since is not replaced"`
}

// Quotas returns a train's quotas. The list is never nil.
func (o *Office) Quotas(ctx context.Context, number string) (QuotaList, error) {
	variants, err := o.variants(number)
	if err != nil {
		return QuotaList{}, err
	}
	quotas, revision, err := o.Seats.Quotas(ctx, variants[0].Name)
	return QuotaList{append([]seatpool.Quota{}, quotas...), &revision}, err
}

// SetQuotas replaces a train's quotas, on its open runs and on those to come.
func (o *Office) SetQuotas(ctx context.Context, e Edit, number string, quotas []seatpool.Quota) error {
	return o.editQuotas(ctx, e, number, quotas, false)
}

// AddQuota gives a train one more quota, whatever others it has by then.
func (o *Office) AddQuota(ctx context.Context, e Edit, number string, quota seatpool.Quota) error {
	return o.editQuotas(ctx, e, number, []seatpool.Quota{quota}, true)
}

func (o *Office) editQuotas(ctx context.Context, e Edit, number string, given []seatpool.Quota, adding bool) error {
	variants, err := o.variants(number)
	if err != nil {
		return err
	}
	train := variants[0].Name
	_, err = once(ctx, o, e.Request, []any{"quotas", train, given, adding}, inventory.Slot(train), func(*batch) {}, func(b *batch) (none struct{}, _ error) {
		stored, revision := b.seats.Quotas(train)
		quotas, err := o.checkQuotas(variants, given, stored, adding)
		if err := cmp.Or(e.check("the train's quotas", revision), err); err != nil {
			return none, err
		}
		what := fmt.Sprintf("set quotas to %v", quotas)
		for _, run := range b.seats.SetQuotas(train, quotas) {
			b.seats.Log(run, b.now, e.By, what)
			b.freeAll(run)
		}
		b.tx.AfterCommit(func() { slog.InfoContext(ctx, "train changed", "train", train, "what", what, "by", e.By) })
		return none, nil
	})
	return err
}

// checkQuotas returns a train's new list, under the dictionary's own names. A quota that is new to it must fit
// some variant of the train. One that a later timetable has made useless may stay, so that it blocks no other edit.
func (o *Office) checkQuotas(variants []*dictionary.Train, given, stored []seatpool.Quota, adding bool) (quotas []seatpool.Quota, _ error) {
	if adding {
		quotas = slices.Clone(stored)
	}
	if len(quotas)+len(given) > maxQuotas {
		return nil, fault.Field("quotas", "a train may have at most %d", maxQuotas)
	}
	for i, q := range given {
		q.Class, q.From, q.To = dictionary.ClassName(q.Class), o.stationName(q.From), o.stationName(q.To)
		switch known := slices.Contains(stored, q); {
		case known && adding:
			return nil, fault.New(fault.Conflict, "the train already has this quota; to keep more places, replace it with a larger one")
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
