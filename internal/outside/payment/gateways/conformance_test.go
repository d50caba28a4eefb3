package gateways_test

import (
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"railpool/internal/outside/payment"
	"railpool/internal/outside/payment/gateways"
	"railpool/internal/outside/payment/paymenttest"
	"railpool/internal/outside/payment/sandbox"
	"railpool/internal/rail/money"
	"railpool/internal/store/mongod/mongodtest"
)

func TestMain(m *testing.M) { mongodtest.Main(m) }

const fare money.Amount = 53800

// booked is when the gateways date every movement: a day in New York that spans two in Beijing.
var (
	day    = time.Date(2027, 3, 20, 0, 0, 0, 0, time.FixedZone("EDT", -4*60*60))
	booked = day.Add(20 * time.Hour)
)

// rig is a gateway and the passenger's side of it.
type rig struct {
	payment.Gateway
	t    *testing.T
	fake *paymenttest.Fake // nil for the sandbox
	now  *time.Time
}

// standIns are all the gateways that are reached over the network, in each way that they can be set up.
var standIns = map[string]func(testing.TB) *paymenttest.Fake{
	gateways.Alipay: paymenttest.NewAlipay, certifiedAlipay: paymenttest.NewCertifiedAlipay, gateways.Stripe: paymenttest.NewStripe,
	gateways.WeChat: paymenttest.NewWeChat, certifiedWeChat: paymenttest.NewCertifiedWeChat,
}

const certifiedAlipay, certifiedWeChat = "alipay with certificates", "wechat with certificates"

func newRig(t *testing.T, name string, change ...func(*gateways.Settings)) rig {
	r, settings := rig{t: t, now: new(booked)}, gateways.DefaultSettings()
	now := func() time.Time { return *r.now }
	var client *mongo.Client
	var prefix string
	if name == gateways.Sandbox {
		settings.Sandbox.Enabled = true
		client, prefix = mongodtest.Client(t)
	} else {
		r.fake = standIns[name](t)
		r.fake.SetClock(now)
		r.fake.Configure(&settings)
	}
	for _, change := range change {
		change(&settings)
	}
	open, err := gateways.Open(t.Context(), settings, client, prefix, "http://localhost/", now)
	require.NoError(t, err)
	require.Len(t, open, 1)
	for _, gateway := range open {
		r.Gateway = gateway
	}
	return r
}

func forAll(t *testing.T, test func(*testing.T, rig)) {
	t.Run(gateways.Sandbox, func(t *testing.T) { test(t, newRig(t, gateways.Sandbox)) })
	forRemote(t, test)
}

func forRemote(t *testing.T, test func(*testing.T, rig)) {
	forEach(t, slices.Sorted(maps.Keys(standIns)), test)
}

func forEach(t *testing.T, names []string, test func(*testing.T, rig)) {
	for _, name := range names {
		t.Run(name, func(t *testing.T) { test(t, newRig(t, name)) })
	}
}

func newCharge() payment.Charge {
	return payment.Charge{
		ID: rand.Text(), Amount: fare, Currency: "CNY", Subject: `G1011 武汉 → 深圳北 & "a=b"`, Expires: time.Now().Add(5 * time.Minute),
		ReturnURL: "http://localhost/orders?a=1&b=2", NotifyURL: "http://localhost/callback",
	}
}

// opened is a charge whose page the passenger is looking at.
type opened struct {
	payment.Charge
	payment.Started
}

// link is the address of the page, or the text of the code.
func (o opened) link() string { return o.URL + o.QR }

func (r rig) open() opened { return r.openFor(newCharge()) }

func (r rig) openFor(charge payment.Charge) opened {
	started, err := r.Start(r.t.Context(), charge)
	require.NoError(r.t, err)
	if r.fake != nil {
		_, err = r.fake.Visit(started.URL + started.QR)
		require.NoError(r.t, err)
	}
	return opened{charge, started}
}

func (r rig) pay(o opened) bool {
	if r.fake != nil {
		_, err := r.fake.PayQuietly(o.link(), 0)
		return err == nil
	}
	outcome, err := r.Gateway.(*sandbox.Gateway).Pay(r.t.Context(), path.Base(o.URL))
	return assert.NoError(r.t, err) && outcome.State == payment.Paid
}

func (r rig) paid() opened {
	o := r.open()
	require.True(r.t, r.pay(o))
	return o
}

// refund asks a second time if the first call only had the refund accepted, as is WeChat Pay's way.
func (r rig) refund(o opened, id string, amount money.Amount) error {
	refund := payment.Refund{ID: id, Payment: o.ID, Reference: o.Reference, Amount: amount, Currency: o.Currency}
	if err := r.Refund(r.t.Context(), refund); !errors.Is(err, payment.ErrUnsettled) {
		return err
	}
	return r.Refund(r.t.Context(), refund)
}

func (r rig) verify(c paymenttest.Callback) (payment.Outcome, error) {
	return r.Verify(r.t.Context(), c.Header, c.Body)
}

func (r rig) refunded(o opened) (sum money.Amount) {
	entries, err := r.Statement(r.t.Context(), day)
	require.NoError(r.t, err)
	for _, e := range entries {
		if e.Payment == o.ID && e.Refund != "" {
			sum += e.Amount
		}
	}
	return sum
}

// is returns a check of the outcome of a call.
func is(t *testing.T, id string, state payment.State) func(payment.Outcome, error) {
	return func(got payment.Outcome, err error) {
		t.Helper()
		require.NoError(t, err)
		want := payment.Outcome{ID: id, Reference: got.Reference, State: state}
		if state == payment.Paid {
			want.Amount, want.Currency = fare, "CNY"
			require.NotEmpty(t, got.Reference)
		}
		require.Equal(t, want, got)
	}
}

func TestPaidIsFinal(t *testing.T) {
	forAll(t, func(t *testing.T, r rig) {
		o := r.open()
		is(t, o.ID, payment.Pending)(r.Query(t.Context(), o.ID, o.Reference))
		again, err := r.Start(t.Context(), o.Charge)
		require.NoError(t, err)
		require.Equal(t, o.Reference, again.Reference)

		require.True(t, r.pay(opened{o.Charge, again}))
		is(t, o.ID, payment.Paid)(r.Query(t.Context(), o.ID, o.Reference))
		is(t, o.ID, payment.Paid)(r.Query(t.Context(), o.ID, ""))
		is(t, o.ID, payment.Paid)(r.Close(t.Context(), o.ID, o.Reference))
		require.NoError(t, r.refund(o, "R1", fare))
		is(t, o.ID, payment.Paid)(r.Query(t.Context(), o.ID, o.Reference))
	})
}

func TestClosedCannotBePaid(t *testing.T) {
	forAll(t, func(t *testing.T, r rig) {
		o := r.open()
		for range 2 {
			is(t, o.ID, payment.Closed)(r.Close(t.Context(), o.ID, o.Reference))
		}
		require.False(t, r.pay(o))
		is(t, o.ID, payment.Closed)(r.Query(t.Context(), o.ID, o.Reference))
		require.ErrorIs(t, r.refund(o, "R1", fare), payment.ErrRefused)
	})
}

func TestPaymentNeverSeen(t *testing.T) {
	forAll(t, func(t *testing.T, r rig) {
		is(t, "NONE", payment.Pending)(r.Query(t.Context(), "NONE", ""))
		is(t, "NONE", payment.Closed)(r.Close(t.Context(), "NONE", ""))
		require.ErrorIs(t, r.refund(opened{Charge: payment.Charge{ID: "NONE", Currency: "CNY"}}, "R1", fare), payment.ErrRefused)
	})
}

func TestCloseRacingPayment(t *testing.T) {
	forAll(t, func(t *testing.T, r rig) {
		for i := range 20 {
			o, paid := r.open(), make(chan bool)
			time.AfterFunc(time.Duration(i)*100*time.Microsecond, func() { paid <- r.pay(o) })
			outcome, err := r.Close(t.Context(), o.ID, o.Reference)
			is(t, o.ID, map[bool]payment.State{true: payment.Paid, false: payment.Closed}[<-paid])(outcome, err)
		}
	})
}

func TestRefundIsPaidOnce(t *testing.T) {
	forAll(t, func(t *testing.T, r rig) {
		o := r.paid()
		var rivals sync.WaitGroup
		for range 8 {
			rivals.Go(func() { assert.NoError(t, r.refund(o, "R1", 10000)) })
		}
		rivals.Wait()
		require.ErrorIs(t, r.refund(o, "R1", 20000), payment.ErrRefused, "the same ID for another amount")
		require.ErrorIs(t, r.refund(o, "R2", fare), payment.ErrRefused, "more than is left")
		require.EqualValues(t, 10000, r.refunded(o))

		for range 2 {
			require.NoError(t, r.refund(o, "R3", fare-10000))
		}
		require.Equal(t, fare, r.refunded(o))
	})
}

func TestStatement(t *testing.T) {
	forAll(t, func(t *testing.T, r rig) {
		r.open()
		var want []string
		// These are over a page of Stripe's, and within the 50 refunds that WeChat Pay allows a payment. The payments share refund IDs.
		for range 3 {
			o := r.paid()
			want = append(want, o.ID+"  53800 CNY")
			for i := range 34 {
				require.NoError(t, r.refund(o, fmt.Sprint("R", i), 1))
				want = append(want, fmt.Sprintf("%s R%d 1 CNY", o.ID, i))
			}
		}
		entries, err := r.Statement(t.Context(), day)
		require.NoError(t, err)
		var got []string
		for _, e := range entries {
			require.WithinDuration(t, booked, e.At, 0)
			got = append(got, fmt.Sprintf("%s %s %d %s", e.Payment, e.Refund, int64(e.Amount), e.Currency))
		}
		require.ElementsMatch(t, want, got)

		for _, other := range []time.Time{day.AddDate(0, 0, -1), day.AddDate(0, 0, 1)} {
			entries, err := r.Statement(t.Context(), other)
			require.NoError(t, err)
			require.Empty(t, entries)
		}
	})
}
