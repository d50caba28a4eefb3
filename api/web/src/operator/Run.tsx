import { useQuery } from "@tanstack/preact-query";
import { api, ask } from "../lib/api";
import { day, moment, timeOf } from "../lib/format";
import { t } from "../lib/language";
import { live } from "../lib/queries";
import { Arrival } from "../trade/Arrival";
import { Badge } from "../ui/Badge";
import { Facts } from "../ui/Facts";
import { Loaded } from "../ui/Loaded";
import { Table } from "../ui/Table";
import { Title } from "../ui/Title";
import type { RunPath } from "./detail";
import { Quotas } from "./Quotas";
import { RunActions } from "./RunActions";
import { SeatChart } from "./SeatChart";

export function Run({ path }: { path: RunPath }) {
  const params = { path };
  const detail = useQuery({
    queryKey: ["run", path],
    queryFn: () => ask(api.GET("/v1/runs/{date}/{train}", { params })),
    refetchInterval: live,
  });
  const chart = useQuery({
    queryKey: ["chart", path],
    queryFn: () => ask(api.GET("/v1/runs/{date}/{train}/chart", { params })),
    refetchInterval: 2 * live,
  });
  return (
    <>
      <div class="row">
        <Title>{`${path.train} · ${day(path.date)}`}</Title>
        <span role="status">{detail.data && <Badge state={detail.data.state} />}</span>
      </div>
      <Loaded query={detail}>
        {(run) => (
          <>
            <section class="card stack">
              <Facts
                tiles
                of={[
                  [
                    `${run.from} → ${run.to}`,
                    <>
                      {timeOf(run.departs)}–<Arrival ride={run} />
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
              <RunActions run={run} />
            </section>
            <Loaded query={chart}>{(chart) => <SeatChart run={run} chart={chart} />}</Loaded>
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
