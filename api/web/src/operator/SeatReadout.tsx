import { api, ask, type Schemas } from "../lib/api";
import { t } from "../lib/language";
import { useAction } from "../lib/queries";
import { may } from "../lib/session";
import { accessName, stateName } from "../lib/words";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { pathOf, type RunDetail } from "./detail";

/** Says in words what the chart shows of one place, and blocks it or puts it back on sale. */
export function SeatReadout({ run, stations, place }: { run: RunDetail; stations: string[]; place?: Schemas["ChartPlace"] }) {
  const toggle = useAction(({ seat, blocked }: Schemas["ChartPlace"]) =>
    ask(
      api.POST(blocked ? "/v1/runs/{date}/{train}/unblock" : "/v1/runs/{date}/{train}/block", {
        params: { path: pathOf(run) },
        body: { seat },
      }),
    ),
  );
  const states = [
    ...(place?.spans ?? []).map(({ from, to, held, moved_from, boarding }) => {
      const state = boarding ? t(`（${stateName(boarding)}）`, ` (${stateName(boarding).toLowerCase()})`) : "";
      const moved = moved_from ? t(`（原 ${moved_from}）`, ` (moved from ${moved_from})`) : "";
      return `${stations[from]} → ${stations[to]}${held ? t("（待支付）", " (held)") : moved + state}`;
    }),
    ...(place?.quota ? [t("预留", "kept by a quota")] : []),
    ...(place?.blocked ? [t("已封锁", "blocked")] : []),
    ...(place?.withdrawn ? [t("已停用", "withdrawn")] : []),
  ];
  return (
    <div class="readout spread">
      <p role="status">
        {place ? (
          <>
            <b>{place.seat}</b> {place.access && `${accessName(place.access)} · `}
            {states.join(" · ") || t("全程空闲", "free throughout")}
          </>
        ) : (
          <small>
            {may("dispatch")
              ? t("点击一行或用上下键，查看或封锁席位。", "Click a row, or use the arrow keys, to read or block a place.")
              : t("点击一行或用上下键查看席位。", "Click a row, or use the arrow keys, to read a place.")}
          </small>
        )}
      </p>
      {place && may("dispatch") && (
        <Button busy={toggle.isPending} onClick={() => toggle.mutate(place)}>
          {place.blocked ? t("解除封锁", "Unblock") : t("封锁席位", "Block this place")}
        </Button>
      )}
      <Alert error={toggle.error} />
    </div>
  );
}
