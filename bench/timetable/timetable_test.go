package timetable_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"railpool/bench/timetable"
	"railpool/dictionary"
	"railpool/dictionary/source"
)

func read(t *testing.T, dir string) *dictionary.Dictionary {
	d, _, err := source.Read(dir, source.Options{Zone: time.UTC})
	require.NoError(t, err)
	require.NoError(t, d.Sellable())
	return d
}

func generate(t *testing.T, seed uint64) *dictionary.Dictionary {
	dir := t.TempDir()
	require.NoError(t, timetable.Generate(dir, 0.05, seed))
	assert.ErrorContains(t, timetable.Generate(dir, 0.05, seed), "not empty")
	return read(t, dir)
}

func TestGeneratedFolderIsValidAndSeeded(t *testing.T) {
	d := generate(t, 1)
	assert.Len(t, d.Trains, 550)
	assert.InDelta(t, 9, float64(d.Counts().Stops)/550, 1.5)
	assert.True(t, dictionary.Diff(d, generate(t, 1)).Empty())
	assert.False(t, dictionary.Diff(d, generate(t, 2)).Empty())
}

func TestSubsetKeepsEveryTrainOfItsPairs(t *testing.T) {
	d := generate(t, 1)
	date := dictionary.DateOf(time.Date(2027, 3, 20, 0, 0, 0, 0, time.UTC))
	pairs := timetable.Pairs(timetable.Running(d, []dictionary.Date{date}, 1), 5, 1)
	dir := filepath.Join(t.TempDir(), "subset")
	require.NoError(t, timetable.WriteSubset(dir, d, timetable.Serving(pairs), date, date))
	subset := read(t, dir)

	assert.Less(t, len(subset.Trains), len(d.Trains))
	for _, pair := range pairs {
		for _, train := range d.Trains {
			a, _, ok := train.Ride(pair.From, pair.To)
			if start, _ := train.StartsFor(date, a); ok && start == date {
				kept := subset.Train(train.Name, date)
				require.NotNil(t, kept)
				assert.Equal(t, train.Fingerprint(), kept.Fingerprint())
				assert.False(t, kept.RunsOn(date+1))
			}
		}
	}
}
