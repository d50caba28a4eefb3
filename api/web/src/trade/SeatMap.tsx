import { useState } from "preact/hooks";
import type { Schemas } from "../lib/api";
import { placeName } from "../lib/format";
import { t } from "../lib/language";
import { toggled } from "../lib/lists";
import { accessName, levelName } from "../lib/words";

type Place = Schemas["MapPlace"];

const freeIn = (car: Schemas["MapCar"]) => car.rows.flatMap((row) => row.places).filter((place) => place.free).length;

const shortName = (place: Place) =>
  place.level ? `${parseInt(place.seat.split("-")[1] ?? "")} ${levelName(place.level)}` : place.seat.replace(/^.*-0*/, "");

function accessNote(place: Place) {
  const state = place.free ? t("可选", "free") : place.on_request ? t("须申请", "on request") : t("不可选", "not free");
  return `${shortName(place)} ${accessName(place.access!)}${t(`（${state}）`, ` (${state})`)}`;
}

/** Moves the focus to the nearest button that lies in an arrow key's direction, so that a group of them is one Tab stop. */
function arrow(event: KeyboardEvent & { currentTarget: HTMLElement }) {
  const [across = 0, down = 0] = [{ ArrowRight: 1, ArrowLeft: -1 }[event.key], { ArrowDown: 1, ArrowUp: -1 }[event.key]];
  if (!across && !down) return;
  event.preventDefault();
  const here = (event.target as Element).getBoundingClientRect();
  const ahead = [...event.currentTarget.querySelectorAll<HTMLElement>("button:enabled")]
    .map((button) => {
      const { x, y } = button.getBoundingClientRect();
      const [forward, aside] = across ? [(x - here.x) * across, y - here.y] : [(y - here.y) * down, x - here.x];
      return { button, forward, distance: forward + 2 * Math.abs(aside) };
    })
    .filter(({ forward }) => forward > 1);
  ahead.sort((a, b) => a.distance - b.distance)[0]?.button.focus();
}

/** One car at a time, with its free places to choose from. Choosing more than `most` drops the earliest. */
export function SeatMap({
  cars,
  chosen,
  most,
  onChange,
}: {
  cars: Schemas["MapCar"][];
  chosen: string[];
  most: number;
  onChange: (seats: string[]) => void;
}) {
  const [number, setNumber] = useState((cars.find(freeIn) ?? cars[0])?.car);
  const [focused, setFocused] = useState("");
  const car = cars.find((car) => car.car === number);
  if (!car) return null;
  const beforeAisle = car.layout?.match(/.(?=-)/g) ?? [""];
  const usable = car.rows.flatMap((row) => row.places).filter((place) => place.free || chosen.includes(place.seat));
  const accessible = car.rows.flatMap((row) => row.places).filter((place) => place.access);
  const stop = usable.find((place) => place.seat === focused) ?? usable[0];
  return (
    <>
      <div class="dates" role="group" aria-label={t("车厢", "Car")} onKeyDown={arrow}>
        {cars.map((each) => (
          <button
            key={each.car}
            type="button"
            tabIndex={each === car ? 0 : -1}
            aria-pressed={each === car}
            onClick={() => setNumber(each.car)}
          >
            <b>{t(`${each.car} 车`, `Car ${each.car}`)}</b>
            <small>{t(`余 ${freeIn(each)}`, `${freeIn(each)} free`)}</small>
          </button>
        ))}
      </div>
      <div
        class={car.layout ? "car" : "car numbered"}
        role="group"
        aria-label={t("座位图", "Seat map")}
        tabIndex={stop ? -1 : 0}
        onKeyDown={arrow}
      >
        {car.rows.map(({ row, places }) => (
          <div key={row}>
            {places.map((place) => {
              const mine = chosen.includes(place.seat);
              return (
                <button
                  key={place.seat}
                  type="button"
                  class={[place.letter && beforeAisle.includes(place.letter) && "aisle", place.access, place.on_request && "on-request"]
                    .filter(Boolean)
                    .join(" ")}
                  disabled={!place.free && !mine}
                  aria-pressed={mine}
                  tabIndex={place === stop ? 0 : -1}
                  onFocus={() => setFocused(place.seat)}
                  title={
                    placeName(place) +
                    (place.window ? t("，靠窗", ", window") : "") +
                    (place.access ? ` · ${accessName(place.access)}` : "")
                  }
                  onClick={() => onChange(toggled(chosen, place.seat).slice(-most))}
                >
                  {shortName(place)}
                </button>
              );
            })}
          </div>
        ))}
      </div>
      {accessible.length > 0 && <small>{accessible.map(accessNote).join(" · ")}</small>}
    </>
  );
}
