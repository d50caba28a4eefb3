import type { Schemas } from "../lib/api";
import { moment, money } from "../lib/format";
import { t } from "../lib/language";
import { methodName, refundReasonName } from "../lib/words";
import { Badge } from "../ui/Badge";
import { Table } from "../ui/Table";

/** The money that an order has given, or owes, back. */
export function Refunds({ order: { refunds, currency } }: { order: Schemas["Order"] }) {
  if (!refunds) return null;
  return (
    <section class="stack">
      <h2 class="spread">
        <span>{t("退款合计", "Refunds in all")}</span>{" "}
        <span>
          {money(
            refunds.reduce((sum, r) => sum + (r.status === "failed" ? 0 : r.amount), 0),
            currency,
          )}
        </span>
      </h2>
      <Table
        label={t("退款", "Refunds")}
        head={[t("金额", "Amount"), t("状态", "State"), t("方式", "To"), t("原因", "Why"), t("时间", "When")]}
        rows={refunds.map((r) => [
          money(r.amount, currency),
          <Badge state={r.status === "paid" ? "repaid" : r.status} />,
          methodName(r.method),
          refundReasonName(r.reason),
          moment(r.at),
        ])}
      />
    </section>
  );
}
