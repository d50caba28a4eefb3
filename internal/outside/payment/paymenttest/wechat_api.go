package paymenttest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"railpool/internal/outside/payment"
	"railpool/internal/rail/money"
)

type wechatAnswer struct {
	status int
	body   object
}

func wechatFailure(status int, code string) wechatAnswer {
	return wechatAnswer{status, object{"code": code, "message": "请求失败"}}
}

// wechatRequest has the members of every request that the fake takes.
type wechatRequest struct {
	AppID       string    `json:"appid"`
	MerchantID  string    `json:"mchid"`
	Trade       string    `json:"out_trade_no"`
	Refund      string    `json:"out_refund_no"`
	Description string    `json:"description"`
	Expires     time.Time `json:"time_expire"`
	NotifyURL   string    `json:"notify_url"`
	Amount      struct {
		Total, Refund money.Amount
		Currency      string
	}
	Scene struct {
		IP string                `json:"payer_client_ip"`
		H5 struct{ Type string } `json:"h5_info"`
	} `json:"scene_info"`
}

func (w *fakeWeChat) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	var request wechatRequest
	var answer wechatAnswer
	switch {
	case !authorized(r, body):
		answer = wechatFailure(http.StatusUnauthorized, "SIGN_ERROR")
	case r.URL.Path == "/v3/billdownload/file":
		w.serveBill(out, r.FormValue("token"))
		return
	case r.Method == http.MethodPost && (r.Header.Get("Content-Type") != "application/json" || json.Unmarshal(body, &request) != nil):
		answer = wechatFailure(http.StatusBadRequest, "PARAM_ERROR")
	default:
		answer = w.answer(r, &request, string(body))
	}
	var reply []byte
	if answer.body != nil {
		reply = must(json.Marshal(answer.body))
	}
	if answer.status/100 == 2 {
		w.sign(out.Header(), reply, r.Header.Get("Wechatpay-Serial"), w.signer().key, time.Now())
	}
	out.WriteHeader(answer.status)
	_, _ = out.Write(reply)
}

func (w *fakeWeChat) answer(r *http.Request, request *wechatRequest, body string) wechatAnswer {
	w.mu.Lock()
	defer w.mu.Unlock()
	route := r.Method + " " + r.URL.Path
	switch last := path.Base(route); {
	case route == "GET /v3/certificates" && w.certified:
		c := w.signer()
		return wechatAnswer{http.StatusOK, object{"data": []object{
			{"serial_no": fmt.Sprintf("%X", c.SerialNumber), "encrypt_certificate": seal("certificate", []byte(c.text))},
		}}}
	case route == "POST /v3/pay/transactions/native", route == "POST /v3/pay/transactions/h5":
		return w.order(last, request, body)
	case route == "POST /v3/refund/domestic/refunds":
		return w.applyRefund(request)
	case route == "GET /v3/refund/domestic/refunds/"+last && w.refunded[last] != nil:
		return wechatAnswer{http.StatusOK, wechatRefund(w.refunded[last], last)}
	case route == "GET /v3/bill/tradebill":
		return w.billLink(r.URL.Query())
	case route == "GET /v3/pay/transactions/out-trade-no/"+last && r.FormValue("mchid") == wechatMerchant:
		if t := w.trade(last); t != nil {
			return wechatAnswer{http.StatusOK, wechatTransaction(t)}
		}
		return wechatFailure(http.StatusNotFound, "ORDER_NOT_EXIST")
	case strings.HasPrefix(route, "POST /v3/pay/transactions/out-trade-no/") && last == "close" && request.MerchantID == wechatMerchant:
		return closeTrade(w.trade(path.Base(path.Dir(route))))
	}
	return wechatFailure(http.StatusNotFound, "RESOURCE_NOT_EXISTS")
}

var tradeNumber, refundNumber = regexp.MustCompile(`^[\w|*-]{6,32}$`), regexp.MustCompile(`^[\w|*@-]{1,64}$`)

// order opens a trade. It takes a number again only in the very same request.
func (w *fakeWeChat) order(product string, r *wechatRequest, body string) wechatAnswer {
	_, badIP := netip.ParseAddr(r.Scene.IP)
	switch t := w.trade(r.Trade); {
	case r.AppID != wechatApp || r.MerchantID != wechatMerchant:
		return wechatFailure(http.StatusBadRequest, "APPID_MCHID_NOT_MATCH")
	case !tradeNumber.MatchString(r.Trade) || r.Description == "" || len(r.Description) > 127 || r.Amount.Total <= 0 || r.Amount.Currency != yuan,
		r.NotifyURL == "" || strings.Contains(r.NotifyURL, "?"), product == "h5" && (badIP != nil || r.Scene.H5.Type == ""):
		return wechatFailure(http.StatusBadRequest, "PARAM_ERROR")
	case t == nil:
		// WeChat Pay gives the payer a minute at least.
		if soonest := time.Now().Add(time.Minute); r.Expires.Before(soonest) {
			r.Expires = soonest
		}
		w.orders[r.Trade], w.trades[r.Trade] = product+body, &trade{
			id: r.Trade, reference: fmt.Sprintf("42000000%020d", len(w.trades)), state: payment.Pending, amount: r.Amount.Total, currency: yuan,
			expires: r.Expires, notifyURL: r.NotifyURL, page: strings.TrimSpace(product + " " + r.Scene.IP),
		}
	case t.state == payment.Paid:
		return wechatFailure(http.StatusBadRequest, "ORDERPAID")
	case t.state == payment.Closed:
		return wechatFailure(http.StatusBadRequest, "ORDER_CLOSED")
	case w.orders[r.Trade] != product+body:
		return wechatFailure(http.StatusForbidden, "OUT_TRADE_NO_USED")
	}
	if w.trades[r.Trade].opened = w.now(); product == "h5" {
		return wechatAnswer{http.StatusOK, object{"h5_url": w.server.URL + "/checkmweb?pr=" + r.Trade}}
	}
	return wechatAnswer{http.StatusOK, object{"code_url": "weixin://wxpay/bizpayurl?pr=" + r.Trade}}
}

func closeTrade(t *trade) wechatAnswer {
	switch {
	case t == nil:
		return wechatFailure(http.StatusNotFound, "ORDER_NOT_EXIST")
	case t.state == payment.Paid:
		return wechatFailure(http.StatusBadRequest, "ORDERPAID")
	}
	t.state = payment.Closed
	return wechatAnswer{status: http.StatusNoContent}
}

// applyRefund only accepts a refund. What became of it takes a query to learn.
func (w *fakeWeChat) applyRefund(r *wechatRequest) wechatAnswer {
	t := w.trade(r.Trade)
	switch {
	case !refundNumber.MatchString(r.Refund) || r.Amount.Currency != yuan:
		return wechatFailure(http.StatusBadRequest, "PARAM_ERROR")
	case t == nil:
		return wechatFailure(http.StatusNotFound, "RESOURCE_NOT_EXISTS")
	case w.refunded[r.Refund] == t && wechatRefund(t, r.Refund)["amount"].(object)["refund"] == r.Amount.Refund:
		return wechatAnswer{http.StatusOK, wechatRefund(t, r.Refund)}
	case w.refunded[r.Refund] != nil || t.state != payment.Paid || r.Amount.Total != t.amount || len(t.refunds) == 50:
		return wechatFailure(http.StatusBadRequest, "INVALID_REQUEST")
	case w.spaced && len(t.refunds) > 0 && w.now().Sub(t.refunds[len(t.refunds)-1].at) < time.Minute:
		return wechatFailure(http.StatusTooManyRequests, "FREQUENCY_LIMITED")
	}
	made, lost := w.refund(t, r.Refund, r.Amount.Refund)
	if !made {
		return wechatFailure(http.StatusBadRequest, "INVALID_REQUEST")
	}
	if w.refunded[r.Refund] = t; lost {
		return wechatAnswer{status: http.StatusGatewayTimeout}
	}
	accepted := wechatRefund(t, r.Refund)
	accepted["status"] = "PROCESSING"
	return wechatAnswer{http.StatusOK, accepted}
}

var wechatRefundStatus = map[Fate]string{Delivered: "SUCCESS", Unsettled: "PROCESSING", Bounced: "CLOSED", Stranded: "ABNORMAL", Recalled: "SUCCESS"}

func wechatRefund(t *trade, number string) object {
	r := t.refunds[slices.IndexFunc(t.refunds, func(r refund) bool { return r.id == number })]
	o := object{
		"out_refund_no": number, "out_trade_no": t.id, "status": wechatRefundStatus[r.fate], "user_received_account": "支付用户零钱",
		"amount": object{"total": t.amount, "refund": r.amount, "payer_refund": r.amount - 1},
	}
	if r.fate == Recalled {
		o["user_received_account"] = "商户结算银行账户"
	}
	return o
}
