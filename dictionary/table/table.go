// Package table reads rows under a header from a file as people really save
// it, and reads cells as people really type them. What is ambiguous becomes a
// problem that names the line, never a guess.
package table

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"railpool/dictionary"
)

// maxTitleRows is how far down the header may be.
const maxTitleRows = 50

// Column is a column that a reader wants.
type Column struct {
	Name string
	// Aliases are other headings, separated by spaces. Those after a | count only if the header has none from before it.
	Aliases  string
	Required bool // the header must have it
	Shared   bool // one heading may name it together with others like it, as 硬卧/二等座 does
}

// Needed returns the column as one that the header must have.
func (c Column) Needed() Column {
	c.Required = true
	return c
}

// Record is one row of a file. Its cells are valid until the next is read.
type Record struct {
	Line  int
	Cells []string
}

// Grid is one reading of a file as rows of cells.
type Grid struct {
	File      string
	Records   iter.Seq2[Record, error] // can be ranged over more than once
	Separator rune                     // 0 for a workbook, whose times and dates may be numbers
	Date1904  bool                     // the workbook counts its dates from 1904
}

// Table is a grid whose header has been found.
type Table struct {
	Unknown []string // the headings, and parts of headings, that match no column

	grid    Grid
	columns []Column
	header  Record
	index   map[string]place // of each column that is present
	rivalry string           // says which two headings name one column
	mapped  []bool           // for each entry of the HeadingMap, whether the header has its heading
}

// place is where a column is in a row. Columns that share a cell each have a part of it, or all have the whole.
type place struct{ cell, part, parts int }

// Find returns the best header near the top of any of the grids, which are
// readings of one file. Missing says whether it is good enough.
func Find(grids []Grid, columns []Column, given HeadingMap) *Table {
	known := vocabularyOf(columns)
	best := &Table{grid: grids[0], columns: columns}
	for _, grid := range grids {
		seen := 0
		for record, err := range grid.Records {
			if seen++; seen > maxTitleRows {
				break
			}
			if err != nil {
				continue
			}
			t := &Table{grid: grid, columns: columns, header: Record{record.Line, slices.Clone(record.Cells)}}
			t.match(known, given)
			if len(t.Missing()) == 0 {
				return t
			}
			// A header in which nothing is known is still worth showing, and is likely to be the widest row.
			if cmp.Or(cmp.Compare(len(t.index), len(best.index)), cmp.Compare(filled(t.header.Cells), filled(best.header.Cells))) > 0 {
				best = t
			}
		}
	}
	return best
}

// HeaderProblem returns a problem with the header, which a HeadingMap may cure.
func (t *Table) HeaderProblem(format string, args ...any) dictionary.Problem {
	const shown = 100
	problem := dictionary.Problem{Position: t.At(), Cause: fmt.Sprintf(format, args...), Option: dictionary.ColumnsOption}
	for _, cell := range t.header.Cells[:min(shown, len(t.header.Cells))] {
		problem.Headings = append(problem.Headings, fmt.Sprintf("%.100s", trim(cell)))
	}
	return problem
}

// Rivalry says which two headings name one column, or returns nothing.
func (t *Table) Rivalry() string { return t.rivalry }

// Has reports whether the header has a column.
func (t *Table) Has(column string) bool {
	_, ok := t.index[column]
	return ok
}

// Found returns the number of columns that the header has.
func (t *Table) Found() int { return len(t.index) }

// At returns where the header is.
func (t *Table) At() dictionary.Position {
	return dictionary.Position{File: t.grid.File, Line: t.header.Line}
}

// Missing returns the required columns that the header lacks.
func (t *Table) Missing() []string {
	var missing []string
	for _, column := range t.columns {
		if column.Required && !t.Has(column.Name) {
			missing = append(missing, column.Name)
		}
	}
	return missing
}

// Misspelt reports whether text is one slip away from a name: a letter added,
// dropped or changed, or two swapped.
func Misspelt(text, name string) bool {
	a, b := normalHeading(text), normalHeading(name)
	if len(b) < 5 {
		return false
	}
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
