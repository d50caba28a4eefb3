package rollover

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/dictionary"
	"railpool/dictionary/source"
)

// Source names a timetable that the nightly job imports if it has changed.
type Source struct {
	Path     string   `mapstructure:"path"`
	Encoding string   `mapstructure:"encoding"`
	With     string   `mapstructure:"with"`
	Defaults bool     `mapstructure:"defaults"`
	Columns  []string `mapstructure:"columns"`
	Modes    []string `mapstructure:"modes"`
}

// importSource imports the configured timetable, and returns why not.
func (j *Job) importSource(ctx context.Context) string {
	p := j.settings.Dictionary
	d, report, err := p.Read(j.parts.Clock().Location())
	if err == nil {
		err = j.pickUp(ctx, d, report.Period)
	}
	if err != nil {
		sourceFailed.Set(1)
		slog.Error("the configured timetable was refused; the last good one goes on selling", "path", p.Path, "error", err)
		return err.Error()
	}
	sourceFailed.Set(0)
	return ""
}

// pickUp refuses an expired timetable, which would withdraw every run while nobody is watching.
func (j *Job) pickUp(ctx context.Context, d *dictionary.Dictionary, period dictionary.Period) error {
	switch period.Warning = j.warning(d); period.Warning {
	case dictionary.Expired:
		return errors.New(period.Explain())
	case dictionary.NotInWindow:
		slog.WarnContext(ctx, period.Explain(), "path", j.settings.Dictionary.Path)
	}
	return j.storeIfChanged(ctx, d)
}

func (j *Job) warning(d *dictionary.Dictionary) dictionary.Warning {
	return d.Warning(dictionary.DateOf(j.parts.Clock()), j.parts.SaleDays)
}

// storeIfChanged leaves out a timetable that is as it was when last imported from there, as it would undo any import since.
func (j *Job) storeIfChanged(ctx context.Context, d *dictionary.Dictionary) error {
	digest, err := d.Digest()
	if err != nil {
		return err
	}
	if seen, err := j.state.CountDocuments(ctx, bson.M{"_id": stateID, "picked_up": digest}); err != nil || seen > 0 {
		return err
	}
	if _, err := j.store(ctx, d, dictionary.Importer{By: "nightly job"}); err != nil {
		return err
	}
	_, err = j.state.UpdateByID(ctx, stateID, bson.M{"$set": bson.M{"picked_up": digest}})
	return err
}

// Read reads and validates the timetable, for a railway in a zone.
func (p Source) Read(zone *time.Location) (_ *dictionary.Dictionary, _ dictionary.Report, err error) {
	options := source.Options{Zone: zone, Encoding: p.Encoding, Defaults: p.Defaults, Columns: p.Columns, Modes: p.Modes}
	if p.With != "" {
		if options.With, err = source.Open(p.With); err != nil {
			return nil, dictionary.Report{}, fmt.Errorf("with: %w", err)
		}
	}
	return source.Read(p.Path, options)
}
