import { api, ask } from "../lib/api";
import { t } from "../lib/language";
import { Confirm } from "../ui/Confirm";
import { Field } from "../ui/Field";
import { Select } from "../ui/Select";
import { classOptions, editRun, pathOf, stationOptions, type RunDetail } from "./detail";
import { DownloadButton } from "./DownloadButton";

export function RunActions({ run }: { run: RunDetail }) {
  const layoutOf = (name: string) => run.cars.find((car) => car.class === name)?.layout;
  return (
    <div class="row">
      {run.state === "selling" && (
        <Confirm
          label={t("暂停发售", "Stop sales")}
          revision={run.revision}
          act={(_, seen) => editRun(run, seen, (params) => api.POST("/v1/runs/{date}/{train}/stop", { params }))}
        >
          <p>{t("已售车票和未支付的订单不受影响。", "Tickets and unpaid orders stand. You can resume at any time.")}</p>
        </Confirm>
      )}
      {run.state === "stopped" && !run.dropped && (
        <Confirm
          label={t("恢复发售", "Resume sales")}
          revision={run.revision}
          act={(_, seen) => editRun(run, seen, (params) => api.POST("/v1/runs/{date}/{train}/resume", { params }))}
        >
          <p>{t("空余席位优先分配给候补。", "Free places go to the waitlist first.")}</p>
        </Confirm>
      )}
      {(run.state === "selling" || run.state === "stopped") && (
        <>
          <Confirm
            label={t("调整时刻", "Retime")}
            revision={run.revision}
            act={(field, seen) =>
              editRun(run, seen, (params) =>
                api.POST("/v1/runs/{date}/{train}/retime", { params, body: { from: field("from"), minutes: Number(field("minutes")) } }),
              )
            }
          >
            <Field
              label={t("晚于图定（分钟）", "Minutes later than the timetable")}
              name="minutes"
              type="number"
              required
              hint={t(
                "提前请填负数。已过去的时刻不变。旅客会收到通知。",
                "Negative for earlier. Times that have passed stay as they were. Passengers are told.",
              )}
            />
            <Select label={t("起始站", "From")} name="from" options={stationOptions(run, t("全程", "The whole run"))} />
          </Confirm>
          <Confirm
            label={t("加挂车厢", "Add a car")}
            revision={run.revision}
            act={(field, seen) =>
              editRun(run, seen, (params) =>
                api.POST("/v1/runs/{date}/{train}/cars", {
                  params,
                  body: {
                    car: Number(field("car")),
                    class: field("class"),
                    places: Number(field("places")),
                    layout: layoutOf(field("class")),
                  },
                }),
              )
            }
          >
            <Field label={t("席位数", "Places")} name="places" type="number" min={1} required />
            <Select label={t("席别", "Class")} name="class" options={classOptions(run)} />
            <Field
              label={t("车厢号", "Car number")}
              name="car"
              type="number"
              min={1}
              required
              defaultValue={String(Math.max(...run.cars.map(({ car }) => car)) + 1)}
            />
          </Confirm>
          <Confirm
            label={t("停运", "Cancel the run")}
            kind="danger"
            revision={run.revision}
            act={(_, seen) => editRun(run, seen, (params) => api.POST("/v1/runs/{date}/{train}/cancel", { params }))}
          >
            <p>
              {t("尚未结束的行程将全额退款。停运后不能恢复。", "Every ride that has not ended is refunded in full. This cannot be undone.")}
            </p>
            <label class="check">
              <input type="checkbox" required />
              {t(`确认停运 ${run.date} ${run.train}`, `Yes, cancel ${run.train} of ${run.date}`)}
            </label>
          </Confirm>
        </>
      )}
      <DownloadButton
        label={t("旅客名单", "Passenger list")}
        name={`${run.train}-${run.date}.csv`}
        load={() => ask(api.GET("/v1/runs/{date}/{train}/passengers.csv", { params: { path: pathOf(run) }, parseAs: "blob" }))}
      />
    </div>
  );
}
