package dictionary

import (
	"fmt"
	"strconv"
	"strings"
)

// Offset writes seconds from a start date with the hours running on: 08:05, 25:39 or 80:35:30.
func Offset(seconds int32) string {
	text := fmt.Sprintf("%02d:%02d", seconds/3600, seconds/60%60)
	if seconds%60 != 0 {
		text += fmt.Sprintf(":%02d", seconds%60)
	}
	return text
}

// ParseOffset reads what Offset writes. The hours may have from one to three digits.
func ParseOffset(text string) (seconds int32, ok bool) {
	hours, rest, _ := strings.Cut(text, ":")
	minutes, secs, hasSeconds := strings.Cut(rest, ":")
	if !hasSeconds {
		secs = "00"
	}
	if len(hours) > 3 || len(minutes) != 2 || len(secs) != 2 {
		return 0, false
	}
	for i, part := range [...]string{hours, minutes, secs} {
		n, err := strconv.ParseUint(part, 10, 16)
		if err != nil || i > 0 && n > 59 {
			return 0, false
		}
		seconds = seconds*60 + int32(n)
	}
	return seconds, true
}

// Clock writes the time of day of an offset: 01:39 for 25:39.
func Clock(seconds int32) string { return Offset(seconds % secondsPerDay) }

// clockText is Clock with the day, if it is not the first: 00:47+1.
func clockText(seconds int32) string {
	if day := seconds / secondsPerDay; day > 0 {
		return fmt.Sprintf("%s+%d", Clock(seconds), day)
	}
	return Clock(seconds)
}
