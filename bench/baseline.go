package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"

	"railpool/bench/rig"
)

// postgresSettings keep every commit durable and no checkpoint inside a run.
var postgresSettings = []string{
	"listen_addresses=", "shared_buffers=2GB", "max_wal_size=8GB", "jit=off", "fsync=on", "synchronous_commit=on",
}

// baselineSetup is the baseline's program and a scratch PostgreSQL cluster.
type baselineSetup struct {
	program string
	bin     string              // PostgreSQL's programs
	cluster string              // its files and its socket
	user    *syscall.Credential // nil unless this process is root, as which PostgreSQL will not run
}

func (b *bench) setUpBaseline(ctx context.Context) error {
	if b.baseline != nil {
		return nil
	}
	s := &baselineSetup{cluster: filepath.Join(b.work, "postgres")}
	var err error
	if s.bin, err = findPostgres(); err != nil {
		return err
	}
	if s.program, err = rig.Build(ctx, "bench/baseline", b.work); err != nil {
		return err
	}
	if err := os.Mkdir(s.cluster, 0o700); err != nil {
		return err
	}
	if os.Geteuid() == 0 {
		if err := s.dropRoot(); err != nil {
			return err
		}
	}
	if _, err := rig.Output(s.command("initdb", "-D", ".", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C")); err != nil {
		return err
	}
	b.baseline = s
	return nil
}

func findPostgres() (string, error) {
	if initdb, err := exec.LookPath("initdb"); err == nil {
		initdb, err = filepath.EvalSymlinks(initdb) // not all of its neighbours may be linked
		return filepath.Dir(initdb), err
	}
	debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // the pattern is valid
	if len(debian) == 0 {
		return "", errors.New("the baseline needs PostgreSQL: install it, or pass -only railpool")
	}
	return filepath.Dir(debian[len(debian)-1]), nil
}

func (s *baselineSetup) dropRoot() error {
	postgres, err := user.Lookup("postgres")
	if err != nil {
		return err
	}
	uid, uidErr := strconv.Atoi(postgres.Uid)
	gid, gidErr := strconv.Atoi(postgres.Gid)
	if err := errors.Join(uidErr, gidErr); err != nil {
		return err
	}
	s.user = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	return errors.Join(os.Chmod(filepath.Dir(s.cluster), 0o711), os.Chown(s.cluster, uid, gid))
}

func (s *baselineSetup) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(s.bin, name), args...)
	cmd.Dir, cmd.SysProcAttr = s.cluster, &syscall.SysProcAttr{Credential: s.user}
	return cmd
}

// startBaseline starts PostgreSQL and the baseline, which fills its tables anew.
func (s *session) startBaseline(ctx context.Context) error {
	if err := s.setUpBaseline(ctx); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, startPatience)
	defer cancel()
	setup := s.baseline
	args := []string{"-D", ".", "-k", setup.cluster}
	for _, setting := range postgresSettings {
		args = append(args, "-c", setting)
	}
	postgres, err := rig.Start(setup.command("postgres", args...), filepath.Join(s.work, "postgres.log"))
	if err != nil {
		return err
	}
	postgres.StopSignal = os.Interrupt // SIGTERM would wait for the clients
	s.onStop(postgres.Stop)
	err = postgres.Await(ctx, func(context.Context) error { return setup.command("pg_isready", "-h", setup.cluster).Run() })
	if err != nil {
		return err
	}

	if s.target.Address, err = rig.FreeAddress(); err != nil {
		return err
	}
	database := fmt.Sprintf("postgres://postgres@/postgres?host=%s&pool_max_conns=%d", url.QueryEscape(setup.cluster), s.pool)
	cmd := exec.Command(setup.program, "-dictionary", s.stage.folder, "-postgres", database, "-listen", s.target.Address)
	baseline, err := rig.Start(cmd, filepath.Join(s.work, "baseline.log"))
	if err != nil {
		return err
	}
	s.onStop(func() error {
		baseline.Kill() // it keeps nothing
		return nil
	})
	return baseline.Await(ctx, rig.Answers(s.target.Address, "/readyz"))
}
