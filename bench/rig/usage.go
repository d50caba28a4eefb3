package rig

import (
	"time"

	"github.com/prometheus/procfs"
)

// Usage is what one process has used so far.
type Usage struct {
	PID  int
	Name string // of its program, such as "mongod"
	CPU  time.Duration
	RSS  int // bytes
}

// Family returns the usage of a process and then of its descendants, such as
// a node's built-in mongod. It is empty where there is no /proc.
func Family(pid int) []Usage {
	all, _ := procfs.AllProcs() // none without /proc
	var family []procfs.ProcStat
	children := map[int][]procfs.ProcStat{}
	for _, proc := range all {
		stat, err := proc.Stat()
		if err != nil {
			continue // it has just ended
		}
		children[stat.PPID] = append(children[stat.PPID], stat)
		if stat.PID == pid {
			family = append(family, stat)
		}
	}
	var usage []Usage
	for i := 0; i < len(family); i++ {
		stat := family[i]
		family = append(family, children[stat.PID]...)
		usage = append(usage, Usage{stat.PID, stat.Comm, time.Duration(stat.CPUTime() * float64(time.Second)), stat.ResidentMemory()})
	}
	return usage
}
