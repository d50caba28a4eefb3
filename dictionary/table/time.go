package table

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"

	"railpool/dictionary"
)

const (
	secondsPerHour = 60 * 60
	secondsPerDay  = 24 * secondsPerHour
)

var (
	errTime = errors.New("is not a time such as 08:05")

	// The date in front is the day zero that spreadsheets give to a bare time.
	spokenTime = regexp.MustCompile(`^(?:1899[-/]12[-/]3[01][ t])?(次日)? ?(上午|下午)? ?` +
		`(\d{1,3}) ?[:时点h] ?(\d\d)(?:[:分](\d\d)(?:\.0+)?秒?|分)? ?(?:([ap])\.?m\.?)? ?(?:\(?\+(\d)[天d]?\)?)?$`)
)

// parseTime reads a time as seconds. In a workbook it may be a number of days.
func parseTime(text string, workbook bool) (int32, error) {
	if seconds, ok := dictionary.ParseOffset(text); ok {
		return seconds, nil
	}
	if isDigits(text) && (len(text) == 3 || len(text) == 4) {
		if seconds, ok := dictionary.ParseOffset(text[:len(text)-2] + ":" + text[len(text)-2:]); ok && seconds <= secondsPerDay {
			return seconds, nil
		}
		return 0, errTime
	}
	switch text {
	case "始发", "始发站", "起点", "起点站", "终到", "终到站", "终点", "终点站":
		return dictionary.Unset, nil
	}
	if days, err := strconv.ParseFloat(text, 64); err == nil {
		// In text, 0.30 is as likely to mean half past midnight as 07:12.
		if _, fraction, _ := strings.Cut(text, "."); workbook || len(fraction) > 2 {
			return timeOfSerial(days)
		}
	}
	return parseSpokenTime(text)
}

// timeOfSerial reads a spreadsheet's time: a duration of up to four days, or a
// moment on some date. What lies between is more likely 8.05 typed for 8:05.
func timeOfSerial(days float64) (int32, error) {
	if days >= minSerial && days <= maxSerial {
		_, days = math.Modf(days)
	}
	if !(days >= 0 && days < 4) {
		return 0, errTime
	}
	return int32(math.Round(days * secondsPerDay)), nil
}

func parseSpokenTime(text string) (int32, error) {
	m := spokenTime.FindStringSubmatch(text)
	if m == nil {
		return 0, errTime
	}
	nextDay, half, clock, laterDays := m[1] != "", m[2]+m[6], m[3]+":"+m[4], m[7]
	if m[5] != "" {
		clock += ":" + m[5]
	}
	seconds, ok := dictionary.ParseOffset(clock)
	afternoon := half == "p" || half == "下午"
	if !ok || half != "" && seconds >= 13*secondsPerHour && (!afternoon || seconds >= secondsPerDay) {
		return 0, errTime
	}
	if half != "" {
		seconds %= 12 * secondsPerHour
	}
	if afternoon {
		seconds += 12 * secondsPerHour
	}
	if laterDays != "" {
		seconds += int32(laterDays[0]-'0') * secondsPerDay
	} else if nextDay {
		seconds += secondsPerDay
	}
	return seconds, nil
}
