package staff_test

import (
	"encoding/csv"
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	rw "railpool/internal/e2e/railway"
)

func TestMain(m *testing.M) { rw.Main(m) }

// deed is an entry of the journal.
type deed struct {
	Action, Role, Staff, Holder, Ticket, Subject, Detail, Reason string
	Orders                                                       []string
	Amount                                                       int
}

type deeds struct {
	Entries []deed
	Next    string
}

// told returns each entry as its action, and who did it where.
func told(a *rw.Answer) (lines []string) {
	for _, e := range rw.As[deeds](a).Entries {
		lines = append(lines, strings.Join(strings.Fields(e.Action+" "+e.Staff+" "+e.Holder), " "))
	}
	return lines
}

func rows(t *testing.T, text string) [][]string {
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(text, "\ufeff"))).ReadAll()
	require.NoError(t, err)
	return rows
}

func with(body rw.JSON, more rw.JSON) rw.JSON {
	maps.Copy(body, more)
	return body
}
