import { api, ask, type Schemas } from "../lib/api";
import { moment, money } from "../lib/format";
import { t } from "../lib/language";
import { Empty } from "../ui/Empty";
import { Paged } from "../ui/Paged";
import { Table } from "../ui/Table";
import { differenceInWords, shiftName } from "./CloseShift";

const load = (after: string) =>
  ask(api.GET("/v1/window/shifts", { params: { query: { after } } })).then(({ shifts, next }) => ({ items: shifts, next }));

function Difference({ shift: { difference, currency } }: { shift: Schemas["Shift"] }) {
  if (difference === undefined) return <span class="muted">{t("未清点", "Not counted")}</span>;
  return <span class={difference ? "badge owed" : undefined}>{differenceInWords(difference, currency)}</span>;
}

/** Closed shifts: a window's own, or all for whoever reads the books. */
export function Shifts() {
  const title = t("已交班次", "Closed shifts");
  return (
    <section class="stack">
      <h2>{title}</h2>
      <Paged name={["shifts"]} load={load} empty={<Empty title={t("还没有交班记录", "No shift has been closed yet")} />}>
        {(shifts) => (
          <Table
            label={title}
            head={[
              t("班次", "Shift"),
              t("交班时间", "Closed"),
              t("交班人", "By"),
              t("差额", "Difference"),
              t("现金", "Cash"),
              t("银行卡", "Card"),
              t("售票", "Sales"),
              t("退款", "Refunds"),
              t("作废", "Voids"),
            ]}
            rows={shifts.flatMap((shift) =>
              [shift, ...(shift.other_currencies ?? [])].map((sums, i) => [
                shiftName(shift),
                shift.closed_at && moment(shift.closed_at),
                shift.closed_by,
                i === 0 && <Difference shift={shift} />,
                ...[sums.cash, sums.card, sums.sales, sums.refunds, sums.voids].map((sum) => money(sum, sums.currency)),
              ]),
            )}
          />
        )}
      </Paged>
    </section>
  );
}
