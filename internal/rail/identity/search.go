package identity

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// dialled returns a phone number's digits, without the zeros that begin a call.
func dialled(phone string) string {
	return strings.TrimLeft(strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, fold(phone)), "0")
}

// PhoneTail returns the last eight digits of a phone number, which are the same with or without its country code.
func PhoneTail(phone string) string {
	digits := dialled(phone)
	return digits[max(0, len(digits)-8):]
}

// SamePhone reports whether two numbers differ only in their punctuation and their country code.
func SamePhone(a, b string) bool {
	return PhoneTail(a) == PhoneTail(b) && (strings.HasSuffix(dialled(a), dialled(b)) || strings.HasSuffix(dialled(b), dialled(a)))
}

// FoldName returns the form in which spellings of a name that differ only in spaces, case or width are equal.
func FoldName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(name))
}
