package table

import (
	"errors"
	"iter"
	"slices"
	"strings"

	"railpool/dictionary"
)

// Rows yields the rows below the header, skipping empty ones, remarks, totals and
// repeats of the header. It records problems in the draft. A Row is valid until
// the next. A nil Table has no rows.
func (t *Table) Rows(draft *dictionary.Draft) iter.Seq[*Row] {
	return func(yield func(*Row) bool) {
		if t == nil {
			return
		}
		if missing := t.Missing(); len(missing) > 0 {
			draft.Abandon(t.At(), "the header has no column %s", strings.Join(missing, ", "))
			return
		}
		if t.rivalry != "" {
			draft.Abandon(t.At(), "%s; rename or remove one", t.rivalry)
			return
		}
		row := &Row{table: t, draft: draft}
		for record, err := range t.grid.Records {
			row.At, row.cells, row.Faulty = dictionary.Position{File: t.grid.File, Line: record.Line}, record.Cells, false
			switch {
			case errors.Is(err, ErrTooLarge) || err != nil && record.Line > t.header.Line:
				draft.Abandon(row.At, "%v", err)
			case record.Line <= t.header.Line || t.skips(record.Cells):
			default:
				if extra := record.Cells[min(len(record.Cells), len(t.header.Cells)):]; t.grid.Separator != 0 && filled(extra) > 0 {
					row.Fail("the row has more cells than the header; put quotes around a cell that holds %q", t.grid.Separator)
				}
				if !yield(row) {
					return
				}
			}
		}
	}
}

func (t *Table) skips(cells []string) bool {
	first := slices.IndexFunc(cells, func(cell string) bool { return trim(cell) != "" })
	if first < 0 {
		return true
	}
	text := trim(cells[first])
	if first < len(t.header.Cells) && text == trim(t.header.Cells[first]) {
		return slices.EqualFunc(cells, t.header.Cells, func(a, b string) bool { return trim(a) == trim(b) })
	}
	if isTotal(text) && first == 0 {
		return !slices.ContainsFunc(cells[1:], func(cell string) bool { return strings.Trim(cell, "0123456789., ") != "" })
	}
	return isRemark(text) && filled(cells) == 1
}

func isRemark(text string) bool {
	return slices.ContainsFunc([]string{"#", "```", "注:", "注：", "备注", "Note:"},
		func(start string) bool { return strings.HasPrefix(text, start) })
}

func isTotal(text string) bool {
	return strings.EqualFold(text, "total") || text == "合计" || text == "总计"
}

func filled(cells []string) (n int) {
	for _, cell := range cells {
		if trim(cell) != "" {
			n++
		}
	}
	return n
}
