package notice

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	"unicode"
)

// Message is a notice in words.
type Message struct {
	Notice
	Subject string `json:"subject"`
	Text    string `json:"text"`
}

// render words a notice in its own language, or else in fallback.
func render(n Notice, fallback string) (Message, error) {
	if _, ok := languages[n.Language]; !ok {
		n.Language = fallback
	}
	lang := languages[n.Language]
	words, ok := lang.events[n.Event]
	if !ok {
		return Message{}, fmt.Errorf("no wording for the event %q", n.Event)
	}

	if text, ok := lang.unpriced[n.Event]; ok && n.Currency == "" {
		words.text = text
	}

	words.text = cmp.Or(lang.ended[n.Event][n.Reason], words.text)
	var tickets []string
	var train string
	for _, t := range n.Tickets {
		train = cmp.Or(train, t.WasTrain, t.Train)
		tickets = append(tickets, lang.lines(t)...)
	}
	fill := strings.NewReplacer(
		"{order}", n.Order,
		"{place}", n.Place,
		"{train}", train,
		"{username}", n.Username,
		"{at_window}", n.AtWindow.Format(n.Currency)+" "+n.Currency,
		"{amount}", n.Amount.Format(n.Currency)+" "+n.Currency,
		"{expires}", n.Expires.In(time.FixedZone("", n.Offset)).Format("2006-01-02 15:04 (UTC-07:00)"),
	).Replace

	subject := oneLine(fill(words.subject))
	text := subject + "\n\n" + oneLine(fill(words.text)) + "\n"
	if n.Event == Replanned && n.Amount > 0 {
		text += fill(lang.returned) + "\n"
	}
	if n.Contested {
		text += lang.contested + "\n"
	}
	if n.AtWindow > 0 {
		text += fill(lang.atWindow) + "\n"
	}
	if len(tickets) > 0 {
		text += "\n" + strings.Join(tickets, "\n") + "\n"
	}
	if n.Link != "" {
		text += "\n" + oneLine(n.Link) + "\n"
	}
	return Message{Notice: n, Subject: subject, Text: text}, nil
}

// lines gives a ticket, and below it any change that the railway has made to it.
func (lang language) lines(t Ticket) []string {
	place := func(class, seat string) string {
		return strings.TrimSpace(cmp.Or(lang.classes[class], class) + " " + seat)
	}
	lines := []string{fmt.Sprintf(lang.ticket, t.Name, t.Train, t.From, t.To, shortTime(t.Departs), place(t.Class, t.Seat))}
	fill := strings.NewReplacer("{train}", t.WasTrain, "{to}", t.WasTo, "{until}", shortTime(t.RightUntil))
	if words, ok := lang.changes[t.Change]; ok {
		lines = append(lines, fill.Replace(words))
	}
	if t.WasSeat != "" {
		lines = append(lines, fmt.Sprintf(lang.reseated, place(t.WasClass, t.WasSeat)))
	}
	if t.WasDeparts != "" {
		lines = append(lines, fmt.Sprintf(lang.moved, shortTime(t.Departs), shortTime(t.WasDeparts), shortTime(t.Arrives), shortTime(t.WasArrives)))
	}
	if t.Right != "" {
		lines = append(lines, fill.Replace(cmp.Or(lang.rights[t.Right], lang.rights[""])))
	} else if t.Change == "connection" {
		lines = append(lines, lang.mended)
	}
	for i := range lines {
		lines[i] = oneLine(lines[i])
	}
	return lines
}

func shortTime(text string) string {
	if at, err := time.Parse(time.RFC3339, text); err == nil {
		return at.Format("2006-01-02 15:04")
	}
	return text
}

// oneLine keeps a passenger's words from starting a line, or reordering one, as if they were ours.
func oneLine(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Bidi_Control)
	}), " ")
}
