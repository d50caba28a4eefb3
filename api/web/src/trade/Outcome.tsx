import { t } from "../lib/language";
import type { Order } from "./orders";

const endings = (): Record<NonNullable<Order["reason"]>, string> => ({
  buyer: "",
  void: t("该订单已在窗口作废，票款全额退还。", "A window voided this sale, and returned all the money."),
  not_paid: t("支付超时，订单已关闭。", "The time to pay ran out, and the order was closed."),
  outbid: t(
    "另一位购票人已先为其中一名乘车人支付了同一时段的车票，本订单已取消。",
    "Another buyer paid first for one of these passengers to travel at that time, so this order was cancelled.",
  ),
  train_cancelled: t("列车停运，本订单已关闭。", "The train was cancelled, so this order was closed."),
  replanned: t(
    "列车运行调整，本订单已取消，请重新办理。",
    "The railway changed the train, so this order was cancelled. Please start again.",
  ),
  boarded: t("原票已检票乘车，本次改签已取消。", "The old ticket was used to board, so this change was cancelled."),
  disputed: t("付款人的银行已撤回票款，本订单已关闭。", "The payer’s bank took the money back, so this order was closed."),
  no_places: t("截止时仍无余票，预付款全额退还。", "No places came free in time. The whole prepayment goes back."),
  not_offered: t(
    "时刻表调整后，所候补的车票不再发售，预付款全额退还。",
    "The timetable no longer has that ride. The whole prepayment goes back.",
  ),
});

/** Says why an order has ended, or that it got its backup plan. */
export function Outcome({ order: { reason, plan } }: { order: Order }) {
  const backup = t("首选车票已售完，本订单为备选方案。", "Your first choice was sold out, so this order is for your backup.");
  const text = reason ? endings()[reason] : plan === "backup" && backup;
  return text ? <p class="note warn">{text}</p> : null;
}
