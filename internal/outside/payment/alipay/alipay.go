// Package alipay takes payments through Alipay's website payments for computers
// (alipay.trade.page.pay) and phones (alipay.trade.wap.pay), with RSA2 signatures
// in public-key or certificate mode. Encrypted content is not supported.
//
// Alipay knows a trade by our ID, and first hears of it when the passenger
// opens the payment page.
package alipay

import (
	"context"
	"crypto/rsa"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"railpool/internal/kit/clock"
	"railpool/internal/outside/payment"
	"railpool/internal/outside/payment/bill"
	"railpool/internal/rail/money"
)

const (
	currency = "CNY"
	// callbackLife covers Alipay's 25 hours of retries, in case a retry keeps the first notify_time.
	callbackLife = 26 * time.Hour

	noSuchTrade = "ACQ.TRADE_NOT_EXIST"
	wrongStatus = "ACQ.TRADE_STATUS_ERROR"
)

// Gateway is one Alipay application.
type Gateway struct {
	payment.Irreversible
	url, appID, sellerID string
	private              *rsa.PrivateKey
	trust                *trust
	rate                 float64
	client, downloads    *http.Client
	now                  clock.Clock // says whether a bill is due
}

// Rate implements payment.Gateway.
func (g *Gateway) Rate() float64 { return g.rate }

// Page implements payment.Gateway.
func (*Gateway) Page(p payment.Payer) string {
	if p.Mobile {
		return "wap"
	}
	return ""
}

// plainSubject drops what Alipay forbids in a subject, and what would break a row of its statement.
var plainSubject = strings.NewReplacer("/", " ", "=", " ", "&", " ", ",", " ", `"`, " ", "\n", " ", "\r", " ")

// Start signs the address of the payment page. It calls nobody.
func (g *Gateway) Start(_ context.Context, c payment.Charge) (payment.Started, error) {
	if c.Currency != currency {
		return payment.Started{}, fmt.Errorf("%w: Alipay takes %s, not %s", payment.ErrRefused, currency, c.Currency)
	}
	method, content := "alipay.trade.page.pay", fields{
		"out_trade_no": c.ID, "total_amount": c.Amount.Format(currency), "product_code": "FAST_INSTANT_TRADE_PAY",
		"subject":     fmt.Sprintf("%.80s", plainSubject.Replace(c.Subject)),
		"time_expire": c.Expires.In(bill.Beijing).Format(time.DateTime),
	}
	if c.Payer.Mobile {
		method, content["product_code"], content["quit_url"] = "alipay.trade.wap.pay", "QUICK_WAP_WAY", c.ReturnURL
	}
	form, err := g.request(method, content, url.Values{"return_url": {c.ReturnURL}, "notify_url": {c.NotifyURL}})
	if err != nil {
		return payment.Started{}, err
	}
	return payment.Started{URL: g.url + "?" + form.Encode()}, nil
}

// trade is what a query or a callback says of a payment.
type trade struct {
	ID        string `json:"out_trade_no"`
	Reference string `json:"trade_no"`
	Status    string `json:"trade_status"`
	Amount    string `json:"total_amount"`
	PaidAt    string `json:"send_pay_date"`
}

func (t trade) outcome() (payment.Outcome, error) {
	o := payment.Outcome{ID: t.ID, Reference: t.Reference}
	switch {
	case t.Status == "WAIT_BUYER_PAY":
		o.State = payment.Pending
	case t.Status == "TRADE_CLOSED" && t.PaidAt == "":
		o.State = payment.Closed
	// A trade that was paid and then refunded in full is TRADE_CLOSED too.
	case t.Status == "TRADE_SUCCESS", t.Status == "TRADE_FINISHED", t.Status == "TRADE_CLOSED":
		amount, err := money.Parse(t.Amount, currency)
		if err != nil {
			return payment.Outcome{}, fmt.Errorf("the amount of Alipay's trade: %w", err)
		}
		o.State, o.Amount, o.Currency = payment.Paid, amount, currency
	default:
		return payment.Outcome{}, fmt.Errorf("unknown Alipay trade status %q", t.Status)
	}
	return o, nil
}

// Query implements payment.Gateway.
func (g *Gateway) Query(ctx context.Context, id, _ string) (payment.Outcome, error) {
	var t trade
	switch err := g.call(ctx, "alipay.trade.query", fields{"out_trade_no": id}, &t); {
	case failedWith(err, noSuchTrade):
		return payment.Outcome{ID: id, State: payment.Pending}, nil
	case err != nil:
		return payment.Outcome{}, err
	case t.ID != id:
		return payment.Outcome{}, errors.New("alipay.trade.query: the reply is about another trade")
	}
	return t.outcome()
}

// Close implements payment.Gateway.
func (g *Gateway) Close(ctx context.Context, id, _ string) (payment.Outcome, error) {
	var t trade
	err := g.call(ctx, "alipay.trade.close", fields{"out_trade_no": id}, &t)
	if err == nil || failedWith(err, noSuchTrade) {
		return payment.Outcome{ID: id, Reference: t.Reference, State: payment.Closed}, nil
	}
	// Several codes mean that the trade has already ended, and none says how.
	if _, answered := errors.AsType[*businessError](err); answered {
		if o, queryErr := g.Query(ctx, id, ""); queryErr == nil && o.State != payment.Pending {
			return o, nil
		}
	}
	return payment.Outcome{}, err
}

// Verify implements payment.Gateway.
func (g *Gateway) Verify(_ context.Context, _ http.Header, body []byte) (payment.Outcome, error) {
	form, err := url.ParseQuery(string(body))
	if err != nil {
		return payment.Outcome{}, errors.New("the Alipay callback is not a form")
	}
	signature := form.Get("sign")
	form.Del("sign")
	form.Del("sign_type")
	if !g.trust.signed(canonical(form), signature) {
		return payment.Outcome{}, errors.New("the callback is not signed by Alipay")
	}
	// Alipay may sign for other merchants with the same key.
	if form.Get("app_id") != g.appID {
		return payment.Outcome{}, errors.New("the Alipay callback is for another application")
	}
	sent, err := time.ParseInLocation(time.DateTime, form.Get("notify_time"), bill.Beijing)
	if err != nil || time.Since(sent).Abs() > callbackLife {
		return payment.Outcome{}, errors.New("the Alipay callback is stale")
	}
	if form.Get("notify_type") != "trade_status_sync" || form.Get("out_trade_no") == "" {
		return payment.Outcome{}, payment.ErrIgnored
	}
	if form.Get("seller_id") != g.sellerID {
		return payment.Outcome{}, errors.New("the Alipay callback is for another seller")
	}
	return trade{
		ID: form.Get("out_trade_no"), Reference: form.Get("trade_no"), Status: form.Get("trade_status"),
		Amount: form.Get("total_amount"), PaidAt: form.Get("gmt_payment"),
	}.outcome()
}

// Acknowledgement implements payment.Gateway.
func (*Gateway) Acknowledgement() string { return "success" }
