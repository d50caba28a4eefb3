package paymenttest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"railpool/internal/outside/payment"
	"railpool/internal/rail/money"
)

type stripeAnswer struct {
	status         int
	body           object
	lost, replayed bool
}

type savedAnswer struct {
	request string
	answer  stripeAnswer
}

func stripeOK(body object) stripeAnswer { return stripeAnswer{status: http.StatusOK, body: body} }

func stripeFailure(status int, code, message string) stripeAnswer {
	return stripeAnswer{status: status, body: object{"error": object{"type": "invalid_request_error", "code": code, "message": message}}}
}

func number(form url.Values, name string) int64 {
	n, _ := strconv.ParseInt(form.Get(name), 10, 64)
	return n
}

func (s *fakeStripe) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var answer stripeAnswer
	switch key := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "); {
	case key != stripeKey:
		answer = stripeFailure(http.StatusUnauthorized, "", "Invalid API Key provided: "+key)
	case r.ParseForm() != nil:
		answer = stripeFailure(http.StatusBadRequest, "", "Invalid request body")
	default:
		answer = s.answerOnce(r)
	}
	if answer.lost {
		w.WriteHeader(http.StatusGatewayTimeout)
		return
	}
	if answer.replayed {
		w.Header().Set("Idempotent-Replayed", "true")
	}
	w.WriteHeader(answer.status)
	_ = json.NewEncoder(w).Encode(answer.body)
}

// answerOnce replays the first answer to an idempotency key, whatever it was.
func (s *fakeStripe) answerOnce(r *http.Request) stripeAnswer {
	s.mu.Lock()
	defer s.mu.Unlock()
	key, request := r.Header.Get("Idempotency-Key"), r.URL.Path+"?"+r.Form.Encode()
	if saved, ok := s.replies[key]; ok {
		if saved.request != request {
			return stripeAnswer{status: http.StatusBadRequest, body: object{"error": object{"type": "idempotency_error"}}}
		}
		return saved.answer
	}
	route := r.Method + " " + r.URL.Path
	answer, crashed := s.crash(route, r.Form)
	if !crashed {
		answer = s.answer(route, r.Form)
	}
	if key != "" {
		s.replies[key] = savedAnswer{request, stripeAnswer{status: answer.status, body: answer.body, replayed: true}}
	}
	return answer
}

func (s *fakeStripe) answer(route string, form url.Values) stripeAnswer {
	paid := s.trade(s.sessions[sessionPrefix+strings.TrimPrefix(form.Get("payment_intent"), "pi_")])
	switch route {
	case "POST /v1/checkout/sessions":
		return s.createSession(form)
	case "GET /v1/checkout/sessions":
		if paid == nil {
			return page(nil, form)
		}
		return page([]object{s.session(paid)}, form)
	case "GET /v1/payment_intents/search":
		id, _ := strings.CutPrefix(form.Get("query"), `metadata["railpool_payment"]:`)
		if t := s.trade(strings.Trim(id, `"`)); t != nil && t.state == payment.Paid {
			return page([]object{intent(t)}, form)
		}
		return page(nil, form)
	case "POST /v1/refunds":
		return s.createRefund(paid, form)
	case "GET /v1/refunds", "GET /v1/charges":
		trades := []*trade{paid}
		if !form.Has("payment_intent") {
			trades = slices.Collect(maps.Values(s.trades))
		}
		return page(movements(trades, route == "GET /v1/refunds", form), form)
	case "GET /v1/disputes":
		return page(disputeObjects(paid), form)
	case "GET /v1/balance_transactions":
		return page(s.reversals(form), form)
	}
	if number, ok := strings.CutPrefix(route, "GET /v1/payment_intents/pi_"); ok && s.sessions[sessionPrefix+number] != "" {
		return stripeOK(intent(s.trade(s.sessions[sessionPrefix+number])))
	}

	_, rest, _ := strings.Cut(route, " /v1/checkout/sessions/")
	reference, expire := strings.CutSuffix(rest, "/expire")
	t := s.trade(s.sessions[reference])
	switch {
	case t == nil:
		return stripeFailure(http.StatusNotFound, "resource_missing", "No such object")
	case expire && (t.state != payment.Pending || t.delayed):
		return stripeFailure(http.StatusBadRequest, "", "Only an open session can be expired")
	case expire:
		t.state = payment.Closed
	}
	return stripeOK(s.session(t))
}

func (s *fakeStripe) createSession(form url.Values) stripeAnswer {
	t := &trade{
		id: form.Get("metadata[railpool_payment]"), reference: fmt.Sprint(sessionPrefix, len(s.sessions)), state: payment.Pending,
		amount:   money.Amount(number(form, "line_items[0][price_data][unit_amount]") * number(form, "line_items[0][quantity]")),
		currency: form.Get("line_items[0][price_data][currency]"),
		expires:  time.Unix(cmp.Or(number(form, "expires_at"), time.Now().Add(24*time.Hour).Unix()), 0),
	}
	if life := time.Until(t.expires); life < 30*time.Minute || life > 24*time.Hour {
		return stripeFailure(http.StatusBadRequest, "", "expires_at must be from 30 minutes to 24 hours away")
	}
	if t.amount <= 0 || t.id == "" || form.Get("payment_intent_data[metadata][railpool_payment]") != t.id || form.Get("mode") != "payment" ||
		form.Get("success_url") == "" || form.Get("line_items[0][price_data][product_data][name]") == "" {
		return stripeFailure(http.StatusBadRequest, "parameter_missing", "A parameter is missing")
	}
	for name, values := range form {
		offered := strings.HasPrefix(name, "payment_method_types[") && values[0] == "wechat_pay"
		if offered && form.Get("payment_method_options[wechat_pay][client]") != "web" {
			return stripeFailure(http.StatusBadRequest, "parameter_missing", "WeChat Pay needs its client to be web")
		}
	}
	if !countable(t.amount, t.currency) {
		return stripeFailure(http.StatusBadRequest, "parameter_invalid_integer", "The currency has no such fraction")
	}
	// Stripe would open a second session here, and the passenger could pay both.
	if s.trades[t.id] != nil {
		return stripeFailure(http.StatusBadRequest, "", "The fake takes one session for each payment")
	}
	s.trades[t.id], s.sessions[t.reference] = t, t.id
	return stripeOK(s.session(t))
}

// countable knows the currencies whose last digits must be zeros.
func countable(amount money.Amount, currency string) bool {
	steps := map[string]money.Amount{"isk": 100, "ugx": 100, "bhd": 10, "jod": 10, "kwd": 10, "omr": 10, "tnd": 10}
	return amount%cmp.Or(steps[currency], 1) == 0
}

func (s *fakeStripe) createRefund(t *trade, form url.Values) stripeAnswer {
	if t == nil || t.state != payment.Paid {
		return stripeFailure(http.StatusBadRequest, "resource_missing", "No such payment_intent")
	}
	if t.disputed() >= t.amount || slices.ContainsFunc(t.disputes, func(d dispute) bool { return d.status == disputeOpen }) {
		return stripeFailure(http.StatusBadRequest, "charge_disputed", "The charge has been charged back")
	}
	amount := money.Amount(number(form, "amount"))
	if !countable(amount, t.currency) {
		return stripeFailure(http.StatusBadRequest, "parameter_invalid_integer", "The currency has no such fraction")
	}
	made, lost := s.refund(t, form.Get("metadata[railpool_refund]"), amount)
	if !made {
		return stripeFailure(http.StatusBadRequest, "amount_too_large", "The amount is more than is left to refund")
	}
	return stripeAnswer{status: http.StatusOK, body: refundObject(t, len(t.refunds)-1), lost: lost}
}

func intent(t *trade) object {
	return object{"id": stripeID("pi_", t), "object": "payment_intent", "metadata": object{"railpool_payment": t.id}}
}

var refundStatus = map[Fate]string{Delivered: "succeeded", Unsettled: "pending", Bounced: "failed"}

func refundObject(t *trade, i int) object {
	r := t.refunds[i]
	return object{
		"id": fmt.Sprint(stripeID("re_", t), "_", i), "object": "refund", "status": refundStatus[r.fate], "amount": r.amount,
		"currency": t.currency, "created": r.at.Unix(), "metadata": object{"railpool_refund": r.id}, "payment_intent": stripeID("pi_", t),
	}
}

// movements lists the trades' charges or refunds within the form's range of times.
func movements(trades []*trade, refunds bool, form url.Values) []object {
	var found []object
	add := func(t *trade, at time.Time, o object) {
		if form.Get("expand[0]") == "data.payment_intent" {
			o["payment_intent"] = intent(t)
		}
		if within(form, at) {
			found = append(found, o)
		}
	}
	for _, t := range trades {
		switch {
		case t == nil || t.state != payment.Paid:
		case refunds:
			for i, r := range t.refunds {
				add(t, r.at, refundObject(t, i))
			}
		default:
			add(t, t.paid, object{
				"id": stripeID("ch_", t), "object": "charge", "status": "succeeded", "amount_captured": t.amount,
				"currency": t.currency, "created": t.paid.Unix(), "payment_intent": stripeID("pi_", t),
			})
		}
	}
	return found
}

func within(form url.Values, at time.Time) bool {
	until := number(form, "created[lt]")
	return at.Unix() >= number(form, "created[gte]") && (until == 0 || at.Unix() < until)
}

// page returns the part of a list that the form asks for.
func page(all []object, form url.Values) stripeAnswer {
	id := func(o object) string { return o["id"].(string) }
	after := form.Get("starting_after")
	all = slices.DeleteFunc(all, func(o object) bool { return id(o) <= after })
	slices.SortFunc(all, func(a, b object) int { return strings.Compare(id(a), id(b)) })
	size := min(len(all), int(cmp.Or(number(form, "limit"), 10)))
	return stripeOK(object{"object": "list", "data": all[:size], "has_more": size < len(all)})
}
