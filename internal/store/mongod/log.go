package mongod

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
)

const (
	maxLogBytes  = 8 << 20 // of the log, and of the one older log kept beside it
	maxLineBytes = 1 << 20
	maxReasons   = 5
)

// quoting holds the log components whose details quote commands and
// documents, and so passengers' names and ID numbers.
var quoting = map[string]bool{"COMMAND": true, "QUERY": true, "WRITE": true, "TXN": true, "ASSERT": true}

// serverLog keeps mongod's output, bounded and free of personal data, and
// remembers its last complaints. A log that cannot be written is dropped: it
// must not stop the database.
type serverLog struct {
	path       string
	file       *os.File
	size       int64
	complaints []string
}

type logEntry struct {
	Time      json.RawMessage `json:"t"`
	Severity  string          `json:"s"`
	Component string          `json:"c"`
	ID        int             `json:"id"`
	Message   string          `json:"msg"`
	Details   json.RawMessage `json:"attr,omitempty"`
}

// consume reads output to its end.
func (l *serverLog) consume(output io.Reader) {
	l.open()
	lines := bufio.NewScanner(output)
	lines.Buffer(nil, maxLineBytes)
	for lines.Scan() {
		l.record(lines.Bytes())
	}
	_, _ = io.Copy(io.Discard, output) // the scanner stops at an overlong line, and mongod would block if the rest went unread
	_ = l.file.Close()
}

func (l *serverLog) record(line []byte) {
	var entry logEntry
	if json.Unmarshal(line, &entry) != nil {
		// The loader, the shell and mongod's option parser write plain text.
		l.complain(string(line))
	} else if quoting[entry.Component] {
		entry.Details = nil
		line, _ = json.Marshal(entry)
	}
	// A crash ends in many lines of this kind, which would push out its cause.
	if (entry.Severity == "E" || entry.Severity == "F") && entry.Message != "Writing fatal message" {
		l.complain(entry.Message + " " + string(entry.Details))
	}
	if l.size >= maxLogBytes {
		_ = l.file.Close()
		_ = os.Rename(l.path, l.path+".1")
		l.open()
	}
	n, _ := fmt.Fprintf(l.file, "%s\n", line)
	l.size += int64(n)
}

func (l *serverLog) open() {
	l.file, _ = os.OpenFile(l.path, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	l.size, _ = l.file.Seek(0, io.SeekEnd)
}

func (l *serverLog) complain(text string) {
	l.complaints = append(l.complaints, strings.TrimSpace(text))
	if len(l.complaints) > maxReasons {
		l.complaints = l.complaints[1:]
	}
}

// reasons returns the last complaints, each on a new line.
func (l *serverLog) reasons() string {
	return strings.Join(append([]string{""}, l.complaints...), "\n  ")
}
