import { api, ask } from "../lib/api";
import { t } from "../lib/language";
import { between } from "../lib/stations";
import { className } from "../lib/words";
import { DownloadButton } from "../ui/DownloadButton";
import { Loaded } from "../ui/Loaded";
import { Table } from "../ui/Table";
import { useLoad, type RunPath } from "./detail";

/** The orders that a run had no room for. */
export function Refusals({ path }: { path: RunPath }) {
  const title = t("因售完未成交的订单", "Refused as sold out");
  const load = useLoad(path);
  return (
    <section class="stack">
      <div class="spread">
        <h2>{title}</h2>
        {!!load.data?.refusals.length && (
          <DownloadButton
            label="CSV"
            name={`refusals-${path.date}-${path.train}.csv`}
            load={() => ask(api.GET("/v1/runs/{date}/{train}/refusals.csv", { params: { path }, parseAs: "blob" }))}
          />
        )}
      </div>
      <Loaded query={load}>
        {({ refusals }) =>
          refusals.length ? (
            <Table
              label={title}
              head={[t("区间", "Ride"), t("席别", "Class"), t("订单数", "Orders")]}
              rows={refusals.map((refusal) => [between(refusal.from, refusal.to), className(refusal.class), refusal.orders])}
            />
          ) : (
            <p class="muted">{t("没有订单因售完被拒绝。", "No order has been refused for want of places.")}</p>
          )
        }
      </Loaded>
    </section>
  );
}
