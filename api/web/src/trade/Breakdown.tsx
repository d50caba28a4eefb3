import type { Schemas } from "../lib/api";
import { money } from "../lib/format";
import { t } from "../lib/language";
import { fareName } from "../lib/words";

function partName({ kind, name = "", amount }: Schemas["Part"]) {
  switch (kind) {
    case "rule":
      return name;
    case "fare":
      return fareName(name);
    case "return":
      return amount < 0 ? t("返程优惠", "Return discount") : t("取消返程优惠", "Return discount withdrawn");
    case "promotion":
      return t(`优惠码 ${name}`, `Code ${name}`);
    case "waitlist":
      return t("按候补时的票价", "Price when you joined the waitlist");
    case "railway":
      return t("列车运行调整", "Train changed");
    case "on_board":
      return t("车上补票", "Changed on board");
  }
}

/** How a price came about: the timetable's fare, and what was added to it or taken off it. */
export function Breakdown({ of: { base, parts }, currency }: { of: Schemas["Breakdown"]; currency: string }) {
  return (
    <dl class="breakdown">
      <div>
        <dt>{t("基础票价", "Base fare")}</dt>
        <dd>{money(base, currency)}</dd>
      </div>
      {parts.map((part, i) => (
        <div key={i}>
          <dt>{partName(part)}</dt>
          <dd>{(part.amount < 0 ? "−" : "+") + money(Math.abs(part.amount), currency)}</dd>
        </div>
      ))}
    </dl>
  );
}
