package notice

// wording is one event's subject and opening, with names in braces, such as {order}, to fill in.
type wording struct{ subject, text string }

type language struct {
	events    map[Event]wording
	unpriced  map[Event]string            // in place of a text with an amount, for a passenger who is not the payer
	ended     map[Event]map[string]string // in place of a text, by the reason for which the order has ended
	ticket    string                      // name, train, from, to, departure, class and seat
	moved     string                      // the new and the old departure, and the new and the old arrival
	reseated  string                      // the old class and seat
	changes   map[string]string           // by what the railway has done to a ticket
	rights    map[string]string           // by their cause; "" is for any other
	mended    string
	returned  string
	atWindow  string
	contested string
	classes   map[string]string
}

var languages = map[string]language{
	"zh": {
		ticket:   "%s：%s 次，%s → %s，%s 开，%s",
		moved:    "现 %s 开（原 %s），%s 到（原 %s）。",
		reseated: "原席位为%s。",
		changes: map[string]string{
			"downgraded": "原席别已无席位，已为您安排其他席位，差价（如有）退还。",
			"cut_short":  "列车不再停靠{to}，您须提前下车。未乘区间的票款退还。",
			"rebooked":   "{train} 次列车停运，已为您改乘本次列车。",
			"displaced":  "本次列车已无法为您提供此行程或席位，此票目前不能乘车。",
		},
		rights: map[string]string{
			"":           "您可在 {until} 前通过购票渠道或车站窗口全额退票，或免费改签。",
			"connection": "本订单的换乘已无法保证。您可在 {until} 前通过购票渠道或车站窗口全额退票，或免费改签。",
			"displaced":  "您可在 {until} 前通过购票渠道或车站窗口免费改签或全额退票。如有席位空出，我们会优先安排并通知您；否则届时自动全额退款。",
		},
		mended:    "本订单的换乘已恢复。",
		returned:  "退还 {amount}，按原支付方式退回。",
		atWindow:  "有 {at_window} 须到车站窗口领取，请携带乘车人的身份证件。",
		contested: "发卡行已撤回的款项不再重复退还；若发卡行将款项退回铁路，我们将随即退款。",
		classes: map[string]string{
			"business": "商务座", "premium": "特等座", "first": "一等座", "second": "二等座", "soft_sleeper": "软卧",
			"hard_sleeper": "硬卧", "soft_seat": "软座", "hard_seat": "硬座", "standing": "无座",
		},
		ended: map[Event]map[string]string{
			TrainCancelled: {"train_cancelled": "很抱歉，{train} 次列车已停运。本订单尚未支付，已整单取消，请重新购票。"},
			Replanned:      {"replanned": "很抱歉，{train} 次列车运行调整，无法保留您的席位。本订单尚未支付，已整单取消，请重新购票。"},
			Disputed:       {"disputed": "发卡行已撤回本订单的付款 {amount}，候补订单因此取消。"},
			WaitlistLapsed: {
				"train_cancelled": "很抱歉，您候补的列车已停运。预付款将全额退还。",
				"not_offered":     "很抱歉，时刻表调整后，您候补的车票不再发售。预付款将全额退还。",
			},
		},
		unpriced: map[Event]string{
			Paid:     "您的车票已出票。请凭购票时使用的身份证件或车票二维码乘车。",
			Refunded: "您的车票已退票，不能再乘车。票款退还给付款人。",
			Disputed: "付款人的发卡行已撤回票款，您的车票已作废，不能再乘车。",
		},
		events: map[Event]wording{
			Held:           {"订单 {order} 待支付", "订单已提交。请在 {expires} 前支付 {amount}，逾期订单自动取消。"},
			Paid:           {"订单 {order} 购票成功", "已收到您支付的 {amount}。请凭购票时使用的身份证件或车票二维码乘车。"},
			Copy:           {"订单 {order} 的车票", "应您的要求，现重新发送本订单的有效车票。请凭购票时使用的身份证件或车票二维码乘车。"},
			Expired:        {"订单 {order} 已过期", "订单未在规定时间内支付，已自动取消。此后到账的款项将全额退回。"},
			Outbid:         {"订单 {order} 已取消", "另一位购票人已先为其中一名乘车人支付了同一时段的车票，本订单已自动取消。此后到账的款项将全额退回。"},
			Printed:        {"订单 {order} 车票已取出", "下列车票已在“{place}”打印。此后退票或改签须到车站窗口办理。如非乘车人本人取票，请持身份证件到窗口说明。"},
			NoShow:         {"订单 {order}：未乘 {train} 次列车", "下列车票开车时未检票，其席位已重新发售。在行程结束前且不晚于当天，仍可改签。如您已在车上，请联系列车员安排席位。"},
			Refunded:       {"订单 {order} 退款通知", "退款金额为 {amount}，按原支付方式退回。"},
			RefundAtWindow: {"订单 {order} 退款请到窗口领取", "{amount} 的退款无法按原支付方式退回。请携带订单号和身份证件到车站窗口领取现金。"},
			RefundFailed:   {"订单 {order} 退款未能到账", "{amount} 的退款未能退回原支付账户。这笔款项仍属于您，我们将重新退款，或通知您到车站窗口领取。"},
			Disputed:       {"订单 {order} 的付款已被撤回", "发卡行已撤回本订单的付款 {amount}。下方如列有车票，均已作废，不能再乘车。"},
			Changed:        {"订单 {order} 改签成功", "改签已完成，原车票作废。请按新车票乘车。"},
			Retimed:        {"订单 {order} 列车时刻调整", "您所乘列车的时刻有调整，请按新的时刻乘车。"},
			Replanned:      {"订单 {order}：{train} 次列车运行调整", "很抱歉，{train} 次列车运行调整，您的车票有以下变动。"},
			TrainCancelled: {"订单 {order}：{train} 次列车停运", "很抱歉，{train} 次列车已停运。下列该车次的车票全额退款，不收手续费。其他车次的车票仍然有效。"},
			WaitlistJoined: {"候补订单 {order} 已生效", "已收到预付款 {amount}。目前尚未出票，兑现结果将另行通知。"},
			WaitlistServed: {"候补订单 {order} 兑现成功", "您的候补订单已兑现。请凭购票时使用的身份证件或车票二维码乘车。"},
			WaitlistLapsed: {"候补订单 {order} 未能兑现", "很抱歉，截止时仍无余票。预付款将全额退还。"},
			PasswordReset:  {"重置密码", "请在 {expires} 前通过下方链接为账号 {username} 设置新密码。如非本人操作，请忽略本邮件，密码不会改变。"},
		},
	},
	"en": {
		ticket:   "%s: train %s, %s → %s, leaves %s, %s",
		moved:    "It now leaves %s (was %s) and arrives %s (was %s).",
		reseated: "Your place was %s.",
		changes: map[string]string{
			"downgraded": "No place like yours is left, so you have another. Any difference in the fare is returned.",
			"cut_short":  "The train no longer calls at {to}, so your ride ends sooner. The fare for the rest is returned.",
			"rebooked":   "Train {train} is cancelled, and you have a place on this one instead.",
			"displaced":  "The train no longer makes this ride or has no place for you, so you cannot travel on this ticket.",
		},
		rights: map[string]string{
			"": "Until {until} you can have it refunded in full or change it for nothing, where you bought it or at a window.",
			"connection": "A connection in your order no longer holds. Until {until} you can have this ticket refunded in full " +
				"or change it for nothing, where you bought it or at a window.",
			"displaced": "Until {until} you can change it for nothing or have it refunded in full, where you bought it or at a window. " +
				"If a place comes free first, it is yours and we will write. Otherwise we refund the ticket then.",
		},
		mended:    "The connection in your order holds again.",
		returned:  "{amount} goes back the way you paid.",
		atWindow:  "{at_window} is waiting at any station window. Take a passenger's ID to collect it.",
		contested: "What your bank has taken back is not refunded as well. If the bank returns it to us, we refund it then.",
		classes: map[string]string{
			"business": "business class", "premium": "premium class", "first": "first class", "second": "second class",
			"soft_sleeper": "soft sleeper", "hard_sleeper": "hard sleeper", "soft_seat": "soft seat", "hard_seat": "hard seat",
		},
		ended: map[Event]map[string]string{
			TrainCancelled: {"train_cancelled": "We are sorry: train {train} is cancelled. Your order was not yet paid, and all of it is cancelled. Please book again."},
			Replanned:      {"replanned": "We are sorry: train {train} has changed, and we cannot keep your places. Your order was not yet paid, and all of it is cancelled. Please book again."},
			Disputed:       {"disputed": "Your bank has taken back {amount} that was paid for this order, so your waitlist request is cancelled."},
			WaitlistLapsed: {
				"train_cancelled": "We are sorry: the train that you were waiting for is cancelled. Your prepayment is returned in full.",
				"not_offered":     "We are sorry: the timetable no longer has the ride that you were waiting for. Your prepayment is returned in full.",
			},
		},
		unpriced: map[Event]string{
			Paid:     "Your ticket is issued. Board with the ID that it was booked with, or with its QR code.",
			Refunded: "Your ticket has been refunded and is no longer valid. The money goes back to whoever paid.",
			Disputed: "The payer's bank has taken the fare back, so your ticket is no longer valid.",
		},
		events: map[Event]wording{
			Held:    {"Order {order} awaits payment", "Your order is placed. Pay {amount} by {expires}, or the order lapses."},
			Paid:    {"Order {order} is paid", "We have received {amount}. Board with the ID that you booked with, or with the ticket's QR code."},
			Copy:    {"Your tickets for order {order}", "As you asked, here again are the valid tickets of this order. Travel with the document that you booked with, or with a ticket's QR code."},
			Expired: {"Order {order} has expired", "The order was not paid in time, and holds no seats. A payment that arrives now is returned in full."},
			Outbid:  {"Order {order} is cancelled", "Another buyer has paid first for one of your passengers to travel at that time, so your seats are released. Any payment that arrives later is returned in full."},
			Printed: {"A ticket of order {order} has been printed", "The ticket below was printed at {place}. Only a station window can now refund or change it. If its passenger did not collect it, they should take their ID to a window."},
			NoShow: {"Train {train} of order {order} left without you", "The ticket below was not used to board, so its place is on sale again. " +
				"You can still change it today, until its ride would have ended. If you are on the train, ask the conductor for a place."},
			Refunded:       {"Refund for order {order}", "Your refund is {amount}. It goes back the way you paid."},
			RefundAtWindow: {"Collect your refund for order {order}", "Your refund of {amount} could not go back the way you paid. Take the order's number and your ID to a station window to have it in cash."},
			RefundFailed: {"Your refund for order {order} did not arrive", "Your refund of {amount} could not be paid into the account that you paid from. " +
				"We still owe it to you, and will send it again or tell you to collect it at a station window."},
			Disputed: {"The payment for order {order} is disputed", "Your bank has taken back {amount} that was paid for this order. " +
				"Any ticket that is listed below is no longer valid."},
			Changed:        {"Order {order} is changed", "Your change is complete. Travel on the new tickets; the old ones are void."},
			Retimed:        {"New times for order {order}", "Your train's times have changed. Please travel by the new times."},
			Replanned:      {"Train {train} of order {order} has changed", "We are sorry: train {train} has changed, and so have the tickets below."},
			TrainCancelled: {"Train {train} of order {order} is cancelled", "We are sorry: train {train} is cancelled. Its tickets below are refunded in full, with no fee. Tickets for other trains stand."},
			WaitlistJoined: {"Order {order} is on the waitlist", "We have received your prepayment of {amount}. You have no ticket yet; we will write when you have."},
			WaitlistServed: {"Waitlist order {order} has seats", "Seats came free, and your tickets are issued. Board with the ID that you booked with, or with the ticket's QR code."},
			WaitlistLapsed: {"Waitlist order {order} has lapsed", "We are sorry: no seats came free in time. Your prepayment is returned in full."},
			PasswordReset:  {"Reset your password", "Choose a new password for {username} at the link below by {expires}. If you did not ask for this, ignore it and your password stays as it is."},
		},
	},
}
