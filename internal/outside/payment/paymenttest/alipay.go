package paymenttest

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"

	"railpool/internal/outside/payment"
	"railpool/internal/outside/payment/alipay"
	"railpool/internal/outside/payment/gateways"
	"railpool/internal/outside/remote"
	"railpool/internal/rail/money"
)

const (
	alipayApp    = "2021000000000001"
	alipaySeller = "2088000000000001"
	yuan         = "CNY"
)

var beijing = time.FixedZone("CST", 8*60*60)

type fakeAlipay struct{ *Fake }

// NewAlipay starts a stand-in for Alipay, which lasts as long as the test.
func NewAlipay(t testing.TB) *Fake {
	return start(t, gateways.Alipay, func(f *Fake) provider { return fakeAlipay{f} })
}

func (a fakeAlipay) configure(s *gateways.Settings) {
	private, public := keys().text()
	s.Alipay = alipay.Settings{
		URL: a.server.URL + "/gateway.do", AppID: alipayApp, SellerID: alipaySeller,
		PrivateKey: remote.Secret(private), PublicKey: remote.Secret(public),
	}
}

func (a fakeAlipay) env() []string {
	var s gateways.Settings
	a.configure(&s)
	const p = "RAILPOOL_PAYMENT_ALIPAY_"
	return []string{
		p + "URL=" + s.Alipay.URL, p + "APP_ID=" + alipayApp, p + "SELLER_ID=" + alipaySeller,
		p + "PRIVATE_KEY=" + string(s.Alipay.PrivateKey), p + "PUBLIC_KEY=" + string(s.Alipay.PublicKey),
	}
}

// alipayRequest checks a request's signature and returns its business content.
func alipayRequest(form url.Values) (content map[string]string, err error) {
	if !signedByApp(form) {
		return nil, errors.New("isv.invalid-signature")
	}
	if _, err := time.Parse(time.DateTime, form.Get("timestamp")); err != nil || form.Get("version") != "1.0" || form.Get("charset") != "utf-8" {
		return nil, errors.New("isv.invalid-parameter")
	}
	return content, json.Unmarshal([]byte(form.Get("biz_content")), &content)
}

func (a fakeAlipay) visit(payURL string) (string, error) {
	page, err := url.Parse(payURL)
	if err != nil {
		return "", err
	}
	form := page.Query()
	content, err := alipayRequest(form)
	if err != nil {
		return "", err
	}
	amount, amountErr := money.Parse(content["total_amount"], yuan)
	expires, expiresErr := time.ParseInLocation(time.DateTime, content["time_expire"], beijing)
	if amountErr != nil || expiresErr != nil || amount <= 0 || content["subject"] == "" ||
		form.Get("method") != "alipay.trade.page.pay" || content["product_code"] != "FAST_INSTANT_TRADE_PAY" {
		return "", fmt.Errorf("ACQ.INVALID_PARAMETER in %v", content)
	}
	id := content["out_trade_no"]
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.trades[id] == nil {
		a.trades[id] = &trade{
			id: id, reference: fmt.Sprintf("20270101220014%014d", len(a.trades)), state: payment.Pending,
			amount: amount, currency: yuan, expires: expires, notifyURL: form.Get("notify_url"),
		}
	}
	return id, nil
}

func alipayStatus(t *trade) string {
	switch {
	case t.state == payment.Pending:
		return "WAIT_BUYER_PAY"
	case t.state == payment.Paid && t.refunded() < t.amount:
		return "TRADE_SUCCESS"
	}
	return "TRADE_CLOSED"
}

func alipayTime(t time.Time) string { return t.In(beijing).Format(time.DateTime) }

func (fakeAlipay) callback(t trade, flaw Flaw) Callback {
	form := url.Values{
		"notify_type": {"trade_status_sync"}, "notify_id": {"n" + t.reference}, "notify_time": {alipayTime(time.Now())},
		"charset": {"utf-8"}, "version": {"1.0"}, "app_id": {alipayApp}, "seller_id": {alipaySeller},
		"out_trade_no": {t.id}, "trade_no": {t.reference}, "trade_status": {alipayStatus(&t)},
		"total_amount": {t.amount.Format(yuan)}, "subject": {"火车票 + 1"},
	}
	if t.state == payment.Paid {
		form.Set("gmt_payment", alipayTime(t.paid))
	}
	key := keys().alipay
	switch flaw {
	case SaysClosed:
		form.Set("trade_status", "TRADE_CLOSED")
		form.Del("gmt_payment")
	case Unrelated:
		form.Set("notify_type", "dut_user_sign")
	case WrongKey:
		key = keys().app
	case Stale:
		form.Set("notify_time", alipayTime(time.Now().Add(-staleAge)))
	case OtherMerchant:
		form.Set("seller_id", "2088000000000002")
	}
	form.Set("sign", rsa2(key, stringToSign(form)))
	form.Set("sign_type", "RSA2") // unsigned in a callback, though signed in a request
	if flaw == Altered {
		form.Set("total_amount", (t.amount + 1).Format(yuan))
	}
	return Callback{
		URL: t.notifyURL, Body: []byte(form.Encode()), ack: "success",
		Header: http.Header{"Content-Type": {"application/x-www-form-urlencoded; charset=utf-8"}},
	}
}
