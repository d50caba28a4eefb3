package roster

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"railpool/dictionary/table"
	"railpool/internal/rail/identity"
	"railpool/internal/rail/rules"
)

var (
	bullet       = regexp.MustCompile(`^(?:\d{1,3}[.)\s]|[-*•])\s*(\D|\d+[\dXx]{6})`)
	gluedNumber  = regexp.MustCompile(`(\p{Han})([A-Za-z]{0,3}\d{5}|\d\.\d)`)
	spacedNumber = regexp.MustCompile(`\b(\d{6}) (\d{8}) (\d{3}[\dXx])\b`)
	dateWord     = regexp.MustCompile(`^\d{1,4}[-/.年](?:\d\d?|[A-Za-z]{3})[-/.月]\d{1,4}[日号]?$`)
	numberWord   = regexp.MustCompile(`^[A-Za-z]{0,3}\d[\dA-Za-z.+/-]{4,}$`)
	phoneWord    = regexp.MustCompile(`^[\d+()-]+$`)
	countryWord  = regexp.MustCompile(`^[A-Z]{2}$`)
	readable     = regexp.MustCompile(`[\pL\d]`)
	longNumber   = regexp.MustCompile(`\d{6}`)
)

// maxWords bounds the work on one line.
const maxWords = 50

// lines reads a list that has no header. Lines above its first passenger are a title.
func (r Reader) lines(grid table.Grid) (rows []Row) {
	for record, err := range grid.Records {
		words := wordsOf(record.Cells)
		row, understood := r.line(words, grid)
		switch row.Line = record.Line; {
		case err != nil:
			rows = append(rows, Row{Line: record.Line, Problem: err.Error()})
		case understood:
			rows = append(rows, r.check(row, grid))
		case slices.ContainsFunc(words, readable.MatchString) && (rows != nil || row.Passenger.Number != "" || slices.ContainsFunc(words, longNumber.MatchString)):
			rows = append(rows, Row{Line: record.Line, Problem: "give a name and then an ID number, or a header that names the columns"})
		}
		if len(rows) > maxRows {
			break
		}
	}
	return rows
}

// wordsOf splits a line at any separator, and leaves out its number in the list.
func wordsOf(cells []string) []string {
	separates := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;|:、\"\ufeff\u200b", r) }
	text := strings.Join(strings.FieldsFunc(width.Fold.String(strings.Join(cells, " ")), separates), " ")
	text = gluedNumber.ReplaceAllString(bullet.ReplaceAllString(text, "$1"), "$1 $2")
	return strings.Fields(spacedNumber.ReplaceAllString(text, "$1$2$3"))
}

// line tells a line's words apart by their shapes, and reports whether it has an ID number and no word is left over.
func (r Reader) line(words []string, grid table.Grid) (row Row, understood bool) {
	if len(words) > maxWords {
		return row, false
	}
	p := &row.Passenger
	p.Type, words = r.cutType(words)
	var name, phone []string
	understood, named := true, false
	for _, word := range words {
		_, unknownFare := r.fare(word)
		switch {
		case word == "男" || word == "女":
		case p.BirthDate == "" && dateWord.MatchString(word):
			p.BirthDate = word
		case p.Email == "" && strings.Contains(word, "@"):
			p.Email = strings.ToLower(word)
		case p.Number == "" && numberWord.MatchString(word):
			p.Number, named = word, name != nil
		case p.Number != "" && phoneWord.MatchString(word):
			phone = append(phone, word)
		case !named && !strings.ContainsFunc(word, unicode.IsDigit):
			name = append(name, word)
		case row.Fare == "" && unknownFare == nil:
			row.Fare = rules.FareType(word)
		case p.Country == "" && countryWord.MatchString(word):
			p.Country = word
		default:
			understood = false
		}
	}
	p.Name, p.Phone = table.Name(strings.Join(name, " ")), strings.Join(phone, " ")
	if _, err := grid.ParseBirthDate(p.Phone); err == nil && p.BirthDate == "" {
		p.BirthDate, p.Phone = p.Phone, ""
	}
	return row, understood && p.Number != ""
}

// cutType takes the longest run of words that names a type of document out of a line.
func (r Reader) cutType(words []string) (name string, rest []string) {
	const longest = 5
	for n := longest; n > 0; n-- {
		for at := range len(words) - n + 1 {
			phrase := strings.TrimSuffix(strings.TrimSuffix(strings.Join(words[at:at+n], " "), "码"), "号")
			if i := slices.IndexFunc(r.Documents, func(k identity.Kind) bool { return calls(phrase, k.Name, k.Label) }); i >= 0 {
				return r.Documents[i].Name, slices.Concat(words[:at], words[at+n:])
			}
		}
	}
	return "", words
}
