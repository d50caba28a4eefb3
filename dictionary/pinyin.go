package dictionary

import (
	"strings"
	"unicode"

	"github.com/mozillazg/go-pinyin"
	"golang.org/x/text/unicode/norm"
)

// placeReadings are characters whose reading in place names is not their commonest one.
var placeReadings = map[rune]string{
	'长': "chang", '重': "chong", '厦': "xia", '蚌': "beng", '都': "du", '什': "shi", '朝': "chao",
	'藏': "zang", '勒': "le", '地': "di", '佛': "fo", '莞': "guan", '番': "pan", '漯': "luo",
}

// plainPinyin reduces text to lower-case letters and digits, with no tone marks, and v for ü.
func plainPinyin(text string) string {
	text = norm.NFKD.String(strings.ReplaceAll(strings.ToLower(text), "ü", "v"))
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

func isHan(r rune) bool { return unicode.Is(unicode.Han, r) }

// romanise returns a name's pinyin and initials. A given pinyin stands, and
// decides between the readings of a character. A name with no Chinese
// characters has neither unless one is given.
func romanise(name, given string) (full, initials string) {
	given = plainPinyin(given)
	if !strings.ContainsFunc(name, isHan) {
		return given, ""
	}
	var readings [][]string
	for _, r := range plainPinyin(name) {
		readings = append(readings, readingsOf(r))
	}
	syllables := splitPinyin(given, readings)
	if syllables == nil {
		for _, choices := range readings {
			syllables = append(syllables, choices[0])
		}
	}
	for _, syllable := range syllables {
		initials += string([]rune(syllable)[:1])
	}
	if given == "" {
		given = strings.Join(syllables, "")
	}
	return given, initials
}

// readingsOf lists the ways to read a character, the likeliest first.
func readingsOf(r rune) []string {
	var readings []string
	if reading, ok := placeReadings[r]; ok {
		readings = append(readings, reading)
	}
	for _, reading := range pinyin.SinglePinyin(r, pinyin.Args{Style: pinyin.Normal, Heteronym: true}) {
		readings = append(readings, reading)
		if strings.Contains(reading, "v") {
			readings = append(readings, strings.ReplaceAll(reading, "v", "u"))
		}
	}
	if len(readings) == 0 {
		return []string{string(r)}
	}
	return readings
}

// splitPinyin cuts text into one reading for each character, or returns nil.
func splitPinyin(text string, readings [][]string) []string {
	// cuts holds, for each length of text consumed so far, one way to get there.
	cuts := map[int][]string{0: nil}
	for _, choices := range readings {
		next := map[int][]string{}
		for at := range len(text) {
			before, reached := cuts[at]
			for _, choice := range choices {
				if end := at + len(choice); reached && next[end] == nil && strings.HasPrefix(text[at:], choice) {
					next[end] = append(before[:len(before):len(before)], choice)
				}
			}
		}
		cuts = next
	}
	return cuts[len(text)]
}
