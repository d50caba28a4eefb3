package tour

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"railpool/bench/rig"
	"railpool/dictionary"
)

// run times a command, which is named by its words, beside the serving node.
func (t *tourist) run(words string, args ...string) string {
	return t.runAs(t.Program(), words, args...)
}

func (t *tourist) runAs(program rig.Railpool, words string, args ...string) string {
	return string(t.visit("railpool "+words, func() ([]byte, error) {
		printed, err := program.Run(t.ctx, append(strings.Fields(words), args...)...)
		return []byte(printed), err
	}))
}

func (t *tourist) addKey(role string) string {
	return t.run("keys add", "--role", role, "--name", role)
}

func (t *tourist) commands(train *dictionary.Train) {
	r := t.newRound(train)
	t.run("version")
	t.administerByCommand()
	r.keepAccountByCommand()
	r.readBooksByCommand()
	r.movePricesByCommand()
	t.run("dictionary check", t.Timetable)
	t.run("dictionary import", t.Timetable)
	t.run("dictionary versions")
	t.inScratch(func(dir string) { t.run("dictionary export", filepath.Join(dir, "export")) })
	t.inScratch(func(dir string) { t.run("dictionary export --format gtfs", filepath.Join(dir, "gtfs.zip")) })
	t.run("rollover")
	for _, words := range []string{"run show", "run stop", "run resume", "report passengers", "report load", "report refusals", "report boardings"} {
		t.run(words, r.date, r.train)
	}
	r.replanByCommand(train)
	t.run("run block", r.date, r.train, r.seat)
	t.run("run unblock", r.date, r.train, r.seat)
	t.run("run add-car", r.date, r.train, "--car", "99", "--class", r.class, "--places", "50", "--layout", r.layout)
	t.run("run quota add", r.train, "--class", r.class, "--places", "5", "--channel", "phone")
	t.run("run quota show", r.train)
	t.run("run quota clear", r.train)
	t.run("run retime", r.date, r.train, "--minutes", "5")
	t.run("run cancel", r.date, r.train)
}

// longCommands read everything, so each is run once.
func (t *tourist) longCommands() {
	t.run("audit")
	t.inScratch(func(dir string) {
		file := filepath.Join(dir, "backup")
		t.run("backup", file)
		t.runAs(t.Program().With(rig.Settings{"data_dir": filepath.Join(dir, "data")}), "restore", file)
	})
}

func (t *tourist) inScratch(work func(dir string)) {
	dir, err := os.MkdirTemp(t.Program().Dir, "tour")
	if err == nil {
		work(dir)
		err = os.RemoveAll(dir)
	}
	t.err = errors.Join(t.err, err)
}
