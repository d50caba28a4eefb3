package v1

import (
	"encoding/json"
	"strconv"
	"time"

	"railpool/remainpool"
)

// appendAvailability appends what encoding/json would write of an availabilityView, several times faster:
// this answer is nearly all that the railway's servers send.
func appendAvailability(b []byte, a *remainpool.Availability) []byte {
	b = appendText(b, `{"currency":`, a.Currency)
	b = append(b, `,"trains":[`...)
	for i := range a.Trains {
		b = appendOffer(comma(b, i), &a.Trains[i])
	}
	return append(b, "]}"...)
}

func appendOffer(b []byte, o *remainpool.Offer) []byte {
	b = appendText(b, `{"train":`, o.Train)
	b = appendText(b, `,"run":`, string(o.Run))
	if o.Mode != "" {
		b = appendText(b, `,"mode":`, string(o.Mode))
	}
	if o.Route != "" {
		b = appendText(b, `,"route":`, o.Route)
	}
	b = appendText(b, `,"from":`, o.From)
	b = appendText(b, `,"to":`, o.To)
	b = appendTime(b, `,"departs":"`, o.Departs)
	b = appendTime(b, `,"arrives":"`, o.Arrives)
	b = appendText(b, `,"status":`, string(o.Status))
	if !o.OpensAt.IsZero() {
		b = appendTime(b, `,"opens_at":"`, o.OpensAt)
	}
	if o.Currency != "" {
		b = appendText(b, `,"currency":`, o.Currency)
	}
	b = append(b, `,"classes":[`...)
	for i := range o.Classes {
		b = appendClass(comma(b, i), &o.Classes[i])
	}
	return append(b, "]}"...)
}

func appendClass(b []byte, c *remainpool.ClassOffer) []byte {
	if c.Split != nil || c.Longer != nil {
		return appendValue(b, viewClass(*c))
	}
	b = appendText(b, `{"class":`, c.Class)
	b = appendNumber(b, `,"price":`, c.Price)
	b = appendNumber(b, `,"remaining":`, c.Remaining)
	b = appendNumber(b, `,"held_back":`, c.HeldBack)
	if c.Wheelchair > 0 {
		b = appendNumber(b, `,"wheelchair":`, c.Wheelchair)
	}
	if c.Companion > 0 {
		b = appendNumber(b, `,"companion":`, c.Companion)
	}
	if len(c.Levels) > 0 {
		b = append(b, `,"levels":[`...)
		for i, level := range c.Levels {
			b = appendText(comma(b, i), `{"level":`, level.Level)
			b = appendNumber(b, `,"price":`, level.Price)
			b = append(appendNumber(b, `,"remaining":`, level.Remaining), '}')
		}
		b = append(b, ']')
	}
	return append(b, '}')
}

func comma(b []byte, index int) []byte {
	if index > 0 {
		return append(b, ',')
	}
	return b
}

func appendNumber[N ~int | ~int64](b []byte, name string, n N) []byte {
	return strconv.AppendInt(append(b, name...), int64(n), 10)
}

func appendTime(b []byte, name string, t time.Time) []byte {
	return append(t.AppendFormat(append(b, name...), time.RFC3339), '"')
}

func appendText(b []byte, name, text string) []byte {
	const hex = "0123456789abcdef"
	b = append(append(b, name...), '"')
	done := 0
	for i := range len(text) {
		if c := text[i]; c == '"' || c == '\\' {
			b, done = append(append(b, text[done:i]...), '\\', c), i+1
		} else if c < ' ' {
			b, done = append(append(b, text[done:i]...), '\\', 'u', '0', '0', hex[c>>4], hex[c&15]), i+1
		}
	}
	return append(append(b, text[done:]...), '"')
}

func appendValue(b []byte, value any) []byte {
	text, _ := json.Marshal(value) // text, numbers and dates always encode
	return append(b, text...)
}
