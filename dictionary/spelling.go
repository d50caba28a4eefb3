package dictionary

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/mozillazg/go-unidecode"
	"golang.org/x/text/unicode/norm"
)

// typed reduces text to what a person would type to find it: lower-case letters and digits, with Latin letters
// in ASCII. Other scripts stay as they are, so that 宜春 never finds 伊春, which sounds the same.
func typed(text string) string {
	var key strings.Builder
	for _, r := range norm.NFKD.String(text) {
		if r > unicode.MaxASCII && unicode.Is(unicode.Latin, r) {
			key.WriteString(strings.ReplaceAll(unidecode.Unidecode(string(unicode.ToLower(r))), "@", "e")) // it writes ə as @
		} else if !strings.ContainsRune("ʻʼ", r) { // Unicode counts these apostrophes as letters
			key.WriteRune(r)
		}
	}
	return plainPinyin(key.String())
}

var (
	// stationWords may follow a station's name. One that ends another comes after it.
	stationWords = strings.Fields("火车站 高铁站 车站 車站 站 駅 railwaystation trainstation station huochezhan zhan")
	// translatedEndings are the words of a Chinese name that English signs translate: 深圳北 is Shenzhen North.
	translatedEndings = [...]struct{ chinese, pinyin, english string }{
		{"东", "dong", "east"}, {"東", "dong", "east"}, {"西", "xi", "west"}, {"南", "nan", "south"}, {"北", "bei", "north"},
		{"机场", "jichang", "airport"},
	}
	// digraphs are how these letters are written where a keyboard lacks them.
	digraphs = strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue", "å", "aa", "ø", "oe", "đ", "dj", "ə", "a")
)

// stemsOf returns a typed name without the word for a station, in each way that it ends in one.
func stemsOf(key string) (stems []string) {
	for _, word := range stationWords {
		if stem, ok := strings.CutSuffix(key, word); ok && stem != "" {
			stems = append(stems, stem)
		}
	}
	return stems
}

// spelling is the ways in which a station may be typed.
type spelling struct {
	station *Station
	forms   [closenesses][]string
	city    []string
	calls   int
}

// How close a form is to the station's own name. Of two stations with one form, the closer is meant.
const (
	ownName = iota
	otherName
	inPinyin
	derived
	abbreviated // good enough for a suggestion, but not for a ticket
	closenesses
)

func spellingOf(s *Station) spelling {
	sp := spelling{station: s}
	add := func(closeness int, forms ...string) {
		for _, form := range forms {
			if form != "" && !slices.ContainsFunc(sp.forms[:closeness+1], func(known []string) bool { return slices.Contains(known, form) }) {
				sp.forms[closeness] = append(sp.forms[closeness], form)
			}
		}
	}
	addName := func(closeness int, name string) {
		add(closeness, typed(name))
		add(derived, append(stemsOf(typed(name)), typed(digraphs.Replace(strings.ToLower(name))))...)
	}
	addName(ownName, s.Name)
	for _, other := range s.Names {
		addName(otherName, other.Name)
	}
	add(inPinyin, s.Pinyin, typed(s.latin()))
	name, pinyin := s.Name, s.Pinyin
	if stem, ok := strings.CutSuffix(name, "站"); ok {
		name, pinyin = stem, strings.TrimSuffix(pinyin, "zhan")
	}
	for _, u := range []string{"v", "u", "yu"} { // 吕 is lv on a keyboard, lu on a sign and lyu in a passport
		pinyin := strings.ReplaceAll(pinyin, "v", u)
		add(derived, pinyin)
		for _, ending := range translatedEndings {
			place, ends := strings.CutSuffix(name, ending.chinese)
			if stem, read := strings.CutSuffix(pinyin, ending.pinyin); ends && read && len([]rune(place)) > 1 { // 济南 is no Ji South
				add(derived, stem+ending.english)
			}
		}
	}
	add(abbreviated, typed(s.Code), s.Initials)
	if city := strings.TrimSuffix(s.City, "市"); city != "" {
		pinyin, _ := romanise(city, "")
		sp.city = []string{typed(city), typed(city + "市"), cmp.Or(pinyin, typed(city))}
	}
	return sp
}

// latin returns the name as English pages show it, or nothing if it is in Latin letters already.
func (s *Station) latin() string {
	foreign := func(r rune) bool { return unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Common) }
	if !strings.ContainsFunc(s.Name, foreign) {
		return ""
	}
	for _, other := range s.Names {
		if language, _, _ := strings.Cut(other.Language, "-"); language == "en" && !strings.ContainsFunc(other.Name, foreign) {
			return other.Name
		}
	}
	if s.Pinyin == "" {
		return strings.TrimSpace(unidecode.Unidecode(s.Name))
	}
	letters := []rune(s.Pinyin)
	return string(unicode.ToUpper(letters[0])) + string(letters[1:])
}

// LatinNames returns, for each station whose name is not in Latin letters, its English name,
// or else its capitalised pinyin, or else a transliteration. The caller must not change the map.
func (d *Dictionary) LatinNames() map[string]string { return d.spellings().latin }
