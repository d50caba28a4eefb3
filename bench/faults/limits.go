package main

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"time"

	"github.com/prometheus/procfs"

	"railpool/bench/rig"
)

const (
	mebibyte  = 1 << 20
	memoryCap = 1024 * mebibyte
)

// excess is a request past one of the stated limits.
type excess struct {
	what, path, role string
	body             io.Reader
	status           int
}

// endless repeats a text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

// padded is a text followed by so many bytes of another. Its length is not announced.
func padded(head, filler string, size int64) io.Reader {
	return io.MultiReader(strings.NewReader(head), io.LimitReader(&endless{text: strings.Repeat(filler, 1+32<<10/len(filler))}, size))
}

// zipped returns a timetable with some files added or replaced.
func zipped(files map[string]io.Reader) io.Reader {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for name, text := range map[string]string{
		"trains.csv": "train,consist\nG1,c\n", "consists.csv": "consist,car,class,places\nc,1,second,9\n", "stops.csv": stopsHeader + "G1,A,,08:00\nG1,B,09:00,\n",
	} {
		if files[name] == nil {
			files[name] = strings.NewReader(text)
		}
	}
	for name, content := range files {
		file, _ := w.Create(name) // nothing fails in memory
		_, _ = io.Copy(file, content)
	}
	_ = w.Close()
	return &archive
}

const stopsHeader = "train,station,arrive,depart\n"

func excesses() []excess {
	const orders, upload = "/v1/orders", "/v1/dictionaries?dry_run=true"
	const large, invalid = http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity
	many := map[string]io.Reader{}
	for i := range 10_001 {
		many[fmt.Sprint(i, ".txt")] = strings.NewReader("")
	}
	var trains strings.Builder
	for i := range 500_001 {
		fmt.Fprintf(&trains, "G%d,c\n", i)
	}
	timetable := func(name string, content io.Reader) io.Reader { return zipped(map[string]io.Reader{name: content}) }
	return []excess{
		{"an order of 4 GiB", orders, "window", padded("", " ", 4096*mebibyte), large},
		{"an order nested 30,000 deep", orders, "window", padded("", "[", 30_000), invalid},
		{"an order of 20,000 tickets", orders, "window", io.MultiReader(padded(`{"tickets":[`, "{},", 60_000), strings.NewReader("{}]}")), invalid},
		{"a URL of 1 MiB", orders + "?" + strings.Repeat("a", mebibyte), "window", nil, http.StatusRequestHeaderFieldsTooLarge},
		{"a callback of 4 GiB", "/v1/payments/stripe/callback", "", padded("", " ", 4096*mebibyte), large},
		{"an upload of 4 GiB", upload, "operator", padded("", " ", 4096*mebibyte), large},
		{"a zip of 10,001 files", upload, "operator", zipped(many), invalid},
		{"a file that unzips to 300 MiB", upload, "operator", timetable("stops.csv", padded(stopsHeader, "\n", 300*mebibyte)), invalid},
		{"a row of 200 MiB", upload, "operator", timetable("stops.csv", padded(stopsHeader, ",", 200*mebibyte)), invalid},
		{"a train of 6 million stops", upload, "operator", timetable("stops.csv", padded(stopsHeader, "G1,A,08:00,08:00\n", 17*6e6)), invalid},
		{"500,001 trains", upload, "operator", timetable("trains.csv", strings.NewReader("train,consist\n"+trains.String())), invalid},
		{"a car of a billion places", upload, "operator", timetable("consists.csv", strings.NewReader("consist,car,class,places\nc,1,second,1000000000\n")), invalid},
	}
}

// exceedLimits caps a node's memory, sends it input past each limit, and then has it sell.
func exceedLimits(ctx context.Context, t *trial) error {
	s, err := t.open(ctx, plan{nodes: 1})
	if err != nil {
		return err
	}
	pid := s.nodes[0].PID()
	if _, err := rig.Output(exec.CommandContext(ctx, "prlimit", fmt.Sprint("--pid=", pid), fmt.Sprint("--data=", memoryCap))); err != nil {
		return err
	}
	for _, e := range excesses() {
		began := time.Now()
		if err := s.exceed(ctx, e); err != nil {
			return fmt.Errorf("%s: %w", e.what, err)
		}
		t.within(e.what+" until it is refused", []time.Duration{time.Since(began)}, 100, 2*time.Second)
	}
	process, err := procfs.NewProc(pid)
	status, statusErr := process.NewStatus()
	if err := errors.Join(err, statusErr); err != nil {
		return err
	}
	t.note("the node's peak memory", "%d MiB, under a cap of %d", status.VmHWM/mebibyte, memoryCap/mebibyte)
	s.startCrowd(ctx, s.timetable.trains)
	if _, err := s.sellingAgain(ctx, time.Now()); err != nil {
		return err
	}
	return t.finish(ctx, s)
}

func (s *site) exceed(ctx context.Context, e excess) error {
	answer, err := rig.Send(ctx, s.addresses[0], post(s.keys[e.role], e.path, "", e.body))
	if answer.Status != e.status {
		return errors.Join(fmt.Errorf("the answer is %s", answer), err)
	}
	return nil // a server that refuses input unread may reset the connection before its answer's end
}
