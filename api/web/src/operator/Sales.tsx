import { useQuery } from "@tanstack/preact-query";
import { useState } from "preact/hooks";
import { api, ask } from "../lib/api";
import { addDays, money } from "../lib/format";
import { t } from "../lib/language";
import { live } from "../lib/queries";
import { railway } from "../lib/railway";
import { methodName } from "../lib/words";
import { Shifts } from "../trade/Shifts";
import { Empty } from "../ui/Empty";
import { Facts } from "../ui/Facts";
import { Loaded } from "../ui/Loaded";
import { Select } from "../ui/Select";
import { Table } from "../ui/Table";
import { Title } from "../ui/Title";
import { DownloadButton } from "./DownloadButton";
import { SalesChart } from "./SalesChart";

export function Sales() {
  const [days, setDays] = useState(1);
  const to = railway().first_date;
  const params = { query: { date: addDays(to, 1 - days), to } };
  const sales = useQuery({
    queryKey: ["sales", params],
    queryFn: () => ask(api.GET("/v1/reports/sales", { params })),
    refetchInterval: 6 * live,
  });
  return (
    <>
      <div class="spread filters">
        <Title>{t("销售", "Sales")}</Title>
        <Select
          label={t("时间范围", "Period")}
          options={[
            ["1", t("今天", "Today")],
            ["7", t("近 7 天", "Last 7 days")],
            ["30", t("近 30 天", "Last 30 days")],
          ]}
          onChange={(value) => setDays(Number(value))}
        />
        <DownloadButton
          label="CSV"
          name={`sales-${to}.csv`}
          load={() => ask(api.GET("/v1/reports/sales.csv", { params, parseAs: "blob" }))}
        />
      </div>
      <Loaded query={sales}>
        {(sales) =>
          sales.totals.length ? (
            <>
              {sales.totals.map(({ currency, net, tickets, received, refunded, fees }) => (
                <section key={currency} class="card stack">
                  <Facts
                    tiles
                    of={[
                      [t("净收入", "Net"), money(net, currency)],
                      [t("售出车票", "Tickets sold"), tickets],
                      [t("收款", "Received"), money(received, currency)],
                      [t("退款", "Refunded"), money(refunded, currency)],
                      [t("手续费", "Fees"), money(fees, currency)],
                    ]}
                  />
                  <SalesChart sales={sales} currency={currency} />
                </section>
              ))}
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
      <Shifts />
    </>
  );
}
