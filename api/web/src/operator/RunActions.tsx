import { api, ask } from "../lib/api";
import { t } from "../lib/language";
import { may } from "../lib/session";
import { DownloadButton } from "../ui/DownloadButton";
import { Assistance } from "./Assistance";
import { pathOf, type RunDetail } from "./detail";
import { Cancel, Retime, Stops } from "./JourneyChanges";
import { AddCar, Reinstate, Trainset, Withdraw } from "./PlaceChanges";
import { Replan } from "./Replan";

function Changes({ run }: { run: RunDetail }) {
  return (
    <>
      {run.state === "selling" && (
        <Replan run={run} label={t("暂停发售", "Stop sales")} send={(params) => api.POST("/v1/runs/{date}/{train}/stop", { params })}>
          <p>{t("已售车票和未支付的订单不受影响。", "Tickets and unpaid orders stand. You can resume at any time.")}</p>
        </Replan>
      )}
      {run.state === "stopped" && !run.dropped && (
        <Replan run={run} label={t("恢复发售", "Resume sales")} send={(params) => api.POST("/v1/runs/{date}/{train}/resume", { params })}>
          <p>{t("空余席位优先分配给候补。", "Free places go to the waitlist first.")}</p>
        </Replan>
      )}
      {(run.state === "selling" || run.state === "stopped") && (
        <>
          <Retime run={run} />
          <Stops run={run} />
          <Trainset run={run} />
          <AddCar run={run} />
          <Withdraw run={run} />
          <Reinstate run={run} />
          {run.kept && !run.dropped && (
            <Replan
              run={run}
              label={t("改按最新时刻表", "Move to the newest timetable")}
              send={(params) => api.POST("/v1/runs/{date}/{train}/update", { params })}
            >
              <p>{t("这趟车改用最新的停站、时刻、编组和票价。", "The run takes the newest calls, times, trainset and fares.")}</p>
            </Replan>
          )}
          {run.undo && (
            <Replan run={run} label={t("撤销上次调整", "Undo")} send={(params) => api.POST("/v1/runs/{date}/{train}/undo", { params })}>
              <p>
                {t("撤销：", "This takes back: ")}
                <span lang="en">{run.undo}</span>
              </p>
            </Replan>
          )}
          <Cancel run={run} />
        </>
      )}
    </>
  );
}

export function RunActions({ run }: { run: RunDetail }) {
  return (
    <div class="row">
      {may("dispatch") && <Changes run={run} />}
      {may("read_passengers") && <Assistance path={pathOf(run)} />}
      {may("read_passengers") && (
        <DownloadButton
          label={t("旅客名单", "Passenger list")}
          name={`${run.train}-${run.date}.csv`}
          load={() => ask(api.GET("/v1/runs/{date}/{train}/passengers.csv", { params: { path: pathOf(run) }, parseAs: "blob" }))}
        />
      )}
    </div>
  );
}
