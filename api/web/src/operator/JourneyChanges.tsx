import { useState } from "preact/hooks";
import { api } from "../lib/api";
import { t } from "../lib/language";
import { station } from "../lib/stations";
import { Field } from "../ui/Field";
import type { Fields } from "../ui/Form";
import { Select } from "../ui/Select";
import { stationOptions, type RunDetail } from "./detail";
import { Replan } from "./Replan";

// The changes to when, where and whether a run goes.

export function Retime({ run }: { run: RunDetail }) {
  return (
    <Replan
      run={run}
      label={t("调整时刻", "Retime")}
      send={(params, field) =>
        api.POST("/v1/runs/{date}/{train}/retime", { params, body: { from: field("from"), minutes: Number(field("minutes")) } })
      }
    >
      <div class="fields top">
        <Field
          label={t("晚于图定（分钟）", "Minutes later than the timetable")}
          name="minutes"
          type="number"
          required
          hint={t("提前请填负数。已过去的时刻不变。", "Negative for earlier. Times that have passed stay as they were.")}
        />
        <Select label={t("起始站", "From")} name="from" options={stationOptions(run, t("全程", "The whole run"))} />
      </div>
    </Replan>
  );
}

export function Stops({ run }: { run: RunDetail }) {
  const stations = [...new Set(run.calls.map((call) => call.station))];
  return (
    <Replan
      run={run}
      label={t("调整停站", "Change the stops")}
      send={(params, field) =>
        api.POST("/v1/runs/{date}/{train}/calls", { params, body: { closed: stations.filter((_, i) => field(`closed${i}`)) } })
      }
    >
      <fieldset>
        <legend>
          {t(
            "勾选不停靠的车站。勾选开头或末尾的车站，即改为中途始发或终到。",
            "Tick the stations that are not served. Tick the first ones to start late, and the last ones to terminate short.",
          )}
        </legend>
        <div class="choices">
          {stations.map((name, i) => (
            <label key={name} class="check">
              <input type="checkbox" name={`closed${i}`} defaultChecked={run.calls.some((call) => call.station === name && call.closed)} />
              {station(name)}
            </label>
          ))}
        </div>
      </fieldset>
    </Replan>
  );
}

export function Cancel({ run }: { run: RunDetail }) {
  const [rebook, setRebook] = useState("");
  const body = (field: Fields) => ({ rebook: field("rebook") === "any", rebook_to: field("trains").match(/[^\s,，、]+/g) ?? undefined });
  return (
    <Replan
      run={run}
      label={t("停运", "Cancel the run")}
      kind="danger"
      send={(params, field) => api.POST("/v1/runs/{date}/{train}/cancel", { params, body: body(field) })}
    >
      <p>
        {t(
          "未改乘的旅客，尚未结束的行程全额退款。停运后不能恢复。",
          "Every ride that has not ended, and is not rebooked, is refunded in full. This cannot be undone.",
        )}
      </p>
      <div class="fields top">
        <Select
          label={t("旅客安排", "Passengers")}
          name="rebook"
          initial={rebook}
          options={[
            ["", t("全部退款", "Refund them all")],
            ["any", t("改乘 24 小时内的其他列车", "Rebook them on any train within 24 h")],
            ["named", t("改乘指定的列车", "Rebook them on the trains that I name")],
          ]}
          onChange={setRebook}
        />
        {rebook === "named" && (
          <Field
            label={t("车次", "Trains")}
            name="trains"
            required
            hint={t("同一天始发，用逗号分隔。", "Starting on the same day, with commas between.")}
          />
        )}
      </div>
      <label class="check">
        <input type="checkbox" required />
        {t(`确认停运 ${run.date} ${run.train}`, `Yes, cancel ${run.train} of ${run.date}`)}
      </label>
    </Replan>
  );
}
