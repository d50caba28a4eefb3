package main

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"railpool/bench/rig"
)

const mebibyte = 1 << 20

// processes returns the usage of this process and all that it started.
func processes() []rig.Usage {
	family := rig.Family(os.Getpid())
	if len(family) > 0 {
		family[0].Name = "load"
	}
	return family
}

// cpuSince returns the time that each program has used since an earlier call
// of processes. Those that used none are left out.
func cpuSince(before []rig.Usage) []rig.Usage {
	var programs []rig.Usage
	for _, now := range processes() {
		if i := slices.IndexFunc(before, func(u rig.Usage) bool { return u.PID == now.PID }); i >= 0 {
			now.CPU -= before[i].CPU
		}
		if i := slices.IndexFunc(programs, func(u rig.Usage) bool { return u.Name == now.Name }); i >= 0 {
			programs[i].CPU += now.CPU
		} else if now.CPU > 0 {
			programs = append(programs, now)
		}
	}
	return programs
}

// settle waits until the product is nearly idle and the disk has caught up,
// so that a run does not pay for what came before it.
func settle(ctx context.Context) {
	const window, idle, patience = 300 * time.Millisecond, 45 * time.Millisecond, 5 * time.Minute
	syscall.Sync()
	for start := time.Now(); ctx.Err() == nil; {
		before := processes()
		time.Sleep(window)
		var used time.Duration
		for _, program := range cpuSince(before) {
			if program.Name != "load" {
				used += program.CPU
			}
		}
		if used <= idle {
			return
		}
		if time.Since(start) > patience {
			slog.Warn("the product is still busy without any load")
			return
		}
	}
}

// residentMiB returns the memory of a program that this process started.
func residentMiB(name string) (float64, error) {
	family := processes()
	i := slices.IndexFunc(family, func(u rig.Usage) bool { return u.Name == name })
	if i < 0 {
		return 0, errors.New("/proc does not show the memory of " + name)
	}
	return float64(family[i].RSS) / mebibyte, nil
}

// noteFootprint notes railpool's memory and disk.
func (s *session) noteFootprint(ctx context.Context) error {
	for _, name := range []string{railpool, "mongod"} {
		size, err := residentMiB(name)
		if err != nil {
			return err
		}
		s.row.note("RSS MiB, "+name, size)
	}
	goroutines, err := s.node.metric(ctx, "go_goroutines")
	if err != nil {
		return err
	}
	s.row.note("goroutines", goroutines)

	var bytes int64
	err = filepath.WalkDir(s.node.railpool.Settings["data_dir"], func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if info, err := entry.Info(); err == nil { // else mongod has just removed it
			bytes += info.Size()
		}
		return nil
	})
	s.row.note("disk MiB", float64(bytes)/mebibyte)
	return err
}
