package sheet

import (
	"strings"

	"railpool/dictionary"
	"railpool/dictionary/table"
	"railpool/internal/rail/money"
)

// fareKinds are the columns that may hold the fare from a train's first stop.
var fareKinds = [...]struct{ class, level, column, aliases string }{
	{dictionary.AnyClass, "", "fare", "price 票价 价格 | fares ticket_price full_fare adult_fare 全价 全票"},
	{"business", "", "business", "business_class 商务座 | 商务"},
	{"first", "", "first_class", "一等座 | 1st_class 一等"},
	{"second", "", "second_class", "二等座 | 2nd_class standard_class 二等"},
	{"hard_seat", "", "hard_seat", "硬座"},
	{"soft_seat", "", "soft_seat", "软座"},
	{"hard_sleeper", "", "hard_sleeper", "硬卧"},
	{"soft_sleeper", "", "soft_sleeper", "软卧"},
	{"hard_sleeper", "upper", "hard_sleeper_upper", "硬卧上 硬卧上铺"},
	{"hard_sleeper", "middle", "hard_sleeper_middle", "硬卧中 硬卧中铺"},
	{"hard_sleeper", "lower", "hard_sleeper_lower", "硬卧下 硬卧下铺"},
	{"soft_sleeper", "upper", "soft_sleeper_upper", "软卧上 软卧上铺"},
	{"soft_sleeper", "lower", "soft_sleeper_lower", "软卧下 软卧下铺"},
	{dictionary.Standing, "", "standing", "无座 | 站票"},
}

// rowFares is one row's fares, by kind. Zero is none.
type rowFares [len(fareKinds)]money.Amount

func fareColumns() []table.Column {
	var columns []table.Column
	for _, kind := range fareKinds {
		aliases := kind.aliases
		if kind.class != dictionary.AnyClass {
			aliases = withFareWords(kind.column+" "+aliases) + aliases
		}
		columns = append(columns, table.Column{Name: kind.column, Aliases: aliases, Shared: true})
	}
	return columns
}

// withFareWords returns headings such as 二等座票价 and "Fare (first class)" for each name of a class.
func withFareWords(names string) string {
	var headings strings.Builder
	for name := range strings.FieldsSeq(strings.ReplaceAll(names, "|", "")) {
		for _, word := range []string{"票价", "价格", "fare", "price"} {
			headings.WriteString(name + word + " " + word + name + " ")
		}
	}
	return headings.String()
}

func (u *run) readFares(row *table.Row) {
	var fares rowFares
	for i, kind := range fareKinds {
		fares[i] = row.Amount(kind.column)
	}
	if fares == (rowFares{}) {
		return
	}
	if u.fares == nil {
		u.fares = map[int]rowFares{}
	}
	u.fares[row.At.Line] = fares
}

// fareRules prices a ride as the difference between the fares of its two stops.
func (u *run) fareRules(draft *dictionary.Draft) []dictionary.FareRule {
	var rules []dictionary.FareRule
	for k := 0; u.fares != nil && k < len(fareKinds); k++ {
		kind := fareKinds[k]
		fromFirst := make([]money.Amount, len(u.Stops))
		var highest money.Amount
		for i, stop := range u.Stops {
			fare := u.fares[stop.At.Line][k]
			if fare != 0 && (i == 0 || fare < highest) {
				draft.Problems.Add(stop.At, "%s must be the fare from the train's first stop: blank there, and never falling", kind.column)
				return nil
			}
			fromFirst[i], highest = fare, max(highest, fare)
		}
		if highest == 0 {
			continue
		}
		draft.Note("the sheet gives fares from each train's first stop; other rides cost the difference")
		rules = append(rules, dictionary.FareRule{Class: kind.class, Level: kind.level, Price: func(a, b int) money.Amount {
			if a > 0 && fromFirst[a] == 0 || fromFirst[b] == 0 {
				return 0
			}
			return fromFirst[b] - fromFirst[a]
		}})
	}
	return rules
}
