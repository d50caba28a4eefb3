package paymenttest

import (
	"compress/gzip"
	"crypto/sha1"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"railpool/internal/outside/payment"
	"railpool/internal/rail/money"
)

const wechatHeadings = "交易时间,公众账号ID,商户号,特约商户号,设备号,微信订单号,商户订单号,用户标识,交易类型,交易状态,付款银行,货币种类," +
	"应结订单金额,代金券金额,微信退款单号,商户退款单号,退款金额,充值券退款金额,退款类型,退款状态,商品名称,商户数据包,手续费,费率,订单金额,申请退款金额,费率备注"

// billLink makes a day's bill, and keeps it under its hash to be fetched. The caller holds mu.
func (w *fakeWeChat) billLink(query url.Values) wechatAnswer {
	date := query.Get("bill_date")
	if _, err := time.Parse(time.DateOnly, date); err != nil || query.Get("bill_type") != "ALL" || query.Get("tar_type") != "GZIP" {
		return wechatFailure(http.StatusBadRequest, "PARAM_ERROR")
	}
	rows := w.billRows(date)
	if !w.hasBill(date, len(rows)) {
		return wechatFailure(http.StatusBadRequest, "NO_STATEMENT_EXIST")
	}
	totals := []string{"总交易单数,应结订单总金额,退款总金额,充值券退款总金额,手续费总金额,订单总金额,申请退款总金额", fmt.Sprint("`", len(rows), strings.Repeat(",`0.00", 6)), ""}
	text := strings.Join(slices.Concat([]string{"\ufeff" + wechatHeadings}, rows, totals), "\r\n")
	hash := fmt.Sprintf("%x", sha1.Sum([]byte(text)))
	w.bills[hash] = text
	address := w.server.URL + "/v3/billdownload/file?token=" + hash
	return wechatAnswer{http.StatusOK, object{"hash_type": "SHA1", "hash_value": hash, "download_url": address}}
}

// billRows lists each refund that was accepted, whatever became of it. What is settled is a fen less than the order, for a coupon.
func (w *fakeWeChat) billRows(date string) (rows []string) {
	row := func(t *trade, kind string, at time.Time, paid money.Amount, number string, refunded money.Amount) {
		if when := beijingTime(at); strings.HasPrefix(when, date) {
			rows = append(rows, "`"+strings.Join([]string{
				when, wechatApp, wechatMerchant, "0", "", t.reference, t.id, "payer", "NATIVE", kind, "OTHERS", yuan, max(0, paid-1).Format(yuan), "0.01",
				"0", number, max(0, refunded-1).Format(yuan), "0.00", "", "", "火车票,1 张", "", "0.00000", "0.60%",
				paid.Format(yuan), refunded.Format(yuan), "",
			}, ",`"))
		}
	}
	for _, t := range w.trades {
		if t.state == payment.Paid {
			row(t, "SUCCESS", t.paid, t.amount, "0", 0)
		}
		for _, r := range t.refunds {
			row(t, "REFUND", r.at, 0, r.id, r.amount)
		}
	}
	return rows
}

// serveBill writes a bill, which has no signature.
func (w *fakeWeChat) serveBill(out http.ResponseWriter, token string) {
	w.mu.Lock()
	text := w.bills[token]
	w.mu.Unlock()
	packed := gzip.NewWriter(out)
	_, _ = io.WriteString(packed, text)
	_ = packed.Close()
}
