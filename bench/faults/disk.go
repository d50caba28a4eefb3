package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"railpool/bench/rig"
)

// fillDisk puts the built-in MongoDB on a small tmpfs, fills that until selling stops, and frees it again.
func fillDisk(ctx context.Context, t *trial) error {
	disk, err := t.folder("tmpfs")
	if err != nil {
		return err
	}
	if _, err := rig.Output(exec.CommandContext(ctx, "mount", "-t", "tmpfs", "-o", "size=1200m,mode=0700", "tmpfs", disk)); err != nil {
		t.note("a full disk", "NOT RUN: this user cannot mount a tmpfs")
		return nil
	}
	t.own.add(func() { _ = exec.Command("umount", "--lazy", disk).Run() }) // lazily, as mongod may still be stopping
	p := plan{builtIn: true, nodes: 1, settings: rig.Settings{"data_dir": filepath.Join(disk, "data")}}
	return t.strike(ctx, p, "a full disk's emptying until selling", 1, func(s *site) (time.Duration, error) {
		ballast := filepath.Join(disk, "ballast")
		if err := fill(ballast); !errors.Is(err, syscall.ENOSPC) {
			return 0, fmt.Errorf("fill the disk: %w", err)
		}
		// The journal's space is taken in advance, so selling goes on until the next checkpoint.
		if err := s.awaitHealth(ctx, s.nodes[0], http.StatusServiceUnavailable, true); err != nil {
			return 0, err
		}
		pause(ctx, 5*time.Second)
		if err := os.Remove(ballast); err != nil {
			return 0, err
		}
		return s.sellingAgain(ctx, time.Now())
	})
}

// fill writes a file until that fails.
func fill(path string) error {
	zeros, err := os.Open("/dev/zero")
	if err != nil {
		return err
	}
	defer zeros.Close()
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.CopyN(file, zeros, 2<<30)
	return err
}
