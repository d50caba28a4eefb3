package paymenttest

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"testing"
	"time"

	"railpool/internal/outside/payment"
	"railpool/internal/outside/payment/gateways"
	"railpool/internal/outside/payment/wechat"
	"railpool/internal/outside/remote"
)

const (
	wechatApp      = "wx0000000000000001"
	wechatMerchant = "1900000001"
	wechatSerial   = "0A1B2C3D"
	wechatKeyID    = "PUB_KEY_ID_0119000000010001"
	wechatAPIKey   = "an APIv3 key of thirty-two bytes"
)

type fakeWeChat struct {
	*Fake
	certified bool              // the merchant has platform certificates, and no WeChat Pay public key
	orders    map[string]string // the request that made each trade
	refunded  map[string]*trade // by refund number, which is unique among all the merchant's
	bills     map[string]string // by token
	spaced    bool
}

// NewWeChat starts a stand-in for WeChat Pay, which lasts as long as the test.
func NewWeChat(t testing.TB) *Fake { return newWeChat(t, false) }

// NewCertifiedWeChat is NewWeChat for a merchant who has platform certificates in place of a public key.
func NewCertifiedWeChat(t testing.TB) *Fake { return newWeChat(t, true) }

func newWeChat(t testing.TB, certified bool) *Fake {
	return start(t, gateways.WeChat, func(f *Fake) provider {
		return &fakeWeChat{Fake: f, certified: certified, orders: map[string]string{}, refunded: map[string]*trade{}, bills: map[string]string{}}
	})
}

// SpaceRefunds has WeChat Pay turn away a payment's refund within a minute of its last, by the fake's clock.
func (f *Fake) SpaceRefunds() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.provider.(*fakeWeChat).spaced = true
}

func (w *fakeWeChat) configure(s *gateways.Settings) {
	s.WeChat = wechat.Settings{
		URL: w.server.URL, Rate: unpaced, AppID: wechatApp, MerchantID: wechatMerchant, CertSerial: wechatSerial, APIv3Key: wechatAPIKey,
		PrivateKey: remote.Secret(pemOf("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(merchantKey())))),
	}
	if !w.certified {
		s.WeChat.PublicKeyID = wechatKeyID
		s.WeChat.PublicKey = remote.Secret(pemOf("PUBLIC KEY", must(x509.MarshalPKIXPublicKey(gatewayKey().Public()))))
	}
}

// visit takes a code's text or an H5 address. The second lasts five minutes.
func (w *fakeWeChat) visit(payURL string) (string, error) {
	page, err := url.Parse(payURL)
	if err != nil {
		return "", err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	t := w.trade(page.Query().Get("pr"))
	if t == nil || page.Scheme != "weixin" && (page.Query().Get("redirect_url") == "" || w.now().Sub(t.opened) > 5*time.Minute) {
		return "", fmt.Errorf("nothing can be paid at %s", payURL)
	}
	return t.id, nil
}

var wechatAuthorization = regexp.MustCompile(
	`^WECHATPAY2-SHA256-RSA2048 mchid="(\d+)",nonce_str="(\w+)",timestamp="(\d+)",serial_no="(\w+)",signature="([^"]+)"$`)

func authorized(r *http.Request, body []byte) bool {
	part := wechatAuthorization.FindStringSubmatch(r.Header.Get("Authorization"))
	if part == nil || part[1] != wechatMerchant || part[4] != wechatSerial || r.Header.Get("Accept") == "" || r.UserAgent() == "" {
		return false
	}
	fresh := time.Since(time.Unix(must(strconv.ParseInt(part[3], 10, 64)), 0)).Abs() < 5*time.Minute
	return fresh && signedByMerchant(r.Method+"\n"+r.RequestURI+"\n"+part[3]+"\n"+part[2]+"\n"+string(body)+"\n", part[5])
}

// sign adds the headers that vouch for a body. It uses the public key's private half only if that was asked for.
func (w *fakeWeChat) sign(header http.Header, body []byte, asked string, key *rsa.PrivateKey, at time.Time) {
	serial, stamp, nonce := fmt.Sprintf("%X", w.signer().SerialNumber), strconv.FormatInt(at.Unix(), 10), rand.Text()
	if !w.certified && asked == wechatKeyID {
		serial = wechatKeyID
	}
	header.Set("Wechatpay-Serial", serial)
	header.Set("Wechatpay-Timestamp", stamp)
	header.Set("Wechatpay-Nonce", nonce)
	header.Set("Wechatpay-Signature", rsa2(key, stamp+"\n"+nonce+"\n"+string(body)+"\n"))
}

func seal(kind string, plain []byte) object {
	nonce := rand.Text()[:12]
	sealed := must(cipher.NewGCM(must(aes.NewCipher([]byte(wechatAPIKey))))).Seal(nil, []byte(nonce), plain, []byte(kind))
	return object{"algorithm": "AEAD_AES_256_GCM", "ciphertext": sealed, "nonce": nonce, "associated_data": kind}
}

// wechatTransaction has the payer use a coupon of one fen, so what they paid is not the total.
func wechatTransaction(t *trade) object {
	o := object{"appid": wechatApp, "mchid": wechatMerchant, "out_trade_no": t.id, "trade_state": "NOTPAY"}
	switch t.state {
	case payment.Closed:
		o["trade_state"] = "CLOSED"
	case payment.Paid:
		o["transaction_id"], o["amount"] = t.reference, object{"total": t.amount, "payer_total": t.amount - 1, "currency": yuan}
		if o["trade_state"] = "SUCCESS"; len(t.refunds) > 0 {
			o["trade_state"] = "REFUND"
		}
	}
	return o
}

func (w *fakeWeChat) callback(t trade, flaw Flaw) Callback {
	event, key, signed := "TRANSACTION.SUCCESS", w.signer().key, time.Now()
	about := wechatTransaction(&t)
	switch flaw {
	case SaysClosed:
		t.state = payment.Closed
		about = wechatTransaction(&t)
	case Unrelated:
		event = "REFUND.SUCCESS"
	case WrongKey:
		key = merchantKey()
	case Stale:
		signed = signed.Add(-staleAge)
	case OtherMerchant:
		about["mchid"] = "1900000002"
	}
	c := Callback{URL: t.notifyURL, Header: http.Header{"Content-Type": {"application/json"}}, Body: must(json.Marshal(object{
		"id": rand.Text(), "event_type": event, "resource_type": "encrypt-resource", "summary": "支付成功",
		"resource": seal("transaction", must(json.Marshal(about))),
	}))}
	w.sign(c.Header, c.Body, wechatKeyID, key, signed)
	if flaw == Altered {
		c.Body = bytes.Replace(c.Body, []byte("支付成功"), []byte("支付"), 1)
	}
	return c
}
