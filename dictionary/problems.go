package dictionary

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"railpool/internal/kit/fault"
)

// Position is where something was read. Line is 0 for a whole file.
type Position struct {
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Problem is one reason why a timetable is refused.
type Problem struct {
	Position
	Cause    string   `json:"cause"`
	Option   Option   `json:"option,omitempty"`   // the option of an import that may cure it
	Headings []string `json:"headings,omitempty"` // with the option columns: the sheet's header, as it is written
}

// Option names an option of an import. Each caller offers it in its own way, so no message says how.
type Option string

// The options that can cure a problem.
const (
	EncodingOption Option = "encoding"
	ColumnsOption  Option = "columns"
)

func (p Problem) String() string { return p.Position.String() + ": " + p.Cause }

// Problems is the error of a refused timetable. It lists MaxProblems and counts
// the rest. It also unwraps to a fault.Invalid with the same text.
type Problems struct {
	List []Problem `json:"problems"`
	More int       `json:"more,omitempty"`
}

// Add records a problem, unless it is already listed.
func (p *Problems) Add(at Position, format string, args ...any) {
	p.add(Problem{Position: at, Cause: fmt.Sprintf(format, args...)})
}

func (p *Problems) add(problem Problem) {
	same := func(other Problem) bool { return other.Position == problem.Position && other.Cause == problem.Cause }
	if len(p.List) == MaxProblems {
		p.More++
	} else if !slices.ContainsFunc(p.List, same) {
		p.List = append(p.List, problem)
	}
}

// Err returns the problems in the order of their files and lines, or nil if there are none.
func (p *Problems) Err() error {
	if len(p.List) == 0 {
		return nil
	}
	sorted := &Problems{slices.Clone(p.List), p.More}
	slices.SortStableFunc(sorted.List, func(a, b Problem) int {
		return cmp.Or(strings.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return sorted
}

func (p *Problems) Error() string {
	if len(p.List) == 1 {
		return p.List[0].String()
	}
	var text strings.Builder
	fmt.Fprintf(&text, "the timetable has %d problems:", len(p.List)+p.More)
	for _, problem := range p.List {
		text.WriteString("\n" + problem.String())
	}
	if p.More > 0 {
		fmt.Fprintf(&text, "\nand %d more", p.More)
	}
	return text.String()
}

// Unwrap makes the problems a refusal that is safe to show.
func (p *Problems) Unwrap() error { return fault.New(fault.Invalid, "%s", p.Error()) }
