package gateways_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"railpool/internal/outside/payment"
	"railpool/internal/outside/payment/gateways"
	"railpool/internal/outside/payment/paymenttest"
)

func TestCallbacks(t *testing.T) {
	forRemote(t, func(t *testing.T, r rig) {
		o := r.paid()
		verify := func(flaw paymenttest.Flaw) (payment.Outcome, error) { return r.verify(r.fake.Callback(o.ID, flaw)) }
		is(t, o.ID, payment.Paid)(verify(paymenttest.Genuine))
		is(t, o.ID, payment.Closed)(verify(paymenttest.SaysClosed))
		_, err := verify(paymenttest.Unrelated)
		require.ErrorIs(t, err, payment.ErrIgnored)

		for _, flaw := range []paymenttest.Flaw{paymenttest.Altered, paymenttest.WrongKey, paymenttest.Stale, paymenttest.OtherMerchant} {
			outcome, err := verify(flaw)
			require.Error(t, err, "flaw %d", flaw)
			require.NotErrorIs(t, err, payment.ErrIgnored)
			require.Zero(t, outcome)
		}
		for _, body := range []string{"", "%zz", "{}"} {
			_, err := r.Verify(t.Context(), http.Header{}, []byte(body))
			require.Error(t, err)
			require.NotErrorIs(t, err, payment.ErrIgnored)
		}
	})
}

func TestWrongAmountIsReportedAsPaid(t *testing.T) {
	forRemote(t, func(t *testing.T, r rig) {
		id, err := r.fake.PayQuietly(r.open().link(), 1)
		require.NoError(t, err)
		c := r.fake.Callback(id, paymenttest.Genuine)
		outcome, err := r.verify(c)
		require.NoError(t, err)
		require.EqualValues(t, 1, outcome.Amount)
	})
}

func TestLostRefundReply(t *testing.T) {
	forRemote(t, func(t *testing.T, r rig) {
		o := r.paid()
		r.fake.LoseNextRefundReply()
		err := r.refund(o, "R1", 10000)
		require.Error(t, err)
		require.NotErrorIs(t, err, payment.ErrRefused)
		r.fake.ForgetKeys()
		require.NoError(t, r.refund(o, "R1", 10000))
		require.Equal(t, paymenttest.Totals{Paid: fare, Refunded: 10000}, r.fake.Totals(o.ID))
	})
}

func TestOutageDecidesNothing(t *testing.T) {
	forRemote(t, func(t *testing.T, r rig) {
		o := r.paid()
		r.fake.Outage(true)
		_, queryErr := r.Query(t.Context(), o.ID, o.Reference)
		_, closeErr := r.Close(t.Context(), o.ID, o.Reference)
		_, statementErr := r.Statement(t.Context(), day)
		for _, err := range []error{queryErr, closeErr, statementErr, r.refund(o, "R1", fare)} {
			require.Error(t, err)
			require.NotErrorIs(t, err, payment.ErrRefused)
		}
		r.fake.Outage(false)
		require.NoError(t, r.refund(o, "R1", fare))
	})
}

func TestTheChineseGatewaysTakeOnlyYuan(t *testing.T) {
	forEach(t, []string{gateways.Alipay, gateways.WeChat}, func(t *testing.T, r rig) {
		charge := newCharge()
		charge.Currency = "HKD"
		_, err := r.Start(t.Context(), charge)
		require.ErrorIs(t, err, payment.ErrRefused)
	})
}

func TestAnyLengthOfHoldCanStart(t *testing.T) {
	forRemote(t, func(t *testing.T, r rig) {
		for _, hold := range []time.Duration{5 * time.Second, 24 * time.Hour, 72 * time.Hour} {
			charge := newCharge()
			charge.Expires = time.Now().Add(hold)
			started, err := r.Start(t.Context(), charge)
			require.NoError(t, err)
			require.True(t, r.pay(opened{charge, started}))
		}
	})
}

func TestFakeDropsAndRepeats(t *testing.T) {
	forRemote(t, func(t *testing.T, r rig) {
		var mu sync.Mutex
		heard := map[string]int{}
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			body, _ := io.ReadAll(request.Body)
			outcome, err := r.Verify(t.Context(), request.Header, body)
			assert.NoError(t, err)
			mu.Lock()
			defer mu.Unlock()
			heard[outcome.ID]++
			_, _ = io.WriteString(w, r.Acknowledgement())
		}))
		defer server.Close()
		r.fake.CallbackTo(server.URL)
		_, err := r.fake.Pay(r.open().link())
		require.NoError(t, err)

		const payments = 30
		r.fake.Misbehave(paymenttest.Faults{Seed: 1, Drop: 0.3, Repeat: 0.5, MaxDelay: 10 * time.Millisecond})
		for range payments - 1 {
			_, err := r.fake.Pay(r.open().link())
			require.NoError(t, err)
		}
		r.fake.Wait()
		require.Len(t, r.fake.Books(), payments)
		copies := map[int]int{}
		for id := range r.fake.Books() {
			copies[min(heard[id], 2)]++
		}
		require.Len(t, copies, 3, "some callbacks came never, some once and some more often")
	})
}
