import { useState } from "preact/hooks";
import type { Schemas } from "../lib/api";
import { placeName } from "../lib/format";
import { t } from "../lib/language";
import { levelName } from "../lib/words";

type Place = Schemas["MapPlace"];

const freeIn = (car: Schemas["MapCar"]) => car.rows.flatMap((row) => row.places).filter((place) => place.free).length;

const shortName = (place: Place) =>
  place.level ? `${parseInt(place.seat.split("-")[1] ?? "")} ${levelName(place.level)}` : place.seat.replace(/^.*-0*/, "");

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
  const car = cars.find((car) => car.car === number);
  if (!car) return null;
  const beforeAisle = car.layout?.match(/.(?=-)/g) ?? [""];
  return (
    <>
      <div class="dates" role="group" aria-label={t("车厢", "Car")}>
        {cars.map((each) => (
          <button key={each.car} type="button" aria-pressed={each === car} onClick={() => setNumber(each.car)}>
            <b>{t(`${each.car} 车`, `Car ${each.car}`)}</b>
            <small>{t(`余 ${freeIn(each)}`, `${freeIn(each)} free`)}</small>
          </button>
        ))}
      </div>
      <div class={car.layout ? "car" : "car numbered"} role="group" aria-label={t("座位图", "Seat map")} tabIndex={0}>
        {car.rows.map(({ row, places }) => (
          <div key={row}>
            {places.map((place) => {
              const mine = chosen.includes(place.seat);
              return (
                <button
                  key={place.seat}
                  type="button"
                  class={place.letter && beforeAisle.includes(place.letter) ? "aisle" : undefined}
                  disabled={!place.free && !mine}
                  aria-pressed={mine}
                  title={placeName(place) + (place.window ? t("，靠窗", ", window") : "")}
                  onClick={() => onChange(mine ? chosen.filter((seat) => seat !== place.seat) : [...chosen, place.seat].slice(-most))}
                >
                  {shortName(place)}
                </button>
              );
            })}
          </div>
        ))}
      </div>
    </>
  );
}
