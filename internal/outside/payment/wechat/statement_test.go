package wechat

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"railpool/internal/outside/payment"
	"railpool/internal/outside/payment/bill"
)

const olderBill = "交易时间,商户订单号,交易状态,总金额,商户退款单号,退款金额,商品名称\n" +
	"`2027-03-20 08:00:00,`PAY001,`SUCCESS,`538.00,`0,`0.00,`tea, hot\n" +
	"`2027-03-20 09:00:00,`PAY001,`REFUND,`0.00,`R1_PAY001,`511.00,`tea\n" +
	"总交易单数,总交易额\n`2,`538.00\n"

func TestTheOlderLayoutOfTheBillIsRead(t *testing.T) {
	entries, err := readBill(strings.NewReader(olderBill))
	require.NoError(t, err)
	at := time.Date(2027, 3, 20, 8, 0, 0, 0, bill.Beijing)
	require.Equal(t, []payment.Entry{
		{Payment: "PAY001", Amount: 53800, Currency: "CNY", At: at},
		{Payment: "PAY001", Refund: "R1", Amount: 51100, Currency: "CNY", At: at.Add(time.Hour)},
	}, entries)
}

func TestABillThatCannotBeReadSaysWhy(t *testing.T) {
	for want, change := range map[string][2]string{
		"no column 商户订单号": {"商户订单号", "订单"}, "line 3: unknown kind": {"REFUND", "GIFT"}, "line 2: too few": {",`538.00,`0,", ""},
	} {
		_, err := readBill(strings.NewReader(strings.Replace(olderBill, change[0], change[1], 1)))
		require.ErrorContains(t, err, want)
	}
}
