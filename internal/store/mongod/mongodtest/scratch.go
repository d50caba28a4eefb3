package mongodtest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

const (
	memoryDisk   = "/dev/shm"
	minFreeBytes = 4 << 30
	scratchName  = "railpool-test-%d-"
)

// scratchDir makes a directory, in memory if there is room: on a disk, each
// new collection waits for several syncs.
func scratchDir() (string, error) {
	parent := os.TempDir()
	var disk syscall.Statfs_t
	if syscall.Statfs(memoryDisk, &disk) == nil && disk.Bavail*uint64(disk.Bsize) >= minFreeBytes {
		parent = memoryDisk
	}
	removeAbandoned(parent)
	return os.MkdirTemp(parent, fmt.Sprintf(scratchName, os.Getpid()))
}

// removeAbandoned frees what test binaries that panicked or were killed left behind.
func removeAbandoned(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		var pid int
		if _, err := fmt.Sscanf(entry.Name(), scratchName, &pid); err != nil {
			continue
		}
		info, err := entry.Info()
		if err == nil && time.Since(info.ModTime()) > time.Minute && errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) {
			_ = os.RemoveAll(filepath.Join(parent, entry.Name()))
		}
	}
}
