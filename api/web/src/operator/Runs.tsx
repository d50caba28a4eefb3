import { useState } from "preact/hooks";
import { api, ask } from "../lib/api";
import { timeOf } from "../lib/format";
import { t } from "../lib/language";
import { railway } from "../lib/railway";
import { link, parameter, redirect } from "../lib/route";
import { Badge } from "../ui/Badge";
import { Empty } from "../ui/Empty";
import { Field } from "../ui/Field";
import { Paged } from "../ui/Paged";
import { Table } from "../ui/Table";
import { Title } from "../ui/Title";

/** A day's runs, with how full each is. */
export function Runs() {
  const date = parameter("date") || railway().first_date;
  const [train, setTrain] = useState("");
  const load = (after: string) =>
    ask(api.GET("/v1/runs", { params: { query: { date, train, after, limit: 50 } } })).then(({ runs, next }) => ({ items: runs, next }));
  return (
    <>
      <div class="spread filters">
        <Title>{t("车次", "Runs")}</Title>
        <Field
          label={t("始发日期", "Starting on")}
          type="date"
          value={date}
          onChange={({ currentTarget: { value } }) => value && redirect(link("runs", { date: value }))}
        />
        <Field
          label={t("车次", "Train")}
          type="search"
          size={5}
          placeholder={t("车次", "Train")}
          onInput={(event) => setTrain(event.currentTarget.value.trim())}
        />
      </div>
      <Paged name={["runs", date, train]} load={load} empty={<Empty title={t("没有符合条件的车次", "No such runs on this day")} />}>
        {(runs) => (
          <Table
            label={t("车次", "Runs")}
            head={[
              t("车次", "Train"),
              t("区间", "Route"),
              t("发车", "Leaves"),
              t("上座率", "Load"),
              t("最满区间", "Fullest leg"),
              t("候补", "Waiting"),
              t("状态", "State"),
            ]}
            rows={runs.map((run) => [
              <a href={link("runs", { date: run.date, train: run.train })}>
                <b>{run.train}</b>
              </a>,
              `${run.from} → ${run.to}`,
              timeOf(run.departs),
              <span class="load">
                <i style={{ "--share": run.load }} />
                {Math.round(run.load * 100)}%
              </span>,
              `${run.peak} / ${run.places}`,
              run.waiting,
              <Badge state={run.state} />,
            ])}
          />
        )}
      </Paged>
    </>
  );
}
