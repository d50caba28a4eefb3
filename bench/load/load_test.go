package load

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	v1 "railpool/api/v1"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"railpool/bench/timetable"
	"railpool/internal/rail/identity"
)

func held(seat string) answer {
	return answer{201, fmt.Appendf(nil, `{"id":"o","status":"unpaid","tickets":[{"id":"t","seat":%q}]}`, seat)}
}

func reply(status int, body string) answer { return answer{status, []byte(body)} }

var refusal = reply(409, `{"code":"sold_out"}`)

func TestChecksRejectBadAnswers(t *testing.T) {
	const train = `{"train":"G1","classes":[{"class":"second","remaining":3}]}`
	for name, c := range map[string]struct {
		check func(answer) bool
		good  answer
		bad   []answer
	}{
		"order": {func(a answer) bool { return a.holds(1) }, held("02-05A"), []answer{
			held(""), refusal, reply(201, `{"status":"unpaid","tickets":[]}`),
			reply(201, `{"status":"expired","tickets":[{"seat":"02-05A"}]}`),
		}},
		"sold out": {answer.soldOut, refusal, []answer{reply(409, `{"code":"journey_conflict"}`)}},
		"search": {func(a answer) bool { return a.lists(2) }, reply(200, `{"trains":[`+train+`,`+train+`]}`), []answer{
			reply(200, `{"trains":[]}`), reply(200, `{"trains":[`+train+`,{"train":"G2","classes":[]}]}`),
		}},
		"boarding": {func(a answer) bool { return a.admits("o") }, reply(201, `{"boarding":"boarded","order":"o"}`), []answer{
			reply(201, `{"order":"o"}`), reply(201, `{"boarding":"boarded","order":"other"}`),
		}},
		"second scan": {answer.alreadyBoarded, reply(409, `{"code":"already_boarded"}`), []answer{reply(409, `{"code":"no_ticket"}`)}},
		"cancelling":  {answer.cancelled, reply(200, `{"status":"cancelled"}`), []answer{reply(200, `{"status":"unpaid"}`)}},
		"payment":     {answer.paid, reply(201, `{"status":"paid"}`), []answer{reply(201, `{"status":"unpaid"}`)}},
		"refund":      {answer.refunded, reply(200, `{"fee":0,"refunded":5}`), []answer{reply(200, `{}`)}},
		"look-up":     {answer.findsTicket, reply(200, `{"tickets":[{"seat":"02-05A"}]}`), []answer{reply(200, `{"tickets":[]}`)}},
	} {
		assert.True(t, c.check(c.good), name)
		cutShort := answer{c.good.status, c.good.body[:len(c.good.body)-1]}
		for _, bad := range append(c.bad, answer{}, answer{500, c.good.body}, cutShort) {
			assert.False(t, c.check(bad), "%s: %d %s", name, bad.status, bad.body)
		}
	}
	assert.Equal(t, 6, reply(200, train+train).sum("remaining"))
}

func TestRushCatchesWrongSalesAndRefusals(t *testing.T) {
	r := &Rush{stock: &stock{places: 2}, taken: map[string]uint64{}, refused: map[uint64]int{}}
	r.note(held("A"), 0b011)
	r.note(held("B"), 0b110)
	r.note(refusal, 0b010)
	assert.Equal(t, Verdict{Sold: 2}, r.Verdict())

	r.note(refusal, 0b100)
	r.note(held("B"), 0b010)
	assert.Equal(t, Verdict{Sold: 3, SoldTwice: 1, Wronged: 1}, r.Verdict())
}

func TestOrdersAreNewAndOnlyGoodAnswersCount(t *testing.T) {
	documents, err := identity.Compile(nil)
	require.NoError(t, err)
	var mu sync.Mutex
	people, keys := map[string]bool{}, map[string]bool{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var order struct {
			Tickets []struct{ Passenger v1.Passenger }
		}
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&order))
		passenger, err := documents.Normalize(identity.Document(order.Tickets[0].Passenger.Identity))
		assert.NoError(t, err)
		mu.Lock()
		defer mu.Unlock()
		people[passenger.Number], keys[r.Header.Get("Idempotency-Key")] = true, true
		a := held("02-05A")
		if len(keys)%4 == 0 {
			a = refusal
		}
		w.WriteHeader(a.status)
		_, _ = w.Write(a.body)
	}))
	defer server.Close()

	line := &stock{train: `"G1"`, class: `"second"`, stations: []string{`"A"`, `"B"`}}
	wish := Wish{stock: line, ride: timetable.Ride{To: 1}, date: "2027-03-20", party: 1}
	target := &Target{Address: server.Listener.Addr().String()}
	result, err := target.Run(t.Context(), Plan{Connections: 4, Count: 200, Step: func(c *Client, _ int) { c.Order(wish) }})
	require.NoError(t, err)
	assert.Equal(t, 150, result.Good(All))
	assert.Equal(t, 50, result.Bad)
	assert.Contains(t, result.FirstBad, "sold_out")
	assert.Len(t, people, 200)
	assert.Len(t, keys, 200)
}
