package railway

import (
	"bytes"
	"log/slog"
	"net/http"
	"regexp"
	"strings"
	"sync"

	"github.com/stretchr/testify/assert"
)

var (
	sentNumber = regexp.MustCompile(`"id_number":\s*"(\w{8,20})"`)
	// Only an account's own saved passengers and export, the export of a person, and a list that the caller has just sent show numbers in full.
	showsNumbers = regexp.MustCompile(`^/v1/(account/passengers|account/export|desk/export|groups/list)\b`)
)

// watch checks what must hold for every answer.
func (n *Node) watch(method, path string, a *Answer) {
	t := n.railway.t
	t.Helper()
	path, _, _ = strings.Cut(path, "?")
	assert.False(t, a.Status >= http.StatusInternalServerError && a.Status != http.StatusServiceUnavailable, "%s", a)
	if strings.HasPrefix(path, "/v1/") && (!a.OK() || !showsNumbers.MatchString(path)) {
		assert.Empty(t, n.railway.leaked(a.Body), "ID numbers in %s", a)
	}
	contract, err := n.contract()
	if err == nil {
		err = contract.check(method, path, a)
	}
	assert.NoError(t, err, "%s", a)
}

func (r *Railway) noteNumbers(body []byte) {
	for _, match := range sentNumber.FindAllSubmatch(body, -1) {
		r.numbers.Store(strings.ToUpper(string(match[1])), true)
	}
}

// leaked returns the words of a text that requests have given as ID numbers.
func (r *Railway) leaked(text []byte) (numbers []string) {
	apart := func(c rune) bool { return (c < '0' || c > '9') && (c < 'A' || c > 'Z') }
	for word := range bytes.FieldsFuncSeq(bytes.ToUpper(text), apart) {
		if _, sent := r.numbers.Load(string(word)); sent {
			numbers = append(numbers, string(word))
		}
	}
	return numbers
}

// logged is the log of the whole process, at every level.
var logged logBuffer

type logBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func captureLog() {
	slog.SetDefault(slog.New(slog.NewTextHandler(&logged, &slog.HandlerOptions{Level: slog.LevelDebug})))
}

func (l *logBuffer) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

func (l *logBuffer) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

func (l *logBuffer) length() int { return len(l.String()) }

// Log returns what has been logged since the railway started. Tests that run in parallel share one log.
func (r *Railway) Log() string { return logged.String()[r.logFrom:] }

func trouble(log string) string {
	var lines strings.Builder
	for line := range strings.Lines(log) {
		if strings.Contains(line, " level=WARN ") || strings.Contains(line, " level=ERROR ") {
			lines.WriteString(line)
		}
	}
	return lines.String()
}
