import { useEffect, useRef } from "preact/hooks";
import { t } from "../lib/language";
import { Empty } from "../ui/Empty";
import { Loaded } from "../ui/Loaded";
import { keyOf, rideOf, useTrains, type Channel, type Ride } from "./offers";
import type { Search } from "./SearchForm";
import { TrainRow } from "./TrainRow";

const firstChoice = "button:enabled";

/** Moves between classes with left and right, and between trains with up and down. */
function arrow(event: KeyboardEvent & { currentTarget: HTMLElement }) {
  const [across, down] = [{ ArrowRight: 1, ArrowLeft: -1 }[event.key], { ArrowDown: 1, ArrowUp: -1 }[event.key]];
  if (!across && !down) return;
  event.preventDefault();
  const here = event.target as HTMLButtonElement;
  const rows = [...event.currentTarget.children]
    .map((row) => [...row.querySelectorAll<HTMLButtonElement>(firstChoice)])
    .filter((row) => row.length);
  const row = rows.findIndex((buttons) => buttons.includes(here));
  const next = rows[row + (down ?? 0)];
  next?.[Math.min(rows[row]!.indexOf(here) + (across ?? 0), next.length - 1)]?.focus();
}

/** Lists the trains of a search, to pick a class of one by arrow keys or by pointing. */
export function TrainPicker({
  search,
  channel,
  focus,
  onPick,
}: {
  search: Search;
  channel: Channel;
  focus?: boolean;
  onPick: (ride: Ride) => void;
}) {
  const trains = useTrains({ ...search, channel, city: true });
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    if (focus) list.current?.querySelector<HTMLElement>(firstChoice)?.focus();
  }, [focus, search, trains.isSuccess]);
  return (
    <Loaded query={trains}>
      {({ trains, currency }) =>
        trains.length ? (
          <ul class="trains" ref={list} onKeyDown={arrow}>
            {trains.map((offer) => (
              <TrainRow key={keyOf(offer)} offer={offer} currency={currency} onChoose={(offer, c) => onPick(rideOf(offer, c.class))} />
            ))}
          </ul>
        ) : (
          <Empty title={t("这一天没有直达列车", "No direct trains on this day")} />
        )
      }
    </Loaded>
  );
}
