package gtfs

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"railpool/dictionary/table"
)

const (
	maxTrainName = 40
	// Text that is longer than these is more than a number: a short name holds a title too, and an identifier is not meant to be read.
	maxShortName  = 20
	maxIdentifier = 12
)

var (
	wholeNumber  = regexp.MustCompile(`^(\p{Lu}{1,4} ?)?\d{1,6}\p{Lu}?$`)
	numberInText = regexp.MustCompile(`(?:^|[\s(/])((?:\p{Lu}\pL{0,3} |\pL{1,5})?\d{1,6}\pL?)(?:$|[\s),:/])`)
)

// nameTrips gives each trip a name for its train, the number that passengers know it by, and any title that it has beside that.
func (f *feed) nameTrips(trips []*trip) {
	// A headsign such as "T2" or "12" that many trips show on one day is a terminal or a line, and no train's number.
	const mostWithOneNumber = 2
	signs := map[[2]string]int{}
	for _, t := range trips {
		signs[[2]string{t.headsign, t.service}]++
	}
	for _, t := range trips {
		text := t.shortName
		if text == "" && wholeNumber.MatchString(t.headsign) && signs[[2]string{t.headsign, t.service}] <= mostWithOneNumber &&
			t.headsign != t.route.shortName && !strings.EqualFold(t.headsign, t.last().stop.root.name) {
			text = t.headsign
			f.noteOnce("trips with no trip_short_name take their number from trip_headsign")
		}
		if text == "" {
			f.nameUnnumbered(t)
			continue
		}
		t.name, t.number = pathSafe(text), text
		if match := numberInText.FindStringSubmatch(text); match != nil && utf8.RuneCountInString(text) > maxShortName {
			t.number, t.title = match[1], table.Label(text)
		}
		if utf8.RuneCountInString(t.name) > maxTrainName {
			name := []rune(pathSafe(t.number))
			t.name = string(name[:min(len(name), maxTrainName)])
		}
		t.number = cmp.Or(asNumber(t.number), t.name)
	}
}

func (f *feed) nameUnnumbered(t *trip) {
	t.name = identifierName(t.id)
	t.number = t.name
	if utf8.RuneCountInString(t.name) > maxIdentifier && t.route.name != "" {
		t.number = asNumber(cmp.Or(t.route.shortName, t.route.name))
		f.noteOnce("trips with no number and a long trip_id go by the name of their route")
	}
}

// asNumber keeps text as it is written, but for the slash, which would end a URL's segment. It leaves room for a departure time.
func asNumber(text string) string {
	const maxLength = 80
	number := []rune(strings.ReplaceAll(table.Label(text), "/", "-"))
	return strings.TrimSpace(string(number[:min(len(number), maxLength)]))
}

// pathSafe makes text fit to stand in a run's ID and in a URL's path.
func pathSafe(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			return r
		}
		return '_'
	}, table.Name(text))
}

// identifierName keeps the end of a long identifier, where identifiers tend to differ.
func identifierName(id string) string {
	name := []rune(pathSafe(id))
	return string(name[max(0, len(name)-maxTrainName):])
}
