package paymenttest

import (
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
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

type fakeAlipay struct {
	*Fake
	certified bool // it is in certificate mode
}

// NewAlipay starts a stand-in for Alipay, which lasts as long as the test.
func NewAlipay(t testing.TB) *Fake {
	return start(t, gateways.Alipay, func(f *Fake) provider { return fakeAlipay{f, false} })
}

// NewCertifiedAlipay is NewAlipay for an application in certificate mode.
func NewCertifiedAlipay(t testing.TB) *Fake {
	return start(t, gateways.Alipay, func(f *Fake) provider { return fakeAlipay{f, true} })
}

func (a fakeAlipay) configure(s *gateways.Settings) {
	s.Alipay = alipay.Settings{
		URL: a.server.URL + "/gateway.do", Rate: unpaced, AppID: alipayApp, SellerID: alipaySeller,
		PrivateKey: remote.Secret(base64.StdEncoding.EncodeToString(must(x509.MarshalPKCS8PrivateKey(merchantKey())))),
	}
	if c := certificates; a.certified {
		s.Alipay.AppCert, s.Alipay.RootCert = remote.Secret(c().merchant.text), remote.Secret(c().roots)
		s.Alipay.AlipayCert = remote.Secret(c().gateway.text + c().issuer.text)
	} else {
		s.Alipay.PublicKey = remote.Secret(base64.StdEncoding.EncodeToString(must(x509.MarshalPKIXPublicKey(gatewayKey().Public()))))
	}
}

// request checks a request's signature and returns its business content.
func (a fakeAlipay) request(form url.Values) (content map[string]string, err error) {
	if form.Get("sign_type") != "RSA2" || form.Get("app_id") != alipayApp || !signedByMerchant(stringToSign(form), form.Get("sign")) {
		return nil, errors.New("isv.invalid-signature")
	}
	var app, roots string
	if a.certified {
		app, roots = certificates().merchant.alipaySerial(), certificates().rootSerials
	}
	if form.Get("app_cert_sn") != app || form.Get("alipay_root_cert_sn") != roots {
		return nil, errors.New("isv.app-cert-not-exist")
	}
	if _, err := time.Parse(time.DateTime, form.Get("timestamp")); err != nil || form.Get("version") != "1.0" || form.Get("charset") != "utf-8" {
		return nil, errors.New("isv.invalid-parameter")
	}
	return content, json.Unmarshal([]byte(form.Get("biz_content")), &content)
}

func stringToSign(form url.Values) string {
	var pairs []string
	for name, values := range form {
		if name != "sign" && values[0] != "" {
			pairs = append(pairs, name+"="+values[0])
		}
	}
	slices.Sort(pairs)
	return strings.Join(pairs, "&")
}

var alipayProducts = map[string]string{"FAST_INSTANT_TRADE_PAY": "alipay.trade.page.pay", "QUICK_WAP_WAY": "alipay.trade.wap.pay"}

func (a fakeAlipay) visit(payURL string) (string, error) {
	page, err := url.Parse(payURL)
	if err != nil {
		return "", err
	}
	form := page.Query()
	content, err := a.request(form)
	if err != nil {
		return "", err
	}
	amount, amountErr := money.Parse(content["total_amount"], yuan)
	expires, expiresErr := time.ParseInLocation(time.DateTime, content["time_expire"], beijing)
	if amountErr != nil || expiresErr != nil || amount <= 0 || content["subject"] == "" ||
		form.Get("method") != alipayProducts[content["product_code"]] {
		return "", fmt.Errorf("ACQ.INVALID_PARAMETER in %v", content)
	}
	id := content["out_trade_no"]
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.trades[id] == nil {
		a.trades[id] = &trade{
			id: id, reference: fmt.Sprintf("20270101220014%014d", len(a.trades)), state: payment.Pending,
			amount: amount, currency: yuan, expires: expires, notifyURL: form.Get("notify_url"), page: form.Get("method"),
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

func beijingTime(t time.Time) string { return t.In(beijing).Format(time.DateTime) }

func (a fakeAlipay) callback(t trade, flaw Flaw) Callback {
	form := url.Values{
		"notify_type": {"trade_status_sync"}, "notify_id": {"n" + t.reference}, "notify_time": {beijingTime(time.Now())},
		"charset": {"utf-8"}, "version": {"1.0"}, "app_id": {alipayApp}, "seller_id": {alipaySeller},
		"out_trade_no": {t.id}, "trade_no": {t.reference}, "trade_status": {alipayStatus(&t)},
		"total_amount": {t.amount.Format(yuan)}, "subject": {"火车票 + 1"},
	}
	if t.state == payment.Paid {
		form.Set("gmt_payment", beijingTime(t.paid))
	}
	key := a.signer().key
	switch flaw {
	case SaysClosed:
		form.Set("trade_status", "TRADE_CLOSED")
		form.Del("gmt_payment")
	case Unrelated:
		form.Set("notify_type", "dut_user_sign")
	case WrongKey:
		key = merchantKey()
	case Stale:
		form.Set("notify_time", beijingTime(time.Now().Add(-staleAge)))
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
