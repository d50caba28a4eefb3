package dictionary

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// layout is one row of a car.
type layout struct {
	text      string // as it is stored and exported
	positions []position
}

type position struct {
	letter, level string
	window, aisle bool
}

var levelNames = map[string]string{
	"lower": "lower", "下": "lower", "下铺": "lower",
	"middle": "middle", "中": "middle", "中铺": "middle",
	"upper": "upper", "上": "upper", "上铺": "upper",
}

// LevelName returns a berth level as a dictionary spells it: "lower" for "Lower" or "下铺".
func LevelName(text string) string {
	text = strings.ToLower(strings.TrimSpace(text))
	if name, ok := levelNames[text]; ok {
		return name
	}
	return text
}

// ClassName returns a class as a dictionary spells it: in lower case.
func ClassName(text string) string {
	text = strings.ToLower(strings.TrimSpace(text))
	if text == "无座" {
		return Standing
	}
	return text
}

func parseLayout(text string) (layout, error) {
	text = strings.Join(strings.Fields(text), "")
	var plan layout
	switch {
	case text == "":
		return layout{positions: []position{{}}}, nil
	case strings.Contains(text, "/") || levelNames[strings.ToLower(text)] != "":
		plan = berthLayout(text)
	default:
		plan = seatLayout(strings.ToUpper(text))
	}
	seen := map[string]bool{}
	for _, p := range plan.positions {
		if seen[p.letter] || p.letter < "A" || p.letter > "Z" {
			break
		}
		seen[p.letter] = true
	}
	if len(seen) == 0 || len(seen) < len(plan.positions) || checkName("layout", text) != nil {
		return layout{}, fmt.Errorf("layout %.40q is neither distinct seat letters (ABC-DF) "+
			"nor berth levels with distinct initials (lower/middle/upper)", text)
	}
	return plan, nil
}

func berthLayout(text string) layout {
	var plan layout
	levels := strings.Split(text, "/")
	for i := range levels {
		levels[i] = LevelName(levels[i])
		initial, _ := utf8.DecodeRuneInString(levels[i])
		plan.positions = append(plan.positions, position{letter: string(unicode.ToUpper(initial)), level: levels[i]})
	}
	plan.text = strings.Join(levels, "/")
	return plan
}

func seatLayout(text string) layout {
	plan := layout{text: text}
	for i, last := 0, len(text)-1; i <= last; i++ {
		if text[i] != '-' {
			plan.positions = append(plan.positions, position{
				letter: text[i : i+1],
				window: i == 0 || i == last,
				aisle:  i > 0 && text[i-1] == '-' || i < last && text[i+1] == '-',
			})
		}
	}
	return plan
}

// checkName refuses text that cannot name something in a document or on a ticket.
func checkName(what, name string) error {
	switch {
	case name == "":
		return fmt.Errorf("the %s is blank", what)
	case utf8.RuneCountInString(name) > MaxNameLength:
		return fmt.Errorf("%s %.20q… is longer than %d characters", what, name, MaxNameLength)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf("%s %q holds a control character", what, name)
	}
	return nil
}
