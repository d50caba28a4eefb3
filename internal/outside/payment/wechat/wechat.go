// Package wechat takes payments through WeChat Pay's API v3, for a direct merchant in
// mainland China: Native, which is a code to scan, on a computer, and H5 on a phone.
//
// WeChat Pay knows a payment by our ID, and gives its own only once it is paid.
package wechat

import (
	"context"
	"crypto/cipher"
	"crypto/rsa"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"railpool/internal/kit/clock"
	"railpool/internal/outside/payment"
	"railpool/internal/outside/payment/bill"
	"railpool/internal/rail/money"
)

const (
	currency     = "CNY"
	transactions = "/v3/pay/transactions/"
	noSuchOrder  = "ORDER_NOT_EXIST"

	// A code lasts two hours, and an H5 address five minutes. These leave the passenger time to use them.
	codeLife = 115 * time.Minute
	h5Life   = 4 * time.Minute
)

// Gateway is one WeChat Pay merchant.
type Gateway struct {
	payment.Irreversible
	url, appID, merchantID  string
	certSerial, publicKeyID string
	private                 *rsa.PrivateKey
	cipher                  cipher.AEAD
	keys                    sync.Map      // the serial that a message names → *rsa.PublicKey
	strangers               *rate.Limiter // of the downloads that callbacks cause
	rate                    float64
	client, downloads       *http.Client
	now                     clock.Clock // says whether a bill is due
}

// Rate implements payment.Gateway.
func (g *Gateway) Rate() float64 { return g.rate }

// Page implements payment.Gateway. An H5 address works only from the IP address that it was made for.
func (*Gateway) Page(p payment.Payer) string {
	if p.Mobile {
		return "h5 " + p.IP
	}
	return ""
}

// Start implements payment.Gateway.
func (g *Gateway) Start(ctx context.Context, c payment.Charge) (payment.Started, error) {
	if c.Currency != currency {
		return payment.Started{}, fmt.Errorf("%w: WeChat Pay takes %s, not %s", payment.ErrRefused, currency, c.Currency)
	}
	product, order := "native", object{
		"appid": g.appID, "mchid": g.merchantID, "out_trade_no": c.ID, "description": fmt.Sprintf("%.40s", c.Subject),
		"time_expire": c.Expires.In(bill.Beijing).Format(time.RFC3339), "notify_url": c.NotifyURL,
		"amount": object{"total": c.Amount, "currency": currency},
	}
	if c.Payer.Mobile {
		product, order["scene_info"] = "h5", object{"payer_client_ip": c.Payer.IP, "h5_info": object{"type": "Wap"}}
	}
	var reply struct {
		Code string `json:"code_url"`
		H5   string `json:"h5_url"`
	}
	switch err := g.call(ctx, http.MethodPost, transactions+product, order, &reply); {
	case failedWith(err, "OUT_TRADE_NO_USED", "ORDER_CLOSED"):
		return payment.Started{}, fmt.Errorf("%w: %w", payment.ErrIDSpent, err)
	case failedWith(err, "PARAM_ERROR", "INVALID_REQUEST", "NO_AUTH", "APPID_MCHID_NOT_MATCH", "MCH_NOT_EXISTS"):
		return payment.Started{}, fmt.Errorf("%w: %w", payment.ErrRefused, err)
	case err != nil:
		return payment.Started{}, err
	case reply.H5 != "":
		return payment.Started{URL: reply.H5 + "&redirect_url=" + url.QueryEscape(c.ReturnURL), Life: h5Life}, nil
	case reply.Code != "":
		return payment.Started{QR: reply.Code, Life: codeLife}, nil
	}
	return payment.Started{}, errors.New("WeChat Pay gave neither a code nor an address")
}

// transaction is what a query or a callback says of a payment.
type transaction struct {
	AppID      string `json:"appid"`
	MerchantID string `json:"mchid"`
	ID         string `json:"out_trade_no"`
	Reference  string `json:"transaction_id"`
	State      string `json:"trade_state"`
	Amount     struct {
		Total money.Amount `json:"total"` // before any coupon, which the payer did not pay and the merchant still gets
	} `json:"amount"`
}

func (t *transaction) outcome() (payment.Outcome, error) {
	o := payment.Outcome{ID: t.ID, Reference: t.Reference}
	switch t.State {
	case "NOTPAY", "USERPAYING", "PAYERROR":
		o.State = payment.Pending
	case "CLOSED", "REVOKED":
		o.State = payment.Closed
	case "SUCCESS", "REFUND": // any refund turns the first into the second
		o.State, o.Amount, o.Currency = payment.Paid, t.Amount.Total, currency
	default:
		return payment.Outcome{}, fmt.Errorf("unknown WeChat Pay trade state %q", t.State)
	}
	return o, nil
}

// Query implements payment.Gateway.
func (g *Gateway) Query(ctx context.Context, id, _ string) (payment.Outcome, error) {
	var t transaction
	switch err := g.call(ctx, http.MethodGet, transactions+"out-trade-no/"+url.PathEscape(id)+"?mchid="+g.merchantID, nil, &t); {
	case failedWith(err, noSuchOrder):
		return payment.Outcome{ID: id, State: payment.Pending}, nil
	case err != nil:
		return payment.Outcome{}, err
	case t.ID != id:
		return payment.Outcome{}, errors.New("WeChat Pay's reply is about another payment")
	}
	return t.outcome()
}

// Close implements payment.Gateway. The reply to a closing is empty, so the payment is asked after whatever it was.
func (g *Gateway) Close(ctx context.Context, id, _ string) (payment.Outcome, error) {
	closeErr := g.call(ctx, http.MethodPost, transactions+"out-trade-no/"+url.PathEscape(id)+"/close", object{"mchid": g.merchantID}, nil)
	o, err := g.Query(ctx, id, "")
	switch {
	case err != nil || o.State != payment.Pending:
		return o, err
	case closeErr != nil && !failedWith(closeErr, noSuchOrder):
		return payment.Outcome{}, closeErr
	}
	return payment.Outcome{ID: id, State: payment.Closed}, nil
}

// Verify implements payment.Gateway.
func (g *Gateway) Verify(ctx context.Context, header http.Header, body []byte) (payment.Outcome, error) {
	if err := g.verify(ctx, header, body, g.strangers.Allow); err != nil {
		return payment.Outcome{}, err
	}
	var notice struct {
		Event    string `json:"event_type"`
		Resource sealed `json:"resource"`
	}
	if json.Unmarshal(body, &notice) != nil {
		return payment.Outcome{}, errors.New("the WeChat Pay callback is not JSON")
	}
	if notice.Event != "TRANSACTION.SUCCESS" {
		return payment.Outcome{}, payment.ErrIgnored
	}
	plain, err := g.open(notice.Resource)
	if err != nil {
		return payment.Outcome{}, err
	}
	var t transaction
	if json.Unmarshal(plain, &t) != nil || t.MerchantID != g.merchantID || t.AppID != g.appID {
		return payment.Outcome{}, errors.New("the WeChat Pay callback is for another merchant or application")
	}
	return t.outcome()
}

// Acknowledgement implements payment.Gateway. WeChat Pay heeds only the status.
func (*Gateway) Acknowledgement() string { return "" }
