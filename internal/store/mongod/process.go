package mongod

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"syscall"
)

// watchdog runs mongod and ends it when standard input closes, which the
// kernel sees to however the owner dies. macOS has no parent-death signal.
const watchdog = `
ulimit -Sn "$(ulimit -Hn)" 2>/dev/null || ulimit -Sn 10240 2>/dev/null
exec 4<&0
"$@" &
server=$!
{ read -r _ <&4; kill "$server"; } 2>/dev/null &
wait "$server"
status=$?
{ kill "$!"; wait; } 2>/dev/null
exit "$status"
`

// memberHost is relative to run/, where mongod works, so the replica set's
// stored configuration holds wherever the data directory is.
const memberHost = "./" + socketName

var baseFlags = []string{
	"--replSet", "railpool",
	"--bind_ip", memberHost,
	"--unixSocketPrefix", ".",
	"--oplogSize", "1024",
	// After a crash, mongod takes about two thirds as long to redo what followed its last checkpoint.
	"--syncdelay", "10",
	"--quiet",
	"--slowOpSampleRate", "0",
	"--setParameter", "diagnosticDataCollectionEnabled=false",
	// Every sale rewrites its run's document, and each version stays this long.
	"--setParameter", "minSnapshotHistoryWindowInSeconds=5",
	// There is no other member to hand over to.
	"--setParameter", "shutdownTimeoutMillisForSignaledShutdown=0",
}

// process is one life of mongod.
type process struct {
	leash  io.Closer // closing it ends mongod
	log    *serverLog
	exited chan struct{}
	err    error // set before exited closes
}

// start runs mongod and returns once it takes writes.
func start(ctx context.Context, dir *directory, flags []string) (*process, error) {
	p, err := launch(ctx, dir, flags)
	if err != nil {
		return nil, err
	}
	for becomePrimary(ctx, dir.uri(), true) != nil {
		select {
		case <-p.exited:
			return nil, p.failure()
		default:
		}
		if err := sleep(ctx, pollInterval); err != nil {
			return nil, errors.Join(fmt.Errorf("start the built-in MongoDB: %w", err), p.stop())
		}
	}
	return p, nil
}

func launch(ctx context.Context, dir *directory, flags []string) (*process, error) {
	binary, err := Find()
	if err != nil {
		return nil, err
	}
	lock, err := lockServer(ctx, dir)
	if err != nil {
		return nil, fmt.Errorf("wait for the last mongod to end: %w", err)
	}
	defer lock.Close()

	p := &process{exited: make(chan struct{}), log: &serverLog{path: dir.log()}}
	args := slices.Concat([]string{"-c", watchdog, "railpool-watchdog", binary, "--dbpath", dir.files()}, baseFlags, flags)
	cmd := exec.Command("/bin/sh", args...)
	cmd.Dir = dir.run("")
	cmd.ExtraFiles = []*os.File{lock}
	// In a group of its own, mongod misses the terminal's Ctrl-C and so
	// outlasts the owner's graceful shutdown.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if p.leash, err = cmd.StdinPipe(); err != nil {
		return nil, err
	}
	output, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("start the built-in MongoDB: %w", err)
	}
	go func() {
		p.log.consume(output)
		p.err = cmd.Wait()
		close(p.exited)
	}()
	return p, nil
}

// lockServer takes a lock for mongod to inherit. It is free only once a dead
// owner's mongod has finished shutting down.
func lockServer(ctx context.Context, dir *directory) (*os.File, error) {
	file, err := os.OpenFile(dir.run("server.lock"), os.O_CREATE|os.O_RDONLY, 0o600)
	if err != nil {
		return nil, err
	}
	for {
		err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
		if err == nil {
			return file, nil
		}
		if errors.Is(err, syscall.EWOULDBLOCK) {
			err = sleep(ctx, pollInterval)
		}
		if err != nil {
			return nil, errors.Join(err, file.Close())
		}
	}
}

func (p *process) stop() error {
	_ = p.leash.Close() // already closed if mongod has died
	<-p.exited
	if p.err != nil {
		return p.failure()
	}
	return nil
}

// failure explains why mongod ended. It must have ended.
func (p *process) failure() error {
	status := "exit status 0"
	if p.err != nil {
		status = p.err.Error()
	}
	return fmt.Errorf("the built-in MongoDB ended with %s (its log is %s)%s", status, p.log.path, p.log.reasons())
}
