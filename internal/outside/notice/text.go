package notice

import (
	"fmt"
	"strings"
	"time"
	"unicode"
)

// Message is a notice in words.
type Message struct {
	Notice
	Subject string `json:"subject"`
	Text    string `json:"text"`
}

// wording is one event's subject and opening, with {order}, {amount}, {expires} and {place} to fill in.
type wording struct{ subject, text string }

type language struct {
	events   map[Event]wording
	unpriced map[Event]string // in place of a text with an amount, for a passenger who is not the payer
	ticket   string           // name, train, from, to, departure, class and seat
}

var languages = map[string]language{
	"zh": {
		ticket: "%s：%s 次，%s → %s，%s 开，%s",
		unpriced: map[Event]string{
			Paid:     "您的车票已出票。请携带购票时使用的身份证件乘车。",
			Refunded: "您的车票已退票，不能再乘车。票款退还给付款人。",
		},
		events: map[Event]wording{
			Held:           {"订单 {order} 待支付", "订单已提交。请在 {expires} 前支付 {amount}，逾期订单自动取消。"},
			Paid:           {"订单 {order} 购票成功", "已收到您支付的 {amount}。请携带购票时使用的身份证件乘车。"},
			Expired:        {"订单 {order} 已过期", "订单未在规定时间内支付，已自动取消。此后到账的款项将全额退回。"},
			Outbid:         {"订单 {order} 已取消", "另一位购票人已先为其中一名乘车人支付了同一时段的车票，本订单已自动取消。此后到账的款项将全额退回。"},
			Printed:        {"订单 {order} 车票已取出", "下列车票已在“{place}”打印。此后退票或改签须到车站窗口办理。如非乘车人本人取票，请持身份证件到窗口说明。"},
			Refunded:       {"订单 {order} 退款通知", "退款金额为 {amount}，按原支付方式退回；现金支付的请到车站窗口领取。"},
			RefundAtWindow: {"订单 {order} 退款请到窗口领取", "{amount} 的退款无法按原支付方式退回。请携带订单号和身份证件到车站窗口领取现金。"},
			Changed:        {"订单 {order} 改签成功", "改签已完成，原车票作废。请按新车票乘车。"},
			Retimed:        {"订单 {order} 列车时刻调整", "您所乘列车的时刻有调整，请按新的时刻乘车。"},
			TrainCancelled: {"订单 {order} 列车停运", "很抱歉，您所订的列车已停运。已支付的票款将全额退还，不收手续费。"},
			WaitlistJoined: {"候补订单 {order} 已生效", "已收到预付款 {amount}。目前尚未出票，兑现结果将另行通知。"},
			WaitlistServed: {"候补订单 {order} 兑现成功", "您的候补订单已兑现。请携带购票时使用的身份证件乘车。"},
			WaitlistLapsed: {"候补订单 {order} 未能兑现", "很抱歉，截止时仍无余票。预付款将全额退还。"},
			PasswordReset:  {"重置密码", "请在 {expires} 前通过下方链接设置新密码。如非本人操作，请忽略本邮件，密码不会改变。"},
		},
	},
	"en": {
		ticket: "%s: train %s, %s → %s, leaves %s, %s",
		unpriced: map[Event]string{
			Paid:     "Your ticket is issued. Travel with the ID that it was booked with.",
			Refunded: "Your ticket has been refunded and is no longer valid. The money goes back to whoever paid.",
		},
		events: map[Event]wording{
			Held:           {"Order {order} awaits payment", "Your order is placed. Pay {amount} by {expires}, or the order lapses."},
			Paid:           {"Order {order} is paid", "We have received {amount}. Travel with the ID that you booked with."},
			Expired:        {"Order {order} has expired", "The order was not paid in time, and holds no seats. A payment that arrives now is returned in full."},
			Outbid:         {"Order {order} is cancelled", "Another buyer has paid first for one of your passengers to travel at that time, so your seats are released. Any payment that arrives later is returned in full."},
			Printed:        {"A ticket of order {order} has been printed", "The ticket below was printed at {place}. Only a station window can now refund or change it. If its passenger did not collect it, they should take their ID to a window."},
			Refunded:       {"Refund for order {order}", "Your refund is {amount}. It goes back the way you paid; cash is paid out at a station window."},
			RefundAtWindow: {"Collect your refund for order {order}", "Your refund of {amount} could not go back the way you paid. Take the order's number and your ID to a station window to have it in cash."},
			Changed:        {"Order {order} is changed", "Your change is complete. Travel on the new tickets; the old ones are void."},
			Retimed:        {"New times for order {order}", "Your train's times have changed. Please travel by the new times."},
			TrainCancelled: {"The train of order {order} is cancelled", "We are sorry: your train is cancelled. Any fare you paid is returned in full, with no fee."},
			WaitlistJoined: {"Order {order} is on the waitlist", "We have received your prepayment of {amount}. You have no ticket yet; we will write when you have."},
			WaitlistServed: {"Waitlist order {order} has seats", "Seats came free, and your tickets are issued. Travel with the ID that you booked with."},
			WaitlistLapsed: {"Waitlist order {order} has lapsed", "We are sorry: no seats came free in time. Your prepayment is returned in full."},
			PasswordReset:  {"Reset your password", "Choose a new password at the link below by {expires}. If you did not ask for this, ignore it and your password stays as it is."},
		},
	},
}

// render words a notice in its own language, or else in fallback.
func render(n Notice, fallback string) (Message, error) {
	if _, ok := languages[n.Language]; !ok {
		n.Language = fallback
	}
	lang := languages[n.Language]
	words, ok := lang.events[n.Event]
	if !ok {
		return Message{}, fmt.Errorf("no wording for the event %q", n.Event)
	}

	if text, ok := lang.unpriced[n.Event]; ok && n.Currency == "" {
		words.text = text
	}

	var tickets []string
	for _, t := range n.Tickets {
		departs := t.Departs
		if at, err := time.Parse(time.RFC3339, t.Departs); err == nil {
			departs = at.Format("2006-01-02 15:04")
		}
		place := strings.TrimSpace(t.Class + " " + t.Seat)
		tickets = append(tickets, oneLine(fmt.Sprintf(lang.ticket, t.Name, t.Train, t.From, t.To, departs, place)))
	}
	fill := strings.NewReplacer(
		"{order}", n.Order,
		"{place}", n.Place,
		"{amount}", n.Amount.Format(n.Currency)+" "+n.Currency,
		"{expires}", n.Expires.In(time.FixedZone("", n.Offset)).Format("2006-01-02 15:04 (UTC-07:00)"),
	).Replace

	subject := oneLine(fill(words.subject))
	text := subject + "\n\n" + oneLine(fill(words.text)) + "\n"
	if len(tickets) > 0 {
		text += "\n" + strings.Join(tickets, "\n") + "\n"
	}
	if n.Link != "" {
		text += "\n" + oneLine(n.Link) + "\n"
	}
	return Message{Notice: n, Subject: subject, Text: text}, nil
}

// oneLine keeps a passenger's words from starting a line, or reordering one, as if they were ours.
func oneLine(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Bidi_Control)
	}), " ")
}
