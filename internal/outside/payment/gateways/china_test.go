package gateways_test

import (
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/internal/outside/payment"
	"railpool/internal/outside/payment/bill"
	"railpool/internal/outside/payment/gateways"
	"railpool/internal/outside/payment/paymenttest"
)

func TestEachDeviceGetsItsOwnPage(t *testing.T) {
	for name, pages := range map[string][2]string{
		gateways.Alipay: {"alipay.trade.page.pay", "alipay.trade.wap.pay"}, gateways.WeChat: {"native", "h5 2001:db8::1"},
	} {
		r := newRig(t, name)
		for i, page := range pages {
			charge := newCharge()
			charge.Payer = payment.Payer{Mobile: i == 1, IP: "2001:db8::1"}
			o := r.openFor(charge)
			require.Equal(t, page, r.fake.Page(o.ID))
			require.Equal(t, []bool{page == "native", page != "native"}, []bool{o.QR != "", o.URL != ""})
			if o.URL != "" {
				require.Contains(t, o.URL, url.QueryEscape(charge.ReturnURL))
			}
			require.True(t, r.pay(o))
			is(t, o.ID, payment.Paid)(r.Query(t.Context(), o.ID, ""))
		}
	}
}

func TestADayWithNoTradesIsEmptyOnceItsBillIsDue(t *testing.T) {
	forEach(t, []string{gateways.Alipay, gateways.WeChat}, func(t *testing.T, r rig) {
		r.fake.Overnight()
		quiet := time.Date(2027, 3, 20, 0, 0, 0, 0, bill.Beijing)
		for _, early := range []time.Duration{12 * time.Hour, 34*time.Hour - time.Second} {
			*r.now = quiet.Add(early)
			_, err := r.Statement(t.Context(), quiet)
			require.ErrorContains(t, err, "not ready")
		}
		*r.now = quiet.Add(34 * time.Hour)
		entries, err := r.Statement(t.Context(), quiet)
		require.NoError(t, err)
		require.Empty(t, entries)
	})
}

func TestARenewedCertificateIsFetched(t *testing.T) {
	forEach(t, []string{certifiedAlipay, certifiedWeChat}, func(t *testing.T, r rig) {
		o := r.paid()
		is(t, o.ID, payment.Paid)(r.Query(t.Context(), o.ID, ""))
		before := r.fake.Callback(o.ID, paymenttest.Genuine)
		r.fake.Renew(true)
		calls := r.fake.Calls()
		for range 3 {
			is(t, o.ID, payment.Paid)(r.Query(t.Context(), o.ID, ""))
		}
		is(t, o.ID, payment.Paid)(r.verify(r.fake.Callback(o.ID, paymenttest.Genuine)))
		is(t, o.ID, payment.Paid)(r.verify(before))
		require.Equal(t, calls+4, r.fake.Calls(), "it is fetched once")
	})
}

func TestAlipaysRootsMustVouchForANewCertificate(t *testing.T) {
	r := newRig(t, certifiedAlipay)
	o := r.paid()
	r.fake.Renew(false)
	_, err := r.Query(t.Context(), o.ID, "")
	require.ErrorContains(t, err, "does not vouch")
	_, err = r.verify(r.fake.Callback(o.ID, paymenttest.Genuine))
	require.ErrorContains(t, err, "not signed")
}

func TestWeChatCallbacksCauseFewDownloads(t *testing.T) {
	r := newRig(t, certifiedWeChat)
	o := r.paid()
	r.fake.Renew(true)
	c, calls := r.fake.Callback(o.ID, paymenttest.Genuine), r.fake.Calls()
	is(t, o.ID, payment.Paid)(r.verify(c))
	c.Header.Set("Wechatpay-Serial", "0123")
	for range 20 {
		_, err := r.verify(c)
		require.ErrorContains(t, err, "not signed")
	}
	require.Equal(t, calls+1, r.fake.Calls())
}

func TestWeChatNamesTheKeyThatIsWrong(t *testing.T) {
	r := newRig(t, gateways.WeChat, func(s *gateways.Settings) { s.WeChat.APIv3Key = "another key of thirty-two bytes." })
	_, err := r.verify(r.fake.Callback(r.paid().ID, paymenttest.Genuine))
	require.ErrorContains(t, err, "payment.wechat.api_v3_key")

	r = newRig(t, gateways.WeChat)
	o := r.paid()
	r.fake.Renew(true) // replies now name the same key, and are signed with another
	_, err = r.Query(t.Context(), o.ID, "")
	require.ErrorContains(t, err, "not signed")
}

func TestAStrandedWeChatRefundIsNoRefusal(t *testing.T) {
	r := newRig(t, gateways.WeChat)
	o := r.paid()
	r.fake.Refunds(paymenttest.Stranded)
	err := r.refund(o, "R1", fare)
	require.ErrorContains(t, err, "merchant platform")
	require.NotErrorIs(t, err, payment.ErrRefused)
	require.NotErrorIs(t, err, payment.ErrUndelivered)
	r.fake.Refunds(paymenttest.Recalled)
	require.ErrorIs(t, r.refund(o, "R1", fare), payment.ErrUndelivered, "it has succeeded, but into the merchant's account")
}
