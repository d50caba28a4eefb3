import { useQuery } from "@tanstack/preact-query";
import { api, ask } from "../lib/api";
import { moment } from "../lib/format";
import { t } from "../lib/language";
import { live } from "../lib/queries";
import { station } from "../lib/stations";
import { conflictName } from "../lib/words";
import { DownloadButton } from "../ui/DownloadButton";
import { Facts } from "../ui/Facts";
import { Loaded } from "../ui/Loaded";
import { Table } from "../ui/Table";
import type { RunPath } from "./detail";

/** Who boarded a run and who did not, and the tickets that conductors' offline scans found fault with. */
export function Boardings({ path }: { path: RunPath }) {
  const params = { path };
  const query = useQuery({
    queryKey: ["boardings", path],
    queryFn: () => ask(api.GET("/v1/runs/{date}/{train}/boardings", { params })),
    refetchInterval: 2 * live,
  });
  const [boarded, missed, arrived] = [t("已检票", "Boarded"), t("未乘车", "No-shows"), t("已出站", "Left by an exit")];
  const use = (at?: string, where?: string) => at && [moment(at), where].filter(Boolean).join(" · ");
  return (
    <section class="card stack">
      <div class="spread">
        <h2>{t("检票情况", "Boarding")}</h2>
        <DownloadButton
          label="CSV"
          name={`boardings-${path.date}-${path.train}.csv`}
          load={() => ask(api.GET("/v1/runs/{date}/{train}/boardings.csv", { params, parseAs: "blob" }))}
        />
      </div>
      <Loaded query={query}>
        {(report) => (
          <>
            <Facts
              tiles
              of={[
                [boarded, report.boarded],
                [missed, report.no_shows],
                [arrived, report.alighted],
                [t("异常", "Conflicts"), report.conflicts.length],
              ]}
            />
            <details>
              <summary>{t("各站检票情况", "Boarding at each call")}</summary>
              <Table
                label={t("各站检票情况", "Boarding at each call")}
                head={[t("车站", "Station"), t("车票", "Tickets"), boarded, missed, arrived]}
                rows={report.calls.map((call) => [
                  station(call.station),
                  call.tickets,
                  call.boarded,
                  call.checked ? call.no_shows : t("本站未检票", "Not checked here"),
                  call.alighted,
                ])}
              />
            </details>
            {report.conflicts.length > 0 && (
              <Table
                label={t("异常", "Conflicts")}
                head={[t("票号", "Ticket"), t("异常", "Conflict"), t("车上验票", "Scanned on board"), t("另一次使用", "Its other use")]}
                rows={report.conflicts.map((c) => [c.ticket, conflictName(c.conflict), use(c.at, c.in), use(c.other_at, c.other_in)])}
              />
            )}
          </>
        )}
      </Loaded>
    </section>
  );
}
