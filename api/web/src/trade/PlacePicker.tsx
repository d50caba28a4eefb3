import type { Schemas } from "../lib/api";
import { money } from "../lib/format";
import { t } from "../lib/language";
import { levelName } from "../lib/words";
import { Select } from "../ui/Select";
import { SeatMap } from "./SeatMap";

/** The exact seats chosen, and what the rest of the party would like. */
export interface Places {
  seats: string[];
  wish?: Schemas["Wish"];
}

/** Shares the chosen places out, in turn, among those of a party who take one. */
export function wishesFor({ seats, wish }: Places, seated: boolean[]) {
  const left = [...seats];
  return seated.map((takesOne) => (!takesOne ? undefined : left.length ? { seat: left.shift() } : wish));
}

export function PlacePicker({
  map,
  most,
  places,
  onChange,
}: {
  map: Schemas["Seats"];
  most: number;
  places: Places;
  onChange: (places: Places) => void;
}) {
  const seats = places.seats.slice(0, most);
  const levels = map.classes[0]?.levels;
  const sides: [string, string][] = map.cars[0]?.layout?.includes("-")
    ? [
        ["window", t("靠窗", "Window")],
        ["aisle", t("靠过道", "Aisle")],
      ]
    : [];
  const wishes =
    levels?.map(({ level, price, remaining }): [string, string, boolean] => [
      level,
      `${levelName(level)} ${remaining ? money(price, map.currency ?? "XXX") : t("售完", "sold out")}`,
      !remaining,
    ]) ?? sides;
  return (
    <div class="stack">
      <div class="spread filters">
        <h2>{t("选座", "Seats")}</h2>
        {wishes.length > 0 && (
          <Select
            label={t("偏好", "Prefer")}
            options={[["", t("无偏好", "No preference")], ...wishes]}
            onChange={(value) => onChange({ ...places, wish: value ? { [levels ? "level" : "side"]: value } : undefined })}
          />
        )}
      </div>
      <SeatMap cars={map.cars} chosen={seats} most={most} onChange={(seats) => onChange({ ...places, seats })} />
      <small role="status">
        {seats.length
          ? t("已选：", "Chosen: ") + seats.join(", ")
          : t("可以不选，系统会尽量安排同行人坐在一起。", "You need not choose: a party is seated together where it can be.")}
      </small>
    </div>
  );
}
