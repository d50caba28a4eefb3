import type { Problem } from "./api";
import { day, moment, money } from "./format";
import { t } from "./language";
import { reasons } from "./reasons";

const byField = (): Record<string, string> => ({
  id_number: t("证件号码有误，请核对。", "Check the ID number."),
  name: t("请核对乘车人姓名。", "Check the passenger’s name."),
  birth_date: t("请核对出生日期。", "Check the date of birth."),
  country: t("请核对证件的签发国家或地区。", "Check the country that issued the document."),
  id_type: t("本铁路不接受此类证件，请换一种。", "The railway does not take this type of document. Choose another."),
  username: t("请换一个用户名。", "Choose another username."),
  password: t("请检查密码。", "Check the password."),
  new_password: t("请换一个新密码。", "Choose another new password."),
  email: t("请核对电子邮箱。", "Check the email address."),
  phone: t("请核对手机号码。", "Check the phone number."),
  from: t("请核对出发站。", "Check where you leave from."),
  to: t("请核对到达站。", "Check where you are going."),
  date: t("请核对日期。", "Check the date."),
  run: t("当天该车次有不止一趟，请重新查询并选择。", "This train leaves more than once that day. Search again, and pick one."),
  minutes: t(
    "请核对分钟数：最多提前 1440 分钟、推迟 2880 分钟，且各站时刻须保持先后顺序。",
    "Check the minutes: up to 1,440 early or 2,880 late, and the calls must stay in order.",
  ),
  car: t("请核对车厢号、席别和席位数。", "Check the car’s number, class and places."),
  cars: t("请核对各车厢的车厢号、席别、席位数和布局。", "Check each car’s number, class, places and layout."),
  extra: t("请选择预售期之后、一年以内的日期。", "Choose a day beyond the sale window, within a year."),
  until: t("请选择今后的日期。", "Choose a day that is still to come."),
  reason: t("请填写简短的原因。", "Give a short reason."),
  reference: t("请核对自有单号。", "Check the reference."),
  fare: t("该乘车人不能购买此票种。", "This passenger cannot have this fare."),
});

const byCode = (): Record<Problem["code"], string> => ({
  timed_out: t(
    "服务器迟迟没有响应。可以放心重试，不会重复下单或扣款。",
    "The server is taking too long. It is safe to try again: nothing is done twice.",
  ),
  internal: t(
    "系统出错了。可以放心重试；如仍不成功，请联系车站。",
    "Something went wrong at the railway. It is safe to try again; if it goes on, tell the staff.",
  ),
  conflict: t(
    "情况已有变化，本次操作未执行。请查看最新情况后再试。",
    "Things have changed, so nothing was done. Look at how they stand now.",
  ),
  price_changed: t("金额已变化，本次未办理，请重新确认。", "The amount has changed. Nothing was done; confirm again if you agree."),
  no_answer: t(
    "连接不上服务器。可以放心重试，不会重复下单或扣款。",
    "The server did not answer. It is safe to try again: nothing is done twice.",
  ),
  unavailable: t("系统繁忙。可以放心重试，不会重复下单或扣款。", "The railway is busy. It is safe to try again: nothing is done twice."),
  invalid: t("填写的内容有误，请修改后再试。", "Something entered is not right. Correct it, and try again."),
  idempotency_mismatch: t(
    "上一次提交其实已经成功，请先查看订单。",
    "Your last try went through after all. Look at the orders before trying again.",
  ),
  unauthenticated: t("密钥或登录已失效，请重新登录。", "That key or session is wrong, or has ended. Sign in again."),
  forbidden: t("没有权限进行此操作。", "You are not allowed to do this."),
  not_found: t("没有找到，请核对后再试。", "That was not found. Check it, and try again."),
  too_large: t("内容太长，请删减后再试。", "That is too long. Shorten it, and try again."),
  too_fast: t("操作太频繁，请稍后再试。", "Too many tries. Wait a moment."),
  username_taken: t("该用户名已被使用，请换一个。", "That username is taken. Choose another."),
  sold_out: t("所选席位已售完。", "Those places have just been sold."),
  journey_conflict: t(
    "乘车人在这段时间已有其他行程，请先退票或改签，或另选车次。",
    "A passenger already has a journey at that time. Refund or change it, or choose another train.",
  ),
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
  no_ticket: t(
    "没有找到车票。请核对是否为购票证件，或先购票。",
    "There is no ticket for this. Use the ID that it was booked with, or buy one.",
  ),
  wrong_station: t("车票不是本站的。", "The ticket is for another station."),
  wrong_train: t("车票不是本车的。", "The ticket is for another train."),
  too_early: t("还没有开始检票，请稍后再来。", "It is too early for this ticket. Come back later."),
  gone: t("已过车票的乘车时间。", "The time for this ticket has passed."),
  already_boarded: t("此票已检票。", "This ticket has boarded already."),
  already_alighted: t("此票已出站。", "This ticket has left by an exit already."),
  refunded: t("此票已退票，请重新购票。", "This ticket has been refunded. Buy a new one."),
  not_valid: t("此票不能乘车，请到窗口办理。", "This ticket is not good for travel. Please go to a window."),
  no_credit: t(
    "代售点的预存款和信用额度不足，本次未办理，请勿收款。",
    "The agency’s deposit and credit do not cover this, so nothing was done. Take no money for it.",
  ),
  promotion_refused: t("此优惠码不能使用，请核对或删除。", "This promotion code cannot be used. Check it, or leave it out."),
  not_changeable: t("这张车票不能这样改签。", "This ticket cannot be changed in this way."),
});

/** Words that fit this very refusal, if there are any. */
function exactly({ code, reason, params, opens_at, total, refund, currency, problems }: Problem) {
  if (opens_at) return t(`${moment(opens_at)} 起售，请届时再来。`, `Sales open on ${moment(opens_at)}. Come back then.`);
  if (reason === "time_in_past" && !params?.station) return undefined; // it is not about a run's call
  const option = problems?.find(({ option }) => option)?.option;
  if (option === "encoding")
    return t(
      "无法识别文件的文字，未作任何更改。请选择其编码后重新检查。",
      "The text cannot be read, so nothing was changed. Choose its encoding, and check again.",
    );
  if (option === "columns")
    return t(
      "无法确定表头的含义，未作任何更改。请在上方指定后重新检查。",
      "The headings are not clear, so nothing was changed. Say above what they mean, and check again.",
    );
  if (problems)
    return t(
      "时刻表有以下错误，未作任何更改。请修改后重新上传。",
      "The timetable has these errors. Nothing was changed: correct them, and upload it again.",
    );
  if (reason && reason in reasons) return t(...reasons[reason](params ?? {}));
  if (code !== "price_changed" || !currency) return undefined;
  const sum = money(refund || (total ?? 0), currency);
  const [zh, en] = refund ? [`现在应退 ${sum}`, `${sum} now comes back`] : [`现在应付 ${sum}`, `${sum} is now due`];
  return t(`金额已变化，${zh}。本次未办理，请重新确认。`, `The amount has changed: ${en}. Nothing was done; confirm again if you agree.`);
}

/** The codes whose words leave the cause open. */
const general = ["invalid", "conflict", "not_found", "too_large", "limit_reached", "forbidden"];

/** Says in the page's language what a refusal means, with the server's English detail where that adds something. */
export function explain(problem: Problem) {
  const { code, field = "", detail } = problem;
  const exact = exactly(problem);
  const ofField =
    code === "invalid"
      ? byField()[
          field
            .replace(/^cars.*/, "cars")
            .split(".")
            .at(-1)!
        ]
      : undefined;
  const text = exact ?? ofField ?? byCode()[code] ?? byCode().conflict;
  return { text: problem.params?.on ? `${day(problem.params.on)}: ${text}` : text, detail: !exact && general.includes(code) ? detail : "" };
}
