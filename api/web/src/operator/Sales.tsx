import { useQuery } from "@tanstack/preact-query";
import { api, ask } from "../lib/api";
import { day, money, timeOf } from "../lib/format";
import { t } from "../lib/language";
import { live } from "../lib/queries";
import { methodName } from "../lib/words";
import { DayRange, useDays } from "../ui/DayRange";
import { DownloadButton } from "../ui/DownloadButton";
import { Empty } from "../ui/Empty";
import { Facts } from "../ui/Facts";
import { Loaded } from "../ui/Loaded";
import { Table } from "../ui/Table";
import { Title } from "../ui/Title";
import { SalesChart } from "./SalesChart";

export function Sales() {
  const [days, setDays] = useDays();
  const params = { query: days };
  const sales = useQuery({
    queryKey: ["sales", params],
    queryFn: () => ask(api.GET("/v1/reports/sales", { params })),
    refetchInterval: 6 * live,
  });
  return (
    <>
      <div class="spread filters">
        <Title>{t("销售", "Sales")}</Title>
        <DayRange days={days} onChange={setDays} />
        <DownloadButton
          label="CSV"
          name={`sales-${days.date}-${days.to}.csv`}
          load={() => ask(api.GET("/v1/reports/sales.csv", { params, parseAs: "blob" }))}
        />
      </div>
      <Loaded query={sales}>
        {(sales) =>
          sales.totals.length ? (
            <>
              {sales.totals.map(({ currency, net, tickets, received, refunded, disputed, fees }) => (
                <section key={currency} class="card stack">
                  <Facts
                    tiles
                    of={[
                      [t("净收入", "Net"), money(net, currency)],
                      [t("售出车票", "Tickets sold"), tickets],
                      [t("收款", "Received"), money(received, currency)],
                      [t("退款", "Refunded"), money(refunded, currency)],
                      [t("手续费", "Fees"), money(fees, currency)],
                      [t("银行撤回", "Charged back"), money(disputed, currency)],
                    ]}
                  />
                  <SalesChart sales={sales} currency={currency} />
                </section>
              ))}
              <Table
                label={sales.by === "day" ? t("按日", "By day") : t("按小时", "By hour")}
                head={[
                  t("时间", "When"),
                  t("售出车票", "Tickets"),
                  t("收款", "Received"),
                  t("退款", "Refunded"),
                  t("手续费", "Fees"),
                  t("净收入", "Net"),
                ]}
                rows={sales.periods.map(({ start = "", tickets, received, refunded, fees, net, currency }) => [
                  sales.by === "day" ? day(start) : timeOf(start),
                  tickets,
                  ...[received, refunded, fees, net].map((sum) => money(sum, currency)),
                ])}
              />
              <Table
                label={t("支付方式", "By method")}
                head={[t("支付方式", "Paid by"), t("笔数", "Payments"), t("收款", "Received"), t("退款", "Refunded"), t("净收入", "Net")]}
                rows={sales.methods.map((line) => [
                  methodName(line.method ?? ""),
                  line.payments,
                  ...[line.received, line.refunded, line.net].map((sum) => money(sum, line.currency)),
                ])}
              />
            </>
          ) : (
            <Empty title={t("这段时间没有销售", "Nothing was sold in this period")} />
          )
        }
      </Loaded>
    </>
  );
}
