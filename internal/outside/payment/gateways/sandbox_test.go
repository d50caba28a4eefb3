package gateways_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/internal/kit/fault"
	"railpool/internal/outside/payment"
	"railpool/internal/outside/payment/gateways"
	"railpool/internal/outside/payment/sandbox"
)

func TestSandboxPage(t *testing.T) {
	r := newRig(t, gateways.Sandbox)
	page := r.Gateway.(*sandbox.Gateway)
	o := r.open()
	require.Equal(t, "http://localhost/sandbox/pay/"+o.ID, o.URL)
	shown, state, err := page.Charge(t.Context(), o.ID)
	require.NoError(t, err)
	require.Equal(t, []any{payment.Pending, fare, o.Subject, o.ReturnURL}, []any{state, shown.Amount, shown.Subject, shown.ReturnURL})
	for range 2 {
		is(t, o.ID, payment.Paid)(page.Pay(t.Context(), o.ID))
	}

	lapsed := newCharge()
	lapsed.Expires = time.Now().Add(-time.Second)
	_, err = page.Start(t.Context(), lapsed)
	require.NoError(t, err)
	is(t, lapsed.ID, payment.Closed)(page.Pay(t.Context(), lapsed.ID))

	_, err = page.Pay(t.Context(), "NONE")
	require.True(t, fault.Is(err, fault.NotFound))
	_, err = page.Verify(t.Context(), http.Header{}, []byte(o.ID))
	require.Error(t, err)
}
