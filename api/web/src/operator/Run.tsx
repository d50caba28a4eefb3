import { useQuery } from "@tanstack/preact-query";
import { api, ask, refusedAs } from "../lib/api";
import { dateOf, day, moment } from "../lib/format";
import { count, t } from "../lib/language";
import { live } from "../lib/queries";
import { link } from "../lib/route";
import { between, station } from "../lib/stations";
import { TimeFrom } from "../trade/TimeFrom";
import { Facts } from "../ui/Facts";
import { Loaded } from "../ui/Loaded";
import { Table } from "../ui/Table";
import { Title } from "../ui/Title";
import { Boardings } from "./Boardings";
import { useChart, type RunPath } from "./detail";
import { inWords } from "./Effects";
import { withdrawn } from "./PlaceChanges";
import { Quotas } from "./Quotas";
import { Refusals } from "./Refusals";
import { lastChange } from "./Replan";
import { RunActions } from "./RunActions";
import { RunBadges } from "./RunBadges";
import { SeatChart } from "./SeatChart";

export function Run({ path }: { path: RunPath }) {
  const params = { path };
  const detail = useQuery({
    queryKey: ["run", path],
    queryFn: () => ask(api.GET("/v1/runs/{date}/{train}", { params })),
    refetchInterval: live,
  });
  const chart = useChart(path);
  const done = lastChange.value;
  return (
    <>
      <div class="row">
        <Title>{`${path.train} · ${day(path.date)}`}</Title>
        <span role="status">{detail.data && <RunBadges run={detail.data} />}</span>
      </div>
      {refusedAs(detail.error, "not_found") && (
        <a href={link("runs/retired", path)}>{t("在已归档车次中查找", "Look among the retired runs")}</a>
      )}
      <Loaded query={detail}>
        {(run) => (
          <>
            <section class="card stack">
              <Facts
                tiles
                of={[
                  [
                    between(run.from, run.to),
                    <>
                      <TimeFrom date={run.date} time={run.departs} />–<TimeFrom date={run.date} time={run.arrives} />
                    </>,
                  ],
                  [t("上座率", "Load"), `${Math.round(run.load * 100)}%`],
                  [t("最满区间", "Fullest leg"), `${run.peak} / ${run.places}`],
                  [t("候补", "Waiting"), run.waiting],
                  [t("封锁席位", "Blocked places"), run.blocked.length],
                ]}
              />
              {run.dropped && run.state !== "cancelled" && (
                <p class="note warn">
                  {t(
                    "最新时刻表中已没有这趟车，因此不再售票。已售车票仍然有效；如不再开行，请办理停运。",
                    "The newest timetable lacks this run, so it sells nothing more. Its tickets stand: cancel it if it is not to run.",
                  )}
                </p>
              )}
              {run.kept && !run.dropped && (
                <p class="note warn">
                  {t(
                    `这趟车已有售票、候补或调整，因此沿用第 ${run.dictionary} 版时刻表，与最新版不同。`,
                    `This run has tickets, a waitlist or an operator’s changes, so it keeps version ${run.dictionary} of the timetable, which differs from the newest.`,
                  )}{" "}
                  {run.barred_rides &&
                    t(
                      `最新版中没有的 ${run.barred_rides} 个区间已停售。`,
                      `It has stopped selling ${count(run.barred_rides, "", "ride")} that the newest lacks.`,
                    )}
                </p>
              )}
              {withdrawn(run).length > 0 && (
                <p class="note warn">
                  {t("已停用：", "Out of use: ")}
                  {withdrawn(run)
                    .map(([, name]) => name)
                    .join(", ")}
                </p>
              )}
              {dateOf(run.departs) !== run.date && (
                <p class="note warn">{t(`这趟车现于 ${day(run.departs)} 始发。`, `This run now leaves on ${day(run.departs)}.`)}</p>
              )}
              <details open={run.retimed || run.calls.some((call) => call.closed)}>
                <summary>{t("各站时刻", "Times at each call")}</summary>
                <Table
                  label={t("各站时刻", "Times at each call")}
                  head={[t("车站", "Station"), t("到达", "Arrives"), t("出发", "Leaves"), t("晚于图定（分钟）", "Minutes late")]}
                  rows={run.calls.map((call) => [
                    station(call.station),
                    ...(call.closed
                      ? [t("不停靠", "Not served"), ""]
                      : [call.arrives, call.departs].map((time) => time && <TimeFrom date={run.date} time={time} />)),
                    call.delay_minutes || "",
                  ])}
                />
              </details>
              <RunActions run={run} />
              {done?.date === run.date && done.train === run.train && done.revision === run.revision && (
                <p class="note good" role="status">
                  {t("已办理。", "Done.")} {inWords(done.effect)}
                </p>
              )}
            </section>
            <Loaded query={chart}>{(chart) => <SeatChart run={run} chart={chart} />}</Loaded>
            <Boardings path={path} />
            <Refusals path={path} />
            <Quotas run={run} />
            {run.actions.length > 0 && (
              <section class="stack">
                <h2>{t("操作记录", "Log")}</h2>
                <Table
                  label={t("操作记录", "Log")}
                  head={[t("时间", "When"), t("操作人", "By"), t("内容", "What")]}
                  rows={run.actions.map((action) => [moment(action.at), action.by, <p lang="en">{action.what}</p>])}
                />
              </section>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}
