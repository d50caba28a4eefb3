import { api, ask } from "../lib/api";
import { moment, money } from "../lib/format";
import { t } from "../lib/language";
import { Empty } from "../ui/Empty";
import { Paged } from "../ui/Paged";
import { Table } from "../ui/Table";

const load = (after: string) =>
  ask(api.GET("/v1/window/shifts", { params: { query: { after } } })).then(({ shifts, next }) => ({ items: shifts, next }));

/** Closed shifts: a window's own, or for the operator all. */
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
              t("现金", "Cash"),
              t("银行卡", "Card"),
              t("售票", "Sales"),
              t("退款", "Refunds"),
              t("作废", "Voids"),
            ]}
            rows={shifts.flatMap((shift) =>
              [shift, ...(shift.other_currencies ?? [])].map((sums) => [
                `${shift.window} #${shift.number}`,
                shift.closed_at && moment(shift.closed_at),
                ...[sums.cash, sums.card, sums.sales, sums.refunds, sums.voids].map((sum) => money(sum, sums.currency)),
              ]),
            )}
          />
        )}
      </Paged>
    </section>
  );
}
