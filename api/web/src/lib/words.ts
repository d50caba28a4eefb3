import type { Schemas } from "./api";
import { t } from "./language";
import { railway } from "./railway";

/** Names the API's codes. A railway may have codes of its own, which are shown as they are. */
function vocabulary(words: Record<string, [zh: string, en: string]>) {
  const known = new Map(Object.entries(words));
  const name = (code: string) => t(...(known.get(code) ?? [code, code]));
  return Object.assign(name, { options: () => [...known.keys()].map((code): [string, string] => [code, name(code)]) });
}

export const className = vocabulary({
  business: ["商务座", "Business"],
  premium: ["特等座", "Premium"],
  first: ["一等座", "First class"],
  second: ["二等座", "Second class"],
  soft_sleeper: ["软卧", "Soft sleeper"],
  hard_sleeper: ["硬卧", "Hard sleeper"],
  soft_seat: ["软座", "Soft seat"],
  hard_seat: ["硬座", "Hard seat"],
  standing: ["无座", "Standing"],
});

export const levelName = vocabulary({ lower: ["下铺", "Lower"], middle: ["中铺", "Middle"], upper: ["上铺", "Upper"] });

/** Names the codes that the railway lists with their labels. One that it no longer lists is shown as it is. */
function listed(list: () => { name: string; label: Schemas["Label"] }[]) {
  function name(code: string) {
    const label = list().find((entry) => entry.name === code)?.label;
    return label ? t(label.zh, label.en) : code;
  }
  return Object.assign(name, { options: () => list().map((entry): [string, string] => [entry.name, name(entry.name)]) });
}

export const documentName = listed(() => railway().documents);
export const fareName = listed(() => railway().fares);

/** The help that a passenger can ask for. */
export const assistanceName = vocabulary({
  wheelchair: ["轮椅上下车协助", "Boarding with a wheelchair"],
  mobility: ["行动不便协助", "Help with walking or steps"],
  sight: ["视力障碍协助", "Help for impaired sight"],
  hearing: ["听力障碍协助", "Help for impaired hearing"],
  other: ["其他协助", "Other help"],
});

export const accessName = vocabulary({ wheelchair: ["轮椅席位", "Wheelchair place"], companion: ["陪同席位", "Companion’s place"] });

/** Whom a ticket names. A group's ticket may name nobody yet. */
export const holderName = ({ passenger, name_by }: { passenger?: { name: string }; name_by?: string }) =>
  name_by ? t("尚未填写乘车人", "Not yet named") : (passenger?.name ?? "");

export const methodName = vocabulary({
  cash: ["现金", "cash"],
  card: ["银行卡", "card"],
  account: ["代售点账户", "agency account"],
  sandbox: ["沙盒支付", "sandbox money"],
  alipay: ["支付宝", "Alipay"],
  wechat: ["微信支付", "WeChat Pay"],
  stripe: ["Stripe", "Stripe"],
});

export const modeName = vocabulary({
  rail: ["铁路", "Train"],
  metro: ["地铁", "Metro"],
  tram: ["有轨电车", "Tram"],
  monorail: ["单轨", "Monorail"],
  funicular: ["缆索铁路", "Funicular"],
  bus: ["汽车", "Bus"],
  trolleybus: ["无轨电车", "Trolleybus"],
  ferry: ["轮渡", "Ferry"],
  cable_car: ["索道", "Cable car"],
  air: ["飞机", "Flight"],
  taxi: ["出租车", "Taxi"],
  other: ["其他", "Other"],
});

export const channelName = vocabulary({
  web: ["网站", "Web"],
  window: ["窗口", "Window"],
  phone: ["电话", "Phone"],
  agency: ["代售点", "Agency"],
});

export const jobName = vocabulary({
  clerk: ["售票员", "Clerk"],
  conductor: ["列车员", "Conductor"],
  supervisor: ["值班主任", "Supervisor"],
  dispatcher: ["调度员", "Dispatcher"],
  accountant: ["会计", "Accountant"],
  administrator: ["管理员", "Administrator"],
});

/** What a key can be for. */
export const keyRoleName = vocabulary({
  agency: ["代售点", "Agency"],
  phone: ["电话订票", "Phone line"],
  window: ["窗口", "Window"],
  kiosk: ["自助机", "Kiosk"],
  gate: ["闸机", "Gate"],
  conductor: ["列车终端", "Conductor’s device"],
  operator: ["运营", "Operator"],
});

/** Why money went back. */
export const refundReasonName = vocabulary({
  refund: ["退票", "Ticket refunded"],
  void: ["作废", "Sale voided"],
  change: ["改签差额", "Ticket changed"],
  waitlist: ["候补退款", "Waitlist"],
  train_cancelled: ["列车停运", "Train cancelled"],
  not_collected: ["未按时取票", "Not collected"],
  unwanted: ["多付款项", "Payment not needed"],
  disputed: ["付款争议", "Payment disputed"],
  disrupted: ["列车运行调整", "Train changed"],
  difference: ["票价差额", "Difference in fare"],
  waived: ["免收手续费", "Fee waived"],
  unnamed: ["未按时填写乘车人", "Not named in time"],
});

export const stateName = vocabulary({
  unpaid: ["待支付", "Unpaid"],
  paid: ["已支付", "Paid"],
  cancelled: ["已取消", "Cancelled"],
  expired: ["已超时", "Expired"],
  held: ["已占座", "Held"],
  issued: ["已出票", "Valid"],
  valid: ["已出票", "Valid"],
  collected: ["已取票", "Collected"],
  not_boarded: ["未检票", "Not boarded"],
  boarded: ["已检票", "Boarded"],
  checked: ["已验票", "Checked"],
  alighted: ["已出站", "Arrived"],
  no_show: ["未乘车", "Missed"],
  travelled: ["行程已结束", "Journey over"],
  kept: ["沿用旧时刻表", "Old timetable"],
  dropped: ["新时刻表已取消", "Dropped"],
  retimed: ["时刻已调整", "Retimed"],
  replanned: ["运行已调整", "Replanned"],
  displaced: ["暂无席位", "No place"],
  released: ["已释放", "Released"],
  refunded: ["已退票", "Refunded"],
  changed: ["已改签", "Changed"],
  waiting: ["候补中", "Waiting"],
  served: ["候补成功", "Served"],
  withdrawn: ["已撤销", "Withdrawn"],
  lapsed: ["候补未成功", "Lapsed"],
  repaid: ["已退款", "Paid back"],
  pending: ["退款中", "On its way"],
  owed: ["请到窗口领取", "Collect at a window"],
  failed: ["退款失败，将重新办理", "Failed, and replaced"],
  withheld: ["争议期间暂缓", "Withheld during a dispute"],
  charged_back: ["已由银行退回", "Returned by the bank"],
  planned: ["未开售", "Planned"],
  selling: ["售票中", "Selling"],
  stopped: ["已停售", "Stopped"],
});

/** What a change to a run does to a hold or a ticket, from the mildest. */
export const outcomeName = vocabulary({
  connection: ["换乘受影响", "Connection affected"],
  retimed: ["时刻调整", "Retimed"],
  moved: ["调整席位", "Moved"],
  downgraded: ["降低席别", "Downgraded"],
  cut_short: ["提前下车", "Cut short"],
  rebooked: ["改乘他车", "Rebooked"],
  displaced: ["没有席位", "Displaced"],
  released: ["取消未付订单", "Hold cancelled"],
  refunded: ["全额退款", "Refunded"],
});

/** What the server can find wrong with a scan that was made offline. */
export const conflictName = vocabulary({ used_twice: ["重复使用", "Used twice"], not_valid: ["车票无效", "Not valid"] });
