package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/bench/rig"
	"railpool/dictionary"
)

// killRolloverAndImport kills each job once it has begun to write, beside a node that is selling.
func killRolloverAndImport(ctx context.Context, t *trial) error {
	// The node's window ends with the crowd's two days, so the later ones are left to the command.
	size := timetable{trains: 6, days: either(t, 40, 14), seats: either(t, 2000, 1000)}
	s, err := t.open(ctx, plan{nodes: 1, timetable: size, settings: rig.Settings{"sale.days": "5"}})
	if err != nil {
		return err
	}
	s.startCrowd(ctx, size.trains)
	kills, random, wide := either(t, 5, 2), t.random("kills"), rig.Settings{"sale.days": "60"}
	for range kills {
		if err := s.killAtWork(ctx, s.railpool().With(wide), "seatpool", "collections", time.Duration(random.IntN(100))*time.Millisecond, "rollover"); err != nil {
			return err
		}
	}
	if _, err := s.railpool().With(wide).Run(ctx, "rollover"); err != nil {
		return err
	}
	// The operator goes on adding cars during the audit, and one may be on its way.
	runs, before := size.trains*size.days, s.crowd.cars.Load()
	report, err := s.audit(ctx)
	added := int64(report.Seats - runs*(size.seats+firstClass))
	if err != nil || report.Runs != runs || added < before || added > s.crowd.cars.Load()+1 {
		return errors.Join(fmt.Errorf("the rollover left %d of %d runs, with %d seats", report.Runs, runs, report.Seats), err)
	}
	t.note(fmt.Sprintf("the rollover after %d kills", kills), "opens all %d runs and %d seats", report.Runs, report.Seats)

	extra := either(t, 15_000, 8000)
	if err := size.write(filepath.Join(s.program.Dir, "larger"), extra); err != nil {
		return err
	}
	store := dictionary.NewStore(s.mongo.root, s.prefix, zone)
	for range kills {
		if err := s.killAtWork(ctx, s.railpool(), "dictionary", "objects", time.Duration(random.IntN(30))*time.Millisecond, "dictionary", "import", "larger"); err != nil {
			return err
		}
		if latest, err := store.Latest(ctx); err != nil || latest != 1 {
			return errors.Join(fmt.Errorf("a killed import made version %d the newest", latest), err)
		}
	}
	if _, err := s.railpool().Run(ctx, "dictionary", "import", "larger"); err != nil {
		return err
	}
	latest, err := store.Latest(ctx)
	if err != nil {
		return err
	}
	if d, err := store.Load(ctx, latest); err != nil || len(d.Trains) != size.trains+extra {
		return errors.Join(fmt.Errorf("version %d lacks some of its %d trains", latest, size.trains+extra), err)
	}
	t.note(fmt.Sprintf("the import after %d kills", kills), "stores all %d trains", size.trains+extra)
	return t.finish(ctx, s)
}

// killAtWork runs a command, and kills it soon after a count in a database's statistics has changed.
func (s *site) killAtWork(ctx context.Context, program rig.Railpool, database, count string, after time.Duration, args ...string) error {
	measure := func() (int64, error) {
		stats, err := s.mongo.root.Database(s.prefix+"_"+database).RunCommand(ctx, bson.M{"dbStats": 1}).Raw()
		if err != nil {
			return 0, err
		}
		return stats.Lookup(count).AsInt64(), nil
	}
	before, err := measure()
	if err != nil {
		return err
	}
	job, err := rig.Start(program.Command(ctx, args...), filepath.Join(program.Dir, args[0]+".log"))
	if err != nil {
		return err
	}
	defer job.Kill()
	if err := job.Await(ctx, func(context.Context) error {
		if now, err := measure(); err != nil || now == before {
			return errors.Join(errors.New("it has written nothing"), err)
		}
		return nil
	}); err != nil {
		return err
	}
	select {
	case <-job.Exited():
		return fmt.Errorf("%s ended before it could be killed", args[0])
	case <-time.After(after):
		return nil
	}
}
