// Package rig builds, starts, watches and stops real processes on loopback, for
// tools that drive railpool from outside. It signals only processes that it started.
package rig

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

const (
	pollInterval = 20 * time.Millisecond
	stopTimeout  = 2 * time.Minute
	logTailBytes = 2000
)

// Process is a server that was started with Start.
type Process struct {
	// StopSignal is what Stop sends: SIGTERM unless it is changed.
	StopSignal os.Signal

	cmd    *exec.Cmd
	log    string
	exited chan struct{}
	err    error // set before exited closes
}

// Start runs cmd with its output appended to the file log.
func Start(cmd *exec.Cmd, log string) (*Process, error) {
	file, err := os.OpenFile(log, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	cmd.Stdout, cmd.Stderr = file, file
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	p := &Process{StopSignal: syscall.SIGTERM, cmd: cmd, log: log, exited: make(chan struct{})}
	go func() {
		p.err = cmd.Wait()
		close(p.exited)
	}()
	return p, nil
}

// PID returns the process's ID.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Signal sends a signal, such as SIGSTOP to freeze the process.
func (p *Process) Signal(signal os.Signal) error { return p.cmd.Process.Signal(signal) }

// Exited is closed once the process has ended.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// Kill ends the process as kill -9 does, and waits for that.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill() // it may have ended already
	<-p.exited
}

// Stop asks the process to end, and fails unless it does so cleanly.
func (p *Process) Stop() error {
	_ = p.Signal(p.StopSignal) // it may have ended already
	select {
	case <-p.exited:
		return p.explain(p.err)
	case <-time.After(stopTimeout):
		p.Kill()
		return p.explain(fmt.Errorf("did not stop in %s", stopTimeout))
	}
}

// Await calls ready until it returns nil, the process ends or ctx is done.
func (p *Process) Await(ctx context.Context, ready func(context.Context) error) error {
	for {
		err := ready(ctx)
		if err == nil {
			return nil
		}
		select {
		case <-p.exited:
			return p.explain(errors.Join(errors.New("ended before it was ready"), p.err))
		case <-ctx.Done():
			return p.explain(errors.Join(ctx.Err(), err))
		case <-time.After(pollInterval):
		}
	}
}

// explain adds the end of the log to an error.
func (p *Process) explain(err error) error {
	if err == nil {
		return nil
	}
	log, _ := os.ReadFile(p.log) // the error stands without it
	return fmt.Errorf("%s: %w\n%s", p.cmd.Path, err, log[max(0, len(log)-logTailBytes):])
}

// FreeAddress returns a loopback host:port that nothing listens on just now.
func FreeAddress() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// Output runs a command to its end and returns what it printed, trimmed.
// A failure carries all that it printed.
func Output(cmd *exec.Cmd) (string, error) {
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", strings.Join(cmd.Args, " "), err, stdout, &stderr)
	}
	return strings.TrimSpace(string(stdout)), nil
}
