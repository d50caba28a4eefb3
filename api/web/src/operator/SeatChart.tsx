import { useMemo, useState } from "preact/hooks";
import type { Schemas } from "../lib/api";
import { t } from "../lib/language";
import { className } from "../lib/words";
import { Select } from "../ui/Select";
import { Band } from "./Band";
import type { RunDetail } from "./detail";
import { LegLoads } from "./LegLoads";
import { SeatReadout } from "./SeatReadout";

/** The height that the chart aims at, and the least and most of one place's row, in pixels. */
const [height, thinnest, thickest] = [720, 1, 18];

/** A run drawn as seats against legs: a row for each place, and a bar for each ticket. */
export function SeatChart({ run, chart }: { run: RunDetail; chart: Schemas["Chart"] }) {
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
  const row = only ? thickest : Math.min(thickest, Math.max(thinnest, Math.round(height / places.length)));
  const carName = (car: string) => t(`${car} 车`, `Car ${car}`);

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 25, PageUp: -25 }[event.key];
    if (!step) return;
    event.preventDefault();
    setSeat(places[Math.min(places.length - 1, Math.max(0, places.findIndex((place) => place.seat === seat) + step))]?.seat ?? "");
  }

  return (
    <section class="card stack">
      <div class="spread filters">
        <h2>{t("席位占用图", "Seats against legs")}</h2>
        <ul class="legend">
          <li class="sold">{t("已售", "Sold")}</li>
          <li class="held">{t("待支付", "Held")}</li>
          <li class="quota">{t("预留", "Quota")}</li>
          <li class="blocked">{t("封锁", "Blocked")}</li>
        </ul>
        <Select
          label={t("车厢", "Show")}
          options={[
            ["", t("全列", "The whole train")],
            ...[...new Set(bands.map(({ car }) => car))].map((car): [string, string] => [car, carName(car)]),
          ]}
          onChange={setOnly}
        />
      </div>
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
            seat={seat}
            onSeat={setSeat}
          />
        ))}
      </div>
      <SeatReadout run={run} stations={chart.stations} place={places.find((place) => place.seat === seat)} />
    </section>
  );
}
