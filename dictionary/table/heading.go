package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// sense is a column that a heading may name. Of two headings for a column, that of the lower rank has it.
type sense struct {
	column *Column
	rank   int
}

const (
	givenRank  = -1  // the user has said so
	sharedRank = 100 // the heading names other columns too
)

// vocabulary holds the senses of each normal heading, in the order of their columns.
type vocabulary map[string][]sense

func vocabularyOf(columns []Column) vocabulary {
	v := vocabulary{}
	for i := range columns {
		for rank, aliases := range strings.Split(columns[i].Name+" "+columns[i].Aliases, "|") {
			for alias := range strings.FieldsSeq(aliases) {
				v[normalHeading(alias)] = append(v[normalHeading(alias)], sense{&columns[i], rank})
			}
		}
	}
	return v
}

// claim is one cell's claim to a column.
type claim struct {
	sense
	place
}

// match gives each column to the heading that has the best claim to it. A heading that loses one column may get a later one.
func (t *Table) match(known vocabulary, given HeadingMap) {
	t.index, t.mapped = map[string]place{}, make([]bool, len(given))
	claims, ignored := map[*Column][]claim{}, map[int]bool{}
	for i, cell := range t.header.Cells {
		found, mapped := t.givenClaims(given, i)
		if !mapped {
			found = t.claimsOf(known, i)
		}
		ignored[i] = mapped && len(found) == 0 || trim(cell) == ""
		for _, c := range found {
			claims[c.column] = append(claims[c.column], c)
		}
	}
	used := map[int]bool{}
	for i := range t.columns {
		column := &t.columns[i]
		rivals := slices.DeleteFunc(claims[column], func(c claim) bool { return used[c.cell] && c.parts == 0 })
		if len(rivals) == 0 {
			continue
		}
		slices.SortStableFunc(rivals, func(a, b claim) int { return cmp.Compare(a.rank, b.rank) })
		t.index[column.Name], used[rivals[0].cell] = rivals[0].place, true
		// Two doubtful headings for a column that can be done without are both left out.
		if len(rivals) > 1 && rivals[0].rank == rivals[1].rank && rivals[0].cell != rivals[1].cell {
			if rank := rivals[0].rank; rank > 0 && !column.Required && !column.Shared {
				delete(t.index, column.Name)
				used[rivals[0].cell] = false
			} else if t.rivalry == "" {
				t.rivalry = fmt.Sprintf("the headings %s and %s both name the column %s",
					t.quote(rivals[0].cell), t.quote(rivals[1].cell), column.Name)
			}
		}
	}
	for i, cell := range t.header.Cells {
		if !used[i] && !ignored[i] {
			t.Unknown = append(t.Unknown, trim(cell))
		}
	}
}

func (t *Table) quote(cell int) string {
	return fmt.Sprintf("%.100q (#%d)", trim(t.header.Cells[cell]), cell+1)
}

func (t *Table) claimsOf(known vocabulary, cell int) (claims []claim) {
	heading := t.header.Cells[cell]
	senses := known[normalHeading(heading)]
	if senses == nil {
		if claims = t.sharedClaims(known, cell); claims != nil {
			return claims
		}
		senses = known[normalHeading(withoutGloss(heading))]
	}
	for _, s := range senses {
		claims = append(claims, claim{s, place{cell: cell}})
	}
	return claims
}

// sharedClaims reads a heading that lists Shared columns, such as 硬卧/二等座, 硬卧上/中/下 or First/Second class.
func (t *Table) sharedClaims(known vocabulary, cell int) (claims []claim) {
	const maxCells, maxBytes, maxParts = 1000, 100, 6 // these bound the search for what the parts have in common
	heading := width.Fold.String(t.header.Cells[cell])
	if cell >= maxCells || len(heading) > maxBytes {
		return nil
	}
	parts := strings.FieldsFunc(heading, func(r rune) bool { return strings.ContainsRune(`/\|、,&+或`, r) })
	if len(parts) < 2 && strings.IndexFunc(trim(heading), isHan) == 0 {
		parts = strings.Fields(heading)
	}
	if len(parts) < 2 || len(parts) > maxParts {
		return nil
	}
	var unknown []string
	first, last := normalHeading(parts[0]), normalHeading(withoutGloss(parts[len(parts)-1]))
	for i, part := range parts {
		switch column := known.shared(first, part, last); {
		case slices.Contains(fareWords, normalHeading(part)):
		case column == nil:
			unknown = append(unknown, trim(part))
		case !slices.ContainsFunc(claims, func(c claim) bool { return c.column == column }):
			claims = append(claims, claim{sense{column, sharedRank}, place{cell, i, len(parts)}})
		}
	}
	// After a slash, an unknown word is another class. After anything else it may change the meaning, as in "Fare, child".
	if len(claims) == 0 || unknown != nil && !strings.Contains(heading, "/") || slices.ContainsFunc(unknown, misleads) {
		return nil
	}
	t.Unknown = append(t.Unknown, unknown...)
	return claims
}

// fareWords add nothing to a heading that names a class.
var fareWords = []string{"元", "票价", "价格", "fare", "price", "yuan", "rmb", "cny"}

// shared returns the Shared column that a part of a heading names: alone, or with the beginning of the first part or the end of the last.
func (v vocabulary) shared(first, part, last string) *Column {
	for _, part := range []string{normalHeading(part), normalHeading(withoutGloss(part))} {
		forms := []string{part}
		for i := len(first) - 1; i > 0; i-- {
			forms = append(forms, first[:i]+part)
		}
		for i := 1; i < len(last); i++ {
			forms = append(forms, part+last[i:])
		}
		for _, form := range forms {
			if senses := v[form]; part != "" && senses != nil && senses[0].column.Shared {
				return senses[0].column
			}
		}
	}
	return nil
}

func isHan(r rune) bool { return unicode.Is(unicode.Han, r) }

// withoutGloss cuts a unit or a translation off a heading: "里程(km)" and
// "里程 Distance" become "里程". It leaves a unit that would be misread.
func withoutGloss(heading string) string {
	heading = trim(width.Fold.String(heading))
	chinese := strings.IndexFunc(heading, isHan) == 0
	cut := strings.IndexFunc(heading, func(r rune) bool { return r == '(' || r == '/' || unicode.IsLetter(r) && isHan(r) != chinese })
	if cut < 0 || misleads(heading[cut:]) {
		return heading
	}
	return heading[:cut]
}

func misleads(unit string) bool {
	return slices.Contains([]string{"mi", "mile", "miles", "m", "米", "英里", "cents", "fen", "分"}, normalHeading(unit))
}

func normalHeading(heading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, width.Fold.String(heading))
}
