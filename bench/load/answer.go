package load

import (
	"bytes"
	"net/http"
	"strconv"
)

// answer is a reply. Its checks scan compact JSON instead of decoding it.
type answer struct {
	status int
	body   []byte
}

// is reports whether the answer has a status and is an object that was not cut short.
func (a answer) is(status int) bool {
	body := bytes.TrimSpace(a.body)
	return a.status == status && len(body) > 1 && body[0] == '{' && body[len(body)-1] == '}'
}

func (a answer) has(text string) bool { return bytes.Contains(a.body, []byte(text)) }

func (a answer) times(text string) int { return bytes.Count(a.body, []byte(text)) }

// after returns what follows the first marker.
func (a answer) after(marker string) answer {
	_, a.body, _ = bytes.Cut(a.body, []byte(marker))
	return a
}

// text returns the rest of the string that the first marker opens.
func (a answer) text(marker string) []byte {
	text, _, _ := bytes.Cut(a.after(marker).body, []byte(`"`))
	return text
}

const seatField = `"seat":"`

func (a answer) holds(tickets int) bool {
	return a.is(http.StatusCreated) && a.has(`"status":"unpaid"`) && a.times(seatField) == tickets && !a.has(seatField+`"`)
}

func (a answer) soldOut() bool { return a.is(http.StatusConflict) && a.has(`"code":"sold_out"`) }

// lists reports whether a search shows places on at least so many trains.
func (a answer) lists(trains int) bool {
	return a.is(http.StatusOK) && a.has(`"trains":[`) && a.times(`"classes":[{`) >= trains
}

func (a answer) paid() bool { return a.is(http.StatusCreated) && a.has(`"status":"paid"`) }

func (a answer) cancelled() bool { return a.is(http.StatusOK) && a.has(`"status":"cancelled"`) }

func (a answer) refunded() bool { return a.is(http.StatusOK) && a.has(`"refunded":`) }

func (a answer) findsTicket() bool { return a.is(http.StatusOK) && a.times(seatField) == 1 }

func (a answer) admits(order string) bool {
	return a.is(http.StatusCreated) && a.has(`"boarding":"boarded"`) && string(a.text(`"order":"`)) == order
}

func (a answer) alreadyBoarded() bool {
	return a.is(http.StatusConflict) && a.has(`"code":"already_boarded"`)
}

// sum adds up the whole numbers in all fields of a name.
func (a answer) sum(name string) int {
	sum, field := 0, `"`+name+`":`
	for a = a.after(field); len(a.body) > 0; a = a.after(field) {
		n, _ := strconv.Atoi(string(a.body[:max(0, bytes.IndexAny(a.body, ",}"))]))
		sum += n
	}
	return sum
}
