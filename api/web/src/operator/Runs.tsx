import { useState } from "preact/hooks";
import { api, ask } from "../lib/api";
import { t } from "../lib/language";
import { railway } from "../lib/railway";
import { link, parameter, redirect } from "../lib/route";
import { may } from "../lib/session";
import { between } from "../lib/stations";
import { TimeFrom } from "../trade/TimeFrom";
import { Empty } from "../ui/Empty";
import { Field } from "../ui/Field";
import { Paged } from "../ui/Paged";
import { Table } from "../ui/Table";
import { Title } from "../ui/Title";
import { RunBadges } from "./RunBadges";
import { UpdateAll } from "./UpdateAll";

/** A day's runs, with how full each is. */
export function Runs() {
  const date = parameter("date") || railway().first_date;
  const [train, setTrain] = useState("");
  const [kept, setKept] = useState(!!parameter("kept"));
  const load = (after: string) =>
    ask(api.GET("/v1/runs", { params: { query: { date, train, kept, after, limit: 50 } } })).then(({ runs, next }) => ({
      items: runs,
      next,
    }));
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
        <label class="check">
          <input type="checkbox" checked={kept} onChange={() => setKept(!kept)} />
          {t("只看沿用旧时刻表的", "Only on an old timetable")}
        </label>
      </div>
      {kept && may("dispatch") && <UpdateAll />}
      <Paged
        name={["runs", date, train, kept]}
        load={load}
        changing
        empty={<Empty title={t("没有符合条件的车次", "No such runs on this day")} />}
      >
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
              between(run.from, run.to),
              <TimeFrom date={run.date} time={run.departs} />,
              <span class="load">
                <i style={{ "--share": run.load }} />
                {Math.round(run.load * 100)}%
              </span>,
              `${run.peak} / ${run.places}`,
              run.waiting,
              <RunBadges run={run} />,
            ])}
          />
        )}
      </Paged>
    </>
  );
}
