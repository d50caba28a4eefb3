package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	maxMappings = 100
	ignore      = "ignore"
)

// HeadingMap says what some of a file's headings mean. It wins over what they would be taken for.
type HeadingMap []mapping

type mapping struct {
	heading string   // as it was given
	columns []string // none if it is to be ignored
}

// ParseHeadingMap reads entries of the form HEADING=COLUMN. A heading may be given by its place, as #3.
// The column may be "ignore", or several Shared ones with / between them.
func ParseHeadingMap(entries []string, columns []Column) (HeadingMap, error) {
	if len(entries) > maxMappings {
		return nil, fmt.Errorf("at most %d headings can be mapped", maxMappings)
	}
	var all HeadingMap
	known := vocabularyOf(columns)
	for _, entry := range entries {
		if trim(entry) == "" {
			continue
		}
		cut := strings.LastIndex(entry, "=")
		if cut < 0 || trim(entry[:cut]) == "" {
			return nil, fmt.Errorf(`%.100q is not a heading and its column, such as "Fahrt=train"`, entry)
		}
		m, targets := mapping{heading: trim(entry[:cut])}, strings.Split(entry[cut+1:], "/")
		if len(targets) == 1 && slices.Contains([]string{"", ignore}, normalHeading(targets[0])) {
			targets = nil
		}
		for _, target := range targets {
			senses := known[normalHeading(target)]
			if senses == nil {
				return nil, fmt.Errorf("there is no column %.40q; a heading may be %s or %s", target, strings.Join(Names(columns), ", "), ignore)
			}
			if len(targets) > 1 && !senses[0].column.Shared {
				return nil, fmt.Errorf("%.100q names several columns, which only a heading of fares can", entry)
			}
			m.columns = append(m.columns, senses[0].column.Name)
		}
		if slices.ContainsFunc(all, func(other mapping) bool { return other.heading == m.heading }) {
			return nil, fmt.Errorf("the heading %.100q is mapped twice", m.heading)
		}
		all = append(all, m)
	}
	return all, nil
}

// Names lists the names of some columns.
func Names(columns []Column) []string {
	names := make([]string, len(columns))
	for i := range columns {
		names[i] = columns[i].Name
	}
	return names
}

func (m mapping) fits(cell int, heading string) bool {
	if place, ok := strings.CutPrefix(m.heading, "#"); ok && isDigits(place) {
		return place == strconv.Itoa(cell+1)
	}
	normal := normalHeading(m.heading)
	return m.heading == trim(heading) || normal != "" && normal == normalHeading(heading)
}

// givenClaims returns the claims of a cell that the map names.
func (t *Table) givenClaims(given HeadingMap, cell int) (claims []claim, mapped bool) {
	for i, m := range given {
		if !m.fits(cell, t.header.Cells[cell]) {
			continue
		}
		t.mapped[i] = true
		for part, name := range m.columns {
			column := &t.columns[slices.IndexFunc(t.columns, func(c Column) bool { return c.Name == name })]
			claims = append(claims, claim{sense{column, givenRank}, place{cell, part, len(m.columns)}})
		}
		return claims, true
	}
	return nil, false
}

// Unused returns the headings of the map that none of some tables has.
func (h HeadingMap) Unused(tables []*Table) (headings []string) {
	for i, m := range h {
		if !slices.ContainsFunc(tables, func(t *Table) bool { return t.mapped != nil && t.mapped[i] }) {
			headings = append(headings, m.heading)
		}
	}
	return headings
}
