import { useState } from "preact/hooks";
import type { Schemas } from "../lib/api";
import { duration, minutesBetween, money } from "../lib/format";
import { t } from "../lib/language";
import { railway } from "../lib/railway";
import { between } from "../lib/stations";
import { rideOf, type Offer } from "../trade/offers";
import { TrainRow } from "../trade/TrainRow";
import { ridesLink } from "./links";

const cheapest = (ride: Offer) =>
  ride.classes.filter((c) => c.remaining && c.class !== "standing").sort((a, b) => a.price - b.price)[0] ??
  ride.classes.find((c) => c.remaining) ??
  ride.classes[0]!;

/** A journey of two trains, with a class to choose on each. Both are bought in one order. */
export function JourneyCard({
  journey: { rides, departs, arrives, wait_minutes, stay_aboard },
  currency,
}: {
  journey: Schemas["Journey"];
  currency: string;
}) {
  const [chosen, setChosen] = useState(rides.map(cheapest));
  const via = between(...new Set([rides[0]!.to, rides[1]!.from]));
  const [total, wait] = [duration(minutesBetween(departs, arrives)), duration(wait_minutes)];
  return (
    <div class="journey">
      <ul class="trains">
        {rides.map((ride, i) => (
          <TrainRow
            key={i}
            offer={ride}
            currency={currency}
            dated
            chosen={chosen[i]?.class}
            onChoose={(_, c) => setChosen(chosen.with(i, c))}
          />
        ))}
      </ul>
      <div class="spread">
        <span>
          {stay_aboard
            ? t(`全程 ${total}，在 ${via} 无需下车`, `${total} in all. Stay on board at ${via}`)
            : t(`全程 ${total}，${via} 换乘 ${wait}`, `${total} in all, with ${wait} to change at ${via}`)}
        </span>
        {!railway().search_only && (
          <a
            class="button primary"
            href={ridesLink(
              "buy",
              rides.map((ride, i) => rideOf(ride, chosen[i]!.class)),
            )}
          >
            {t("购买两程", "Buy both")}{" "}
            {money(
              chosen.reduce((sum, c) => sum + c.price, 0),
              currency,
            )}
          </a>
        )}
      </div>
    </div>
  );
}
