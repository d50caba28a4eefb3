import { useQuery } from "@tanstack/preact-query";
import { useState } from "preact/hooks";
import { api, ask } from "../lib/api";
import { timeOf } from "../lib/format";
import { t } from "../lib/language";
import { station } from "../lib/stations";
import type { Ride } from "../trade/offers";
import { Loaded } from "../ui/Loaded";
import { Table } from "../ui/Table";

/** Where a train calls, loaded when asked for. */
export function Calls({ ride: { run, train, date, from } }: { ride: Ride }) {
  const [open, setOpen] = useState(false);
  const timetable = useQuery({
    queryKey: ["calls", run, train, date, from],
    enabled: open,
    queryFn: () => ask(api.GET("/v1/trains/{train}", { params: { path: { train }, query: { run, date, from } } })),
  });
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{t("经停站", "All stops")}</summary>
      {open && (
        <Loaded query={timetable}>
          {({ calls }) => (
            <Table
              label={train}
              head={[t("车站", "Station"), t("到达", "Arrives"), t("出发", "Leaves")]}
              rows={calls.map((call) => [
                station(call.station),
                ...(call.closed ? [t("不停靠", "Not served"), ""] : [timeOf(call.arrives ?? ""), timeOf(call.departs ?? "")]),
              ])}
            />
          )}
        </Loaded>
      )}
    </details>
  );
}
