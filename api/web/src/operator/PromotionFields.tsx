import { useState } from "preact/hooks";
import type { Schemas } from "../lib/api";
import { minorUnits } from "../lib/format";
import { t } from "../lib/language";
import { railway } from "../lib/railway";
import { Field } from "../ui/Field";
import type { Fields } from "../ui/Form";
import { Select } from "../ui/Select";
import { readNumber, readScope, ScopeFields } from "./Scope";
import { readSum, SumField } from "./SumField";

// Setting a promotion puts it in the newest timetable's currency.
const currency = () => railway().currency ?? "XXX";

export const readOffering = (field: Fields): Schemas["Offering"] => ({
  percent: readNumber(field("percent")),
  amount: readSum(field("amount"), currency()),
  from: field("from") || undefined,
  until: field("until") || undefined,
  limit: readNumber(field("limit")),
  ...readScope(field),
});

/** The terms of a promotion. */
export function PromotionFields({ initial }: { initial?: Schemas["Promotion"] }) {
  const [kind, setKind] = useState(initial?.amount ? "amount" : "percent");
  const amount = initial?.amount ? String(initial.amount / minorUnits(initial.currency)) : undefined;
  return (
    <>
      <div class="pairs">
        <Select
          label={t("每张车票减免", "Takes off each ticket")}
          options={[
            ["percent", t("按比例", "A percentage")],
            ["amount", t("固定金额", "A sum")],
          ]}
          initial={kind}
          onChange={setKind}
        />
        {kind === "amount" ? (
          <SumField label={t("金额", "Sum")} name="amount" currency={currency()} defaultValue={amount} />
        ) : (
          <Field
            label={t("减免比例（%）", "Percent off")}
            name="percent"
            type="number"
            min={1}
            max={100}
            required
            defaultValue={initial?.percent?.toString()}
          />
        )}
        <Field label={t("首个使用日", "First day of use")} name="from" type="date" defaultValue={initial?.from} />
        <Field label={t("最后使用日", "Last day of use")} name="until" type="date" defaultValue={initial?.until} />
        <Field
          label={t("订单数上限", "Limit, in orders")}
          name="limit"
          type="number"
          min={1}
          placeholder={t("不限", "None")}
          defaultValue={initial?.limit?.toString()}
        />
      </div>
      <ScopeFields initial={initial} />
    </>
  );
}
