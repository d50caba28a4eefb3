import { useQuery } from "@tanstack/preact-query";
import { useState } from "preact/hooks";
import { api, ask, type Schemas } from "../lib/api";
import { money } from "../lib/format";
import { t } from "../lib/language";
import { live } from "../lib/queries";
import { between } from "../lib/stations";
import { channelName, className } from "../lib/words";
import { DayRange, useDays } from "../ui/DayRange";
import { DownloadButton } from "../ui/DownloadButton";
import { Empty } from "../ui/Empty";
import { Facts } from "../ui/Facts";
import { Loaded } from "../ui/Loaded";
import { Select } from "../ui/Select";
import { Table } from "../ui/Table";
import { Title } from "../ui/Title";

type By = Schemas["ReportSplit"]["by"];

const ways = (): Record<By, string> => ({
  train: t("车次", "Train"),
  pair: t("发到站", "Station pair"),
  class: t("席别", "Class"),
  channel: t("渠道", "Channel"),
  agency: t("代售点", "Agency"),
  clerk: t("售票员", "Clerk"),
});

function nameOf(by: By, { name, to = "" }: Schemas["SplitLine"]) {
  if (!name) return <span class="muted">{by === "agency" ? t("非代售", "No agency") : t("无售票员", "No clerk")}</span>;
  if (by === "pair") return between(name, to);
  return by === "class" ? className(name) : by === "channel" ? channelName(name) : name;
}

function Lines({ split: { by, totals, lines, more } }: { split: Schemas["ReportSplit"] }) {
  const [sold, refunded, fares, fees] = [t("售出", "Sold"), t("退票", "Refunded"), t("净票款", "Net fares"), t("手续费", "Fees")];
  function share({ fares, currency }: Schemas["SplitLine"]) {
    const all = totals.find((total) => total.currency === currency)?.fares ?? 0;
    return (
      all > 0 &&
      fares > 0 && (
        <span class="load">
          <i style={{ "--share": fares / all }} />
          {Math.round((100 * fares) / all)}%
        </span>
      )
    );
  }
  return (
    <>
      {totals.map((total) => (
        <section key={total.currency} class="card">
          <Facts
            tiles
            of={[
              [fares, money(total.fares, total.currency)],
              [sold, total.sold],
              [refunded, total.refunded],
              [fees, money(total.fees, total.currency)],
            ]}
          />
        </section>
      ))}
      <Table
        label={ways()[by]}
        head={[ways()[by], sold, refunded, fares, fees, t("票款占比", "Share of fares")]}
        rows={lines.map((line) => [
          nameOf(by, line),
          line.sold,
          line.refunded,
          money(line.fares, line.currency),
          money(line.fees, line.currency),
          share(line),
        ])}
      />
      {more && <p class="muted">{t(`另有 ${more} 行，见 CSV。`, `The CSV has ${more} more.`)}</p>}
    </>
  );
}

/** Some days' tickets, by what was sold or by who sold it. */
export function Split() {
  const [days, setDays] = useDays();
  const [by, setBy] = useState<By>("train");
  const params = { query: { ...days, by } };
  const split = useQuery({
    queryKey: ["split", params],
    queryFn: () => ask(api.GET("/v1/reports/split", { params })),
    refetchInterval: 6 * live,
  });
  return (
    <>
      <div class="spread filters">
        <Title>{t("分类统计", "Split")}</Title>
        <DayRange days={days} onChange={setDays} />
        <DownloadButton
          label="CSV"
          name={`sales-by-${by}-${days.date}-${days.to}.csv`}
          load={() => ask(api.GET("/v1/reports/split.csv", { params, parseAs: "blob" }))}
        />
      </div>
      <div class="row filters">
        <Select label={t("分类方式", "Split by")} options={Object.entries(ways())} onChange={(way) => setBy(way as By)} />
      </div>
      <Loaded query={split}>
        {(split) =>
          split.lines?.length ? <Lines split={split} /> : <Empty title={t("这段时间没有销售", "Nothing was sold in this period")} />
        }
      </Loaded>
    </>
  );
}
