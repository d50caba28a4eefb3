package paymenttest

import (
	"archive/zip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/simplifiedchinese"

	"railpool/internal/outside/payment"
	"railpool/internal/rail/money"
)

// alipayReply is a reply's business member. nil is a reply that gets lost.
type alipayReply map[string]string

func alipayFailure(subCode string) alipayReply {
	return alipayReply{"code": "40004", "msg": "Business Failed", "sub_code": subCode, "sub_msg": "业务处理失败"}
}

func (a fakeAlipay) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/bill" {
		a.serveBill(w, r.FormValue("date"))
		return
	}
	method := r.FormValue("method")
	content, err := a.request(r.Form)
	if err != nil {
		fmt.Fprintf(w, `{"error_response":{"code":"40002","msg":"Invalid Arguments","sub_code":%q}}`, err.Error())
		return
	}
	reply := a.answer(method, content)
	if reply == nil {
		w.WriteHeader(http.StatusGatewayTimeout)
		return
	}
	if reply["code"] == "" {
		reply["code"], reply["msg"] = "10000", "Success"
	}
	// Alipay escapes slashes, so a reply that is encoded again no longer matches its signature.
	member := strings.ReplaceAll(string(must(json.Marshal(reply))), "/", `\/`)
	fmt.Fprintf(w, `{"%s_response":%s`, strings.ReplaceAll(method, ".", "_"), member)
	if method != downloadCertificate {
		if a.certified {
			fmt.Fprintf(w, `,"alipay_cert_sn":%q`, a.signer().alipaySerial())
		}
		fmt.Fprintf(w, `,"sign":%q`, rsa2(a.signer().key, member))
	}
	fmt.Fprint(w, "}")
}

const downloadCertificate = "alipay.open.app.alipaycert.download"

func (a fakeAlipay) answer(method string, content map[string]string) alipayReply {
	a.mu.Lock()
	defer a.mu.Unlock()
	switch date := content["bill_date"]; {
	case method == downloadCertificate && content["alipay_cert_sn"] == a.signer().alipaySerial():
		return alipayReply{"alipay_cert_content": base64.StdEncoding.EncodeToString([]byte(a.signer().text + certificates().issuer.text))}
	case method != "alipay.data.dataservice.bill.downloadurl.query":
	case a.hasBill(date, len(a.billRows(date))):
		return alipayReply{"bill_download_url": a.server.URL + "/bill?date=" + date}
	default:
		return alipayFailure("isp.bill_not_exist")
	}
	t := a.trade(content["out_trade_no"])
	if t == nil {
		return alipayFailure("ACQ.TRADE_NOT_EXIST")
	}
	reply := alipayReply{"out_trade_no": t.id, "trade_no": t.reference}
	earlier := slices.IndexFunc(t.refunds, func(r refund) bool { return r.id == content["out_request_no"] })
	switch method {
	case "alipay.trade.query":
		reply["trade_status"], reply["total_amount"] = alipayStatus(t), t.amount.Format(yuan)
		if t.state == payment.Paid {
			reply["send_pay_date"] = beijingTime(t.paid)
		}
	case "alipay.trade.close":
		if t.state != payment.Pending {
			return alipayFailure("ACQ.TRADE_STATUS_ERROR")
		}
		t.state = payment.Closed
	case "alipay.trade.fastpay.refund.query":
		if earlier >= 0 && t.refunds[earlier].fate == Delivered {
			reply["refund_status"], reply["refund_amount"] = "REFUND_SUCCESS", t.refunds[earlier].amount.Format(yuan)
		}
	case "alipay.trade.refund":
		amount, err := money.Parse(content["refund_amount"], yuan)
		switch {
		case err != nil:
			return alipayFailure("ACQ.REASON_TRADE_REFUND_FEE_ERR")
		case t.state != payment.Paid:
			return alipayFailure("ACQ.TRADE_STATUS_ERROR")
		case earlier >= 0 && t.refunds[earlier].amount != amount:
			return alipayFailure("ACQ.DISCORDANT_REPEAT_REQUEST")
		case earlier >= 0:
			reply["fund_change"] = "N"
		default:
			made, lost := a.refund(t, content["out_request_no"], amount)
			if !made {
				return alipayFailure("ACQ.REFUND_AMT_NOT_EQUAL_TOTAL")
			}
			if lost {
				return nil
			}
			if reply["fund_change"] = "N"; a.fate == Delivered {
				reply["fund_change"] = "Y"
			}
		}
		reply["refund_fee"] = t.refunded().Format(yuan)
	default:
		return alipayReply{"code": "40002", "sub_code": "isv.invalid-method"}
	}
	return reply
}

const billHeader = "支付宝交易号,商户订单号,业务类型,商品名称,创建时间,完成时间,门店编号,门店名称,操作员,终端号,对方账户," +
	"订单金额（元）,商家实收（元）,支付宝红包（元）,集分宝（元）,支付宝优惠（元）,商家优惠（元）,券核销金额（元）,券名称," +
	"商家红包消费金额（元）,卡消费金额（元）,退款批次号/请求号,服务费（元）,分润（元）,备注\r\n"

// billRows returns the details of a day's bill. The caller holds mu.
func (a fakeAlipay) billRows(date string) (rows []string) {
	row := func(t *trade, kind string, at time.Time, amount money.Amount, request string) {
		if when := beijingTime(at); strings.HasPrefix(when, date) {
			rows = append(rows, fmt.Sprintf(
				"%s\t,%s\t,%s\t,火车票,%s,%[4]s,\t,\t,\t,\t,*乘客,%s,%[5]s,0.00,0.00,0.00,0.00,0.00,,0.00,0.00,%s\t,0.00,0.00,\r\n",
				t.reference, t.id, kind, when, amount.Format(yuan), request))
		}
	}
	for _, t := range a.trades {
		if t.state == payment.Paid {
			row(t, "交易", t.paid, t.amount, "")
		}
		for _, r := range t.refunds {
			if r.fate == Delivered {
				row(t, "退款", r.at, -r.amount, r.id)
			}
		}
	}
	return rows
}

// serveBill writes a day's bill: a zip of a summary and the details, in GBK.
func (a fakeAlipay) serveBill(w http.ResponseWriter, date string) {
	a.mu.Lock()
	rows := strings.Join(a.billRows(date), "")
	a.mu.Unlock()

	archive, gbk := zip.NewWriter(w), simplifiedchinese.GBK.NewEncoder()
	for name, text := range map[string]string{
		"业务明细(汇总).csv": "#支付宝业务汇总查询\r\n门店编号,门店名称,交易订单总笔数,退款订单总笔数,订单金额（元）\r\n",
		"业务明细.csv":     "#支付宝业务明细查询\r\n#账号：[" + alipaySeller + "]\r\n" + billHeader + rows + "#业务明细列表结束\r\n",
	} {
		if file, err := archive.Create(must(gbk.String(name))); err == nil {
			_, _ = io.WriteString(file, must(gbk.String(text)))
		}
	}
	_ = archive.Close()
}
