import type { Schemas } from "../lib/api";
import { moment, money } from "../lib/format";
import { count, t } from "../lib/language";
import { railway } from "../lib/railway";
import { className, jobName, keyRoleName, methodName, outcomeName, refundReasonName } from "../lib/words";
import { Table } from "../ui/Table";

type Deed = Schemas["Deed"];
type Words = Record<string, [zh: string, en: string]>;

/** Looks a code up. One that has no words is shown as it is. */
const say = (words: Words, code: string) => (Object.hasOwn(words, code) ? t(...words[code]!) : code);

const actions: Record<Deed["action"], [zh: string, en: string]> = {
  ordered: ["下单", "Ordered"],
  paid: ["收款", "Paid"],
  cancelled: ["取消订单", "Cancelled"],
  expired: ["订单超时", "Expired"],
  dropped: ["移除车票", "Ticket removed"],
  named: ["填写团体乘车人", "Group’s members named"],
  assisted: ["变更协助需求", "Assistance changed"],
  served: ["候补成功", "Served from the waitlist"],
  refunded: ["退票", "Refunded"],
  changed: ["改签", "Changed"],
  replanned: ["铁路调整车票", "Changed by the railway"],
  paid_out: ["窗口付出退款", "Refund paid out"],
  printed: ["打印车票", "Printed"],
  print_failed: ["打印失败", "Print failed"],
  scanned: ["检票", "Scanned"],
  unscanned: ["撤销检票", "Scan undone"],
  extended: ["补票", "Extended"],
  forfeited: ["未乘车，席位收回", "Place forfeited"],
  looked_up: ["查询旅客", "Looked up"],
  corrected: ["更正乘车人", "Passenger corrected"],
  resent: ["重发通知", "Notice sent again"],
  reprinted: ["补打车票", "Printed again"],
  waived: ["免收手续费", "Fee waived"],
  suspended: ["停用账户", "Account suspended"],
  reinstated: ["恢复账户", "Account reinstated"],
  barred: ["限制购票", "Barred from buying"],
  unbarred: ["解除购票限制", "Bar lifted"],
  exported: ["导出个人数据", "Personal data exported"],
  erased: ["删除个人数据", "Personal data erased"],
  imported: ["导入时刻表", "Timetable imported"],
  day_added: ["提前开售", "Day opened early"],
  run_changed: ["调整列车", "Run changed"],
  prices_set: ["设置浮动票价", "Prices set"],
  promotion_set: ["设置优惠码", "Promotion set"],
  quotas_set: ["设置票额", "Quotas set"],
  shift_closed: ["交班", "Shift closed"],
  terms_set: ["设置代售条件", "Agency’s terms set"],
  transferred: ["代售点往来款", "Agency’s transfer"],
  task_retried: ["重发退款或通知", "Refund or notice retried"],
  task_discarded: ["放弃通知", "Notice given up"],
  refund_in_cash: ["改退现金", "Refund turned to cash"],
  key_added: ["添加密钥", "Key added"],
  key_rotated: ["更换密钥", "Key rotated"],
  key_revoked: ["吊销密钥", "Key revoked"],
  staff_added: ["添加员工", "Staff added"],
  staff_changed: ["变更员工账户", "Staff changed"],
  signed_in: ["登录", "Signed in"],
};

export const actionOptions = () => Object.keys(actions).map((code): [string, string] => [code, say(actions, code)]);

const kinds: Words = { sale: ["购票", "A sale"], change: ["改签", "A change"], waitlist: ["候补", "A waitlist request"] };

/** Why an order ended. */
const endings: Words = {
  buyer: ["购票人取消", "By the buyer"],
  not_paid: ["未按时支付", "Not paid in time"],
  outbid: ["乘车人的另一订单已先支付", "Another order for the passenger was paid first"],
  void: ["作废", "Voided"],
  train_cancelled: ["列车停运", "The train was cancelled"],
  no_places: ["截止时仍无席位", "No place came free in time"],
  not_offered: ["时刻表已无此行程", "No longer in the timetable"],
  replanned: ["列车运行调整", "The run was changed"],
  boarded: ["已持原票乘车", "The old ticket was used"],
  disputed: ["银行撤回付款", "The bank took the money back"],
};

const scans: Words = { entry: ["进站", "At an entry"], check: ["车上验票", "On board"], exit: ["出站", "At an exit"] };

const searches: Words = {
  number: ["按订单号或票号", "By number"],
  document: ["按证件", "By ID"],
  code: ["按二维码", "By QR code"],
  phone: ["按手机号", "By phone"],
  email: ["按电子邮箱", "By email"],
  username: ["按用户名", "By username"],
  name: ["按姓名和日期", "By name and date"],
  "passenger list": ["旅客名单", "The passenger list"],
};

const transfers: Words = {
  deposit: ["存入", "Deposit"],
  withdrawal: ["提取", "Withdrawal"],
  commission_paid: ["结算佣金", "Commission paid"],
};

/** What a correction, or a change to an account or to terms, can list. */
const changes: Words = {
  name: ["姓名", "Name"],
  document: ["证件", "ID"],
  password: ["新密码", "New password"],
  suspended: ["停用", "Suspended"],
  reinstated: ["恢复", "Reinstated"],
  "TOTP on": ["启用验证器", "Authenticator added"],
  "TOTP off": ["移除验证器", "Authenticator removed"],
  "webhook changed": ["更改 Webhook", "webhook changed"],
  "new secret": ["新签名密钥", "new secret"],
};

const listed = (detail: string) =>
  detail
    .split(", ")
    .map((code) => jobName(say(changes, code)))
    .join(t("，", ", "));

const roleAndName = (name: (role: string) => string) => (detail: string) => detail.replace(/^\w+/, (role) => `${name(role)} ·`);

function promotionTerms(detail: string) {
  const [, percent, limit, ended] = detail.match(/^(\d+)% off, limit (\d+), ended (\w+)$/) ?? [];
  const terms = [
    Number(percent) && t(`减 ${percent}%`, `${percent}% off`),
    Number(limit) && t(`限用 ${limit} 次`, `up to ${limit} uses`),
    ended === "true" && t("已结束", "ended"),
  ];
  return terms.filter(Boolean).join(t("，", ", "));
}

/** Puts each action's detail into words. Any other is shown as the server wrote it. */
const details: Partial<Record<Deed["action"], (detail: string) => string>> = {
  ordered: (detail) => say(kinds, detail),
  paid: methodName,
  cancelled: (detail) => say(endings, detail),
  expired: (detail) => say(endings, detail),
  named: (detail) => count(parseInt(detail), "张", "ticket"),
  prices_set: (detail) => t(detail.replace(/^revision (\d+): (\d+%) off the way back/, "第 $1 版：返程减 $2"), detail),
  promotion_set: promotionTerms,
  refunded: refundReasonName,
  changed: (ticket) => t(`新票 ${ticket}`, `To ticket ${ticket}`),
  replanned: outcomeName,
  scanned: (detail) => say(scans, detail),
  extended: (detail) => detail.replace(/ (\S+)$/, (_, name: string) => ` · ${className(name)}`),
  looked_up: (detail) => say(searches, detail),
  corrected: listed,
  imported: (detail) => t(detail.replace(/^version (\d+), (\d+) trains$/, "第 $1 版，$2 个车次"), detail),
  shift_closed: (detail) => t(detail.replace(/, difference (\S+)$/, "，差额 $1"), detail),
  terms_set: (detail) => listed(t(detail.replace("credit", "信用额度").replace("commission", "佣金"), detail)),
  transferred: (detail) => say(transfers, detail),
  key_added: roleAndName(keyRoleName),
  key_rotated: roleAndName(keyRoleName),
  key_revoked: roleAndName(keyRoleName),
  staff_added: roleAndName(jobName),
  staff_changed: (detail) => detail.replace(/[^: ][^:]*$/, listed),
};

function Who({ deed: { role, staff, holder } }: { deed: Deed }) {
  if (!role) return <span class="muted">{t("系统", "Automatic")}</span>;
  const name = staff ?? holder;
  const kind = role === "passenger" ? t("旅客", "Passenger") : staff ? jobName(role) : keyRoleName(role);
  return (
    <>
      <div>{name ?? kind}</div>
      {name && <small>{[kind, holder !== name && holder].filter(Boolean).join(" · ")}</small>}
    </>
  );
}

/** A look-up can show many orders, which the CSV lists in full. */
const shownOrders = 3;

function About({ deed: { ticket, orders = [], subject }, names }: { deed: Deed; names?: Map<string, string> }) {
  const numbers = ticket ? [ticket] : orders;
  const more = numbers.length - shownOrders;
  return (
    <>
      {numbers.slice(0, shownOrders).map((number) => (
        <div key={number}>
          <code>{number}</code>
        </div>
      ))}
      {more > 0 && <small>{t(`另有 ${more} 个`, `and ${more} more`)}</small>}
      {subject && <div>{names?.get(subject) ?? <code>{subject}</code>}</div>}
    </>
  );
}

/** Entries of the journal. `names` gives the names of holders and staff by their IDs, where the caller may know them. */
export function Deeds({ entries, names }: { entries: Deed[]; names?: Map<string, string> }) {
  const year = railway().now.slice(0, 4);
  return (
    <Table
      label={t("操作日志", "Journal")}
      head={[t("时间", "When"), t("操作人", "Who"), t("操作", "What"), t("对象", "About"), t("金额", "Amount"), t("详情", "Detail")]}
      rows={entries.map((deed) => [
        <time dateTime={deed.at} title={deed.at}>
          {moment(deed.at)}
          {!deed.at.startsWith(year) && <small> {deed.at.slice(0, 4)}</small>}
        </time>,
        <Who deed={deed} />,
        say(actions, deed.action),
        <About deed={deed} names={names} />,
        deed.amount && deed.currency ? money(deed.amount, deed.currency) : "",
        <>
          {deed.detail && <p>{details[deed.action]?.(deed.detail) ?? deed.detail}</p>}
          {deed.reason && <p>{t(`原因：${deed.reason}`, `Reason: ${deed.reason}`)}</p>}
        </>,
      ])}
    />
  );
}
