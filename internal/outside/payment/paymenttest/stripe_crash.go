package paymenttest

import (
	"net/http"
	"net/url"
	"slices"
)

// Crash is what has become of a write that Stripe answers with a 500.
type Crash int

// The kinds of crash.
const (
	Undone  Crash = iota // nothing was made
	Done                 // it was made all the same
	Stalled              // it is made when Recover is called
)

// Crash has Stripe answer its next new sessions or refunds with a 500, one for each argument.
func (f *Fake) Crash(crashes ...Crash) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.provider.(*fakeStripe).crashes = crashes
}

// Recover carries out the stalled writes, as Stripe's engineers may after an incident.
func (f *Fake) Recover() {
	f.mu.Lock()
	defer f.mu.Unlock()
	s := f.provider.(*fakeStripe)
	for _, write := range s.stalled {
		write()
	}
	s.stalled = nil
}

// crash answers a request with a 500, if it is its turn. The caller holds mu.
func (s *fakeStripe) crash(route string, form url.Values) (_ stripeAnswer, crashed bool) {
	if !slices.Contains([]string{"POST /v1/checkout/sessions", "POST /v1/refunds"}, route) {
		return stripeAnswer{}, false
	}
	crash := Undone
	switch {
	case len(s.crashes) > 0:
		crash, s.crashes = s.crashes[0], s.crashes[1:]
	case !s.courier.happens(func(f Faults) float64 { return f.Crash }):
		return stripeAnswer{}, false
	case s.courier.happens(func(Faults) float64 { return 0.5 }):
		crash = Done
	}
	// Nobody learns the address of a session that is made this way, so only refunds are kept.
	if route == "POST /v1/refunds" && crash == Done {
		s.answer(route, form)
	} else if route == "POST /v1/refunds" && crash == Stalled {
		s.stalled = append(s.stalled, func() { s.answer(route, form) })
	}
	return stripeAnswer{status: http.StatusInternalServerError, body: object{"error": object{"type": "api_error"}}}, true
}

// OrphanLapses returns Stripe's callback about a session that a crash left behind for a charge.
func (f *Fake) OrphanLapses(id string) Callback {
	return f.provider.callback(trade{id: id, reference: sessionPrefix + "orphan"}, SaysClosed)
}
