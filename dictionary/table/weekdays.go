package table

import (
	"errors"
	"regexp"
	"strings"
	"time"

	"railpool/dictionary"
)

const (
	weekend  = dictionary.Weekdays(1<<time.Saturday | 1<<time.Sunday)
	workdays = dictionary.Daily &^ weekend
)

var (
	errWeekdays = errors.New("is not days of the week such as mon-fri, sat sun, 135 or 1111100")

	weekdaySets = map[string]dictionary.Weekdays{
		"daily": dictionary.Daily, "every day": dictionary.Daily, "everyday": dictionary.Daily, "all": dictionary.Daily,
		"每日": dictionary.Daily, "每天": dictionary.Daily, "每日开行": dictionary.Daily, "每天开行": dictionary.Daily,
		"weekdays": workdays, "weekday": workdays, "工作日": workdays,
		"weekends": weekend, "weekend": weekend, "周末": weekend,
		"none": 0, "never": 0,
	}
	weekdayFillers = strings.NewReplacer("星期", " ", "周", " ", "每", " ", "逢", " ", "开行", " ", " and ", " ",
		",", " ", ";", " ", "、", " ", "/", " ", "|", " ", "+", " ", "&", " ", ".", " ",
		" to ", "-", "至", "-", "到", "-", "~", "-", "–", "-", "—", "-")
	weekdayWord = regexp.MustCompile(`[a-z]+|\S`)
)

// ParseWeekdays reads days of the week from a Value. Numbers and masks start on Monday.
func ParseWeekdays(text string) (dictionary.Weekdays, error) {
	if set, ok := weekdaySets[text]; ok {
		return set, nil
	}
	var set dictionary.Weekdays
	if len(text) == 7 && strings.Trim(text, "01") == "" {
		for i := range 7 {
			set |= dictionary.Weekdays(text[i]-'0') << ((i + 1) % 7)
		}
		return set, nil
	}
	words := weekdayWord.FindAllString(weekdayFillers.Replace(text), -1)
	for len(words) > 0 {
		first, ok := weekday(words[0])
		last, used := first, 1
		if ok && len(words) > 2 && words[1] == "-" {
			last, ok = weekday(words[2])
			used = 3
		}
		// A repeated digit is most likely a mask such as 0011100, whose leading zeros a spreadsheet has dropped.
		if !ok || set.Has(first) {
			return 0, errWeekdays
		}
		for day := first; day != last; day = (day + 1) % 7 {
			set |= 1 << day
		}
		set, words = set|1<<last, words[used:]
	}
	if set == 0 {
		return 0, errWeekdays
	}
	return set, nil
}

func weekday(word string) (time.Weekday, bool) {
	for day, short := range [...]string{"7日天", "1一", "2二", "3三", "4四", "5五", "6六"} {
		name := strings.ToLower(time.Weekday(day).String()) + "s"
		if strings.Contains(short, word) || len(word) >= 2 && strings.HasPrefix(name, word) {
			return time.Weekday(day), true
		}
	}
	return 0, false
}
