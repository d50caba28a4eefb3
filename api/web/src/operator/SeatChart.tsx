import { useMemo, useState } from "preact/hooks";
import type { Schemas } from "../lib/api";
import { count, t } from "../lib/language";
import { accessName, className } from "../lib/words";
import { Select } from "../ui/Select";
import { Band, type Paint } from "./Band";
import { carName, type RunDetail } from "./detail";
import { LegLoads } from "./LegLoads";
import { SeatReadout } from "./SeatReadout";

/** The height that the chart aims at, and the least and most of one place's row, in pixels. */
const [height, thinnest, thickest] = [720, 1, 18];

interface Props {
  run: RunDetail;
  chart: Schemas["Chart"];
  /** What a change would do. The chart then marks that on the tickets as they now stand, and changes nothing itself. */
  preview?: Schemas["Affected"][];
}

const paints: Partial<Record<Schemas["Affected"]["outcome"], Paint>> = {
  moved: "moved",
  rebooked: "moved",
  retimed: "moved",
  connection: "sold",
};

/** A run drawn as seats against legs: a row for each place, and a bar for each ticket. */
export function SeatChart({ run, chart, preview }: Props) {
  const marks = useMemo(
    () => preview && new Map(preview.map((a): [string, Paint] => [a.ticket, paints[a.outcome] ?? "harmed"])),
    [preview],
  );
  const [only, setOnly] = useState("");
  const [seat, setSeat] = useState("");
  const bands = useMemo(() => {
    const cars = new Map<string, { car: string; class: string; places: Schemas["ChartPlace"][] }>();
    for (const { class: name, places } of chart.classes) {
      for (const place of places) {
        const car = place.seat.split("-")[0]!;
        if (!cars.has(car + name)) cars.set(car + name, { car, class: name, places: [] });
        cars.get(car + name)!.places.push(place);
      }
    }
    return [...cars.values()].sort((a, b) => Number(a.car) - Number(b.car));
  }, [chart]);
  const shown = bands.filter(({ car }) => !only || car === only);
  const places = shown.flatMap((band) => band.places);
  const row = only ? thickest : Math.min(thickest, Math.max(thinnest, Math.round(height / (preview ? 3 : 1) / places.length)));

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 25, PageUp: -25 }[event.key];
    if (!step) return;
    event.preventDefault();
    setSeat(places[Math.min(places.length - 1, Math.max(0, places.findIndex((place) => place.seat === seat) + step))]?.seat ?? "");
  }

  return (
    <section class={preview ? "stack" : "card stack"}>
      <div class="spread filters">
        {!preview && <h2>{t("席位占用图", "Seats against legs")}</h2>}
        <Select
          label={t("车厢", "Show")}
          options={[
            ["", t("全列", "The whole train")],
            ...[...new Set(bands.map(({ car }) => car))].map((car): [string, string] => [car, carName(car)]),
          ]}
          onChange={setOnly}
        />
      </div>
      <ul class="legend">
        <li class="sold">{t("已售", "Sold")}</li>
        {!preview && <li class="boarded">{t("已检票", "Boarded")}</li>}
        {!preview && <li class="no_show">{t("未乘车", "No-show")}</li>}
        <li class="held">{t("待支付", "Held")}</li>
        <li class="moved">{preview ? t("将调整", "Would move") : t("已调整席位", "Moved")}</li>
        {preview && <li class="harmed">{t("将失去席位、席别或部分行程", "Would lose a place, class or part of a ride")}</li>}
        <li class="quota">{t("预留", "Quota")}</li>
        <li class="blocked">{t("封锁或停用", "Blocked or withdrawn")}</li>
        {accessName.options().map(
          ([access, name]) =>
            places.some((place) => place.access === access) && (
              <li key={access} class={access}>
                {name}
              </li>
            ),
        )}
      </ul>
      <div
        class="chart"
        role="group"
        aria-label={t("席位占用图，用上下键选择席位", "Seat chart. Up and down choose a place")}
        tabIndex={0}
        onKeyDown={onKeyDown}
        style={{ "--legs": run.legs.length }}
      >
        <LegLoads legs={run.legs} />
        {shown.map((band) => (
          <Band
            key={band.car + band.class}
            title={`${carName(band.car)} ${className(band.class)}`}
            places={band.places}
            legs={run.legs.length}
            row={row}
            named={!!only}
            marks={marks}
            seat={seat}
            onSeat={setSeat}
          />
        ))}
      </div>
      {!preview && <SeatReadout run={run} stations={chart.stations} place={places.find((place) => place.seat === seat)} />}
      {!preview && chart.displaced && (
        <details>
          <summary>{t(`${chart.displaced.length} 张车票没有席位`, `${count(chart.displaced.length, "", "ticket")} with no place`)}</summary>
          <small>{chart.displaced.join(", ")}</small>
        </details>
      )}
    </section>
  );
}
