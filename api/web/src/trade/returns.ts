import type { Schemas } from "../lib/api";
import { money } from "../lib/format";
import { t } from "../lib/language";
import { methodName } from "../lib/words";
import type { Channel } from "./offers";

export type Share = Schemas["Share"];

/** Says where each part of some money goes: over the counter, or back the way it came. */
export function returnLines(shares: Share[] | undefined, currency: string, channel: Channel): [string, string][] {
  const overTheCounter = new Map(
    channel === "window"
      ? [
          ["cash", t("付给旅客现金", "Cash to hand over")],
          ["card", t("在刷卡机上退回", "To return on the card terminal")],
        ]
      : [
          ["cash", t("到窗口领取现金", "Cash to collect at a window")],
          ["card", t("到窗口退回银行卡", "Back to your card, at a window")],
        ],
  );
  overTheCounter.set(
    "account",
    channel === "agency"
      ? t("付给旅客现金（已退回本点账户）", "Cash to hand over, credited to your account")
      : t("退回代售点账户，请旅客向代售点领取", "Goes back to the agency, which repays the passenger"),
  );
  return (shares ?? []).map(({ method, amount }) => [
    overTheCounter.get(method) ?? t(`自动退回${methodName(method)}`, `Goes back online, by ${methodName(method)}`),
    money(amount, currency),
  ]);
}
