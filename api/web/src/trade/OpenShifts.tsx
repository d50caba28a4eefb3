import { useState } from "preact/hooks";
import { api, ask, type Schemas } from "../lib/api";
import { moment, money } from "../lib/format";
import { t } from "../lib/language";
import { may } from "../lib/session";
import { Empty } from "../ui/Empty";
import { Paged } from "../ui/Paged";
import { Table } from "../ui/Table";
import { CloseShift, differenceInWords, shiftName } from "./CloseShift";

const load = (after: string) =>
  ask(api.GET("/v1/shifts/open", { params: { query: { after } } })).then(({ shifts, next }) => ({ items: shifts, next }));

/** Every till's open shift in which money has moved. A supervisor can close any. */
export function OpenShifts() {
  const [closed, setClosed] = useState<Schemas["Shift"]>();
  const title = t("未交班次", "Open shifts");
  const closes = may("supervise");
  const close = (shift: Schemas["Shift"]) => (
    <CloseShift
      key={`${shift.till} ${shift.number}`} // if the rows move, an open dialog must not pass to another till
      shift={shift}
      send={(header, body) => api.POST("/v1/shifts/{id}/close", { params: { path: { id: shift.till }, header }, body })}
      onClosed={setClosed}
    />
  );
  return (
    <section class="stack">
      <h2>{title}</h2>
      {closed && (
        <p class={closed.difference ? "note warn" : "note good"} role="status">
          {t(`${shiftName(closed)} 已交班。差额：`, `${shiftName(closed)} is closed. Difference: `)}
          {differenceInWords(closed.difference ?? 0, closed.currency)}
        </p>
      )}
      <Paged name={["shift", "open"]} load={load} still empty={<Empty title={t("没有待交的班次", "No open shift has any money")} />}>
        {(shifts) => (
          <Table
            label={title}
            head={[
              t("班次", "Shift"),
              t("开始时间", "Since"),
              t("现金", "Cash"),
              t("银行卡", "Card"),
              ...(closes ? [t("操作", "Action")] : []),
            ]}
            rows={shifts.flatMap((shift) =>
              [shift, ...(shift.other_currencies ?? [])].map(({ cash, card, currency }, i) => [
                shiftName(shift),
                shift.opened_at && moment(shift.opened_at),
                money(cash, currency),
                money(card, currency),
                ...(closes ? [i === 0 && close(shift)] : []),
              ]),
            )}
          />
        )}
      </Paged>
    </section>
  );
}
