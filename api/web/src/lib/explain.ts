import type { Schemas } from "./api";
import { moment, money } from "./format";
import { t } from "./language";

const byField = (): Record<string, string> => ({
  id_number: t("证件号码有误，请核对。", "Check the ID number."),
  name: t("请核对乘车人姓名。", "Check the passenger’s name."),
  username: t("请换一个用户名。", "Choose another username."),
  password: t("请检查密码。", "Check the password."),
  new_password: t("请换一个新密码。", "Choose another new password."),
  email: t("请核对电子邮箱。", "Check the email address."),
  phone: t("请核对手机号码。", "Check the phone number."),
  from: t("请核对出发站。", "Check where you leave from."),
  to: t("请核对到达站。", "Check where you are going."),
  date: t("请核对日期。", "Check the date."),
  run: t("当天该车次有不止一趟，请重新查询并选择。", "This train leaves more than once that day. Search again, and pick one."),
  fare: t("该乘车人不能购买此票种。", "This passenger cannot have this fare."),
});

const byCode = (): Record<string, string> => ({
  no_answer: t(
    "连接不上服务器。可以放心重试，不会重复下单或扣款。",
    "The server did not answer. It is safe to try again: nothing is done twice.",
  ),
  unavailable: t("系统繁忙。可以放心重试，不会重复下单或扣款。", "The railway is busy. It is safe to try again: nothing is done twice."),
  invalid: t("填写的内容有误。", "Something entered is not right."),
  idempotency_mismatch: t(
    "上一次提交其实已经成功，请先查看订单。",
    "Your last try went through after all. Look at the orders before trying again.",
  ),
  unauthenticated: t("登录信息不正确或已过期。", "Those details are wrong, or have expired."),
  forbidden: t("没有权限进行此操作。", "You are not allowed to do this."),
  not_found: t("没有找到。", "Not found."),
  too_large: t("内容太大。", "That is too large."),
  too_fast: t("操作太频繁，请稍后再试。", "Too many tries. Wait a moment."),
  username_taken: t("该用户名已被使用。", "That username is taken."),
  sold_out: t("所选席位已售完。", "Those places have just been sold."),
  journey_conflict: t("乘车人在这段时间已有其他行程。", "A passenger already has a journey at that time."),
  not_on_sale: t("该车次现在不售票。", "This train is not on sale now."),
  order_closed: t("该订单已关闭。", "This order is closed."),
  unpaid_order: t("请先支付或取消未完成的订单。", "First pay or cancel your unpaid order."),
  buying_blocked: t("今天取消的订单过多，请明天再购票。", "Too many orders were cancelled today. You can buy again tomorrow."),
  limit_reached: t("已达到数量上限。", "A limit has been reached."),
  already_collected: t("车票已取出，请到窗口办理。", "This ticket has been collected. Please go to a window."),
  not_collectable: t("这张车票现在不能取票。", "This ticket cannot be collected now."),
  not_refundable: t("这张车票不能在此退票。", "This ticket cannot be refunded here."),
  version_changed: t(
    "同事刚刚作了修改，您的操作未执行。请先查看最新情况，再重试。",
    "A colleague has just changed this, so nothing was done. Look at how it stands now, and then try again.",
  ),
  not_changeable: t("这张车票不能这样改签。", "This ticket cannot be changed in this way."),
});

/** Says in the page's language what a refusal means. */
export function explain({ code, field, opens_at, total, refund, currency }: Schemas["Problem"]) {
  if (opens_at) return t(`${moment(opens_at)} 起售。`, `Sales open on ${moment(opens_at)}.`);
  if (code === "price_changed" && currency) {
    const sum = money(refund || (total ?? 0), currency);
    return refund
      ? t(
          `金额已变化，现在应退 ${sum}。本次未办理，请重新确认。`,
          `The amount has changed: ${sum} now comes back. Nothing was done; confirm again if you agree.`,
        )
      : t(
          `金额已变化，现在应付 ${sum}。本次未办理，请重新确认。`,
          `The amount has changed: ${sum} is now due. Nothing was done; confirm again if you agree.`,
        );
  }
  const ofField = code === "invalid" ? byField()[field?.split(".").at(-1) ?? ""] : undefined;
  return ofField ?? byCode()[code] ?? t("操作没有成功。", "That did not work.");
}
