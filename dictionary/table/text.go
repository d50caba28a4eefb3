package table

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"railpool/dictionary"
)

func isPadding(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' }

func trim(cell string) string { return strings.TrimFunc(cell, isPadding) }

// isFiller reports whether a cell is empty or holds only the dashes that stand for nothing.
func isFiller(cell string) bool { return strings.Trim(cell, "-—–－―…") == "" }

// Guard returns text as a cell that a spreadsheet shows and does not evaluate,
// and that Row.Text reads back unchanged.
func Guard(text string) string {
	if needsGuard(text) {
		return "'" + text
	}
	return text
}

func needsGuard(text string) bool {
	return text != "" && (strings.IndexAny(text, "=+-@'\t\r＝＋－＠") == 0 || isFiller(text) || isRemark(text) || isTotal(text))
}

// unguard undoes Guard, and the other ways of keeping a number as text: '007 and ="007".
func unguard(cell string) string {
	if rest, ok := strings.CutPrefix(cell, "'"); ok && (needsGuard(rest) || isDigits(rest)) {
		return rest
	}
	if rest, ok := strings.CutPrefix(cell, `="`); ok && strings.HasSuffix(rest, `"`) {
		return rest[:len(rest)-1]
	}
	return cell
}

func cellText(cell string) string {
	if isFiller(cell) {
		return ""
	}
	return Name(unguard(cell))
}

// Name tidies a name: full-width letters and digits become plain, runs of
// spaces become one, and the spaces that pad out 北 京 go.
func Name(text string) string {
	if !strings.ContainsFunc(text, needsTidying) {
		return text
	}
	var name strings.Builder
	var last rune
	spaced := false
	for _, r := range norm.NFC.String(text) {
		if isPadding(r) && r != '\n' {
			spaced = last != 0
			continue
		}
		if plain := width.LookupRune(r).Folded(); plain != 0 && plain < utf8.RuneSelf &&
			(unicode.IsLetter(plain) || unicode.IsDigit(plain) || plain == '/' || plain == '-') {
			r = plain
		}
		if spaced && (!unicode.Is(unicode.Han, last) || !unicode.Is(unicode.Han, r)) {
			name.WriteByte(' ')
		}
		name.WriteRune(r)
		last, spaced = r, false
	}
	return name.String()
}

// Label makes a name that is only shown into one line of limited length, so that it is never a reason to refuse a file.
func Label(name string) string {
	if name == "" {
		return ""
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return r == ' ' || unicode.IsControl(r) })
	return strings.TrimSpace(fmt.Sprintf("%.*s", dictionary.MaxNameLength, strings.Join(words, " ")))
}

// needsTidying is false for printable ASCII and for the common Chinese characters.
func needsTidying(r rune) bool { return r <= ' ' || r > '~' && (r < 0x4E00 || r > 0x9FFF) }

func cellValue(cell string) string {
	if isFiller(cell) {
		return ""
	}
	text := strings.ToLower(trim(norm.NFKC.String(unguard(cell))))
	switch text {
	case "/", "n/a", "na", "null", "nan", "--:--", "--:--:--":
		return ""
	}
	return text
}

func parseBool(text string) (bool, error) {
	switch text {
	case "yes", "y", "true", "t", "1", "1.0", "是", "开行", "√", "✓":
		return true, nil
	case "no", "n", "false", "f", "0", "0.0", "否", "停运", "×":
		return false, nil
	}
	return false, errors.New("is neither yes nor no")
}
