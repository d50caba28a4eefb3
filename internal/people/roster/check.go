package roster

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"railpool/dictionary/table"
	"railpool/internal/kit/fault"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/rules"
)

var (
	// A spreadsheet keeps 15 digits of a number, and shows a long one with an exponent.
	exponent    = regexp.MustCompile(`(?i)^\d(?:[.,]\d+E\+?|E\+)\d+$`)
	zeroedTail  = regexp.MustCompile(`^\d{15}000$`)
	wholeNumber = regexp.MustCompile(`^(\d+)\.00?$`)
)

// check normalizes a row that holds its cells as they stand in a grid, and gives it the first of its problems.
func (r Reader) check(row Row, grid table.Grid) Row {
	var badPassenger, badDate, badFare error
	row.Fare, badFare = r.fare(string(row.Fare))
	row.Passenger.BirthDate, badDate = birthDate(row.Passenger.BirthDate, grid)
	row.Passenger, badPassenger = r.passenger(row.Passenger)
	if err := cmp.Or(badPassenger, badDate, badFare); err != nil {
		row.Problem = cmp.Or(row.Problem, err.Error())
	}
	return row
}

func birthDate(cell string, grid table.Grid) (string, error) {
	if cell == "" {
		return "", nil
	}
	date, err := grid.ParseBirthDate(cell)
	if err != nil {
		return "", fault.Field("birth_date", "%v", err)
	}
	return date.String(), nil
}

func (r Reader) passenger(p identity.Passenger) (_ identity.Passenger, err error) {
	rounded := fault.Field("id_number", "a spreadsheet has rounded it; format the column as text, and type it again")
	p.Number, p.Phone = wholeNumber.ReplaceAllString(p.Number, "$1"), wholeNumber.ReplaceAllString(p.Phone, "$1")
	if exponent.MatchString(p.Number) {
		return p, rounded
	} else if p.Type, err = r.documentType(p.Document); err != nil {
		return p, err
	}
	if kind := r.Documents.Find(p.Type); kind != nil && !kind.Country {
		p.Country = "" // however it is spelt
	}
	if _, err := r.Documents.Normalize(p.Document); err != nil && zeroedTail.MatchString(p.Number) {
		return p, rounded
	}
	return r.Documents.Passenger(p)
}

// calls reports whether a cell is a name, or all or the end of one of its labels, as 身份证 is of 居民身份证.
func calls(cell, name string, label rules.Label) bool {
	cell = identity.FoldName(cell)
	return cell == identity.FoldName(name) || cell == identity.FoldName(label.En) || utf8.RuneCountInString(cell) > 1 && strings.HasSuffix(label.Zh, cell)
}

func (r Reader) fare(cell string) (rules.FareType, error) {
	if cell == "" {
		return "", nil
	}
	for kind := range r.Fares.Kinds {
		if calls(strings.TrimSuffix(cell, "票"), string(kind.Name), kind.Label) && (kind.Name != rules.Lap || !strings.HasPrefix(cell, "儿童")) {
			return kind.Name, nil
		}
	}
	return "", fault.Field("fare", "is not one of the railway's fares")
}

// documentType returns the type that a row names or, if it names none, the one that its number must be.
func (r Reader) documentType(id identity.Document) (string, error) {
	var fitting []string
	for _, kind := range r.Documents {
		_, err := r.Documents.Normalize(identity.Document{Type: kind.Name, Number: id.Number})
		switch {
		case id.Type != "" && calls(id.Type, kind.Name, kind.Label):
			return kind.Name, nil
		case id.Type == "" && kind.Name == identity.Resident && (err == nil || len(id.Number) >= 17):
			return kind.Name, nil // a mistyped one must not pass for a passport
		case err == nil:
			fitting = append(fitting, kind.Name)
		}
	}
	switch {
	case id.Type != "":
		return id.Type, nil
	case len(fitting) == 1:
		return fitting[0], nil
	case len(fitting) == 0 || slices.Contains(fitting, r.Type):
		return cmp.Or(r.Type, r.Documents[0].Name), nil
	}
	return "", fault.Field("id_type", "the number could be any of %s; say which", strings.Join(fitting, ", "))
}
