import { daysBetween, timeOf } from "../lib/format";
import { t } from "../lib/language";

/** The time of arrival, and how many days after leaving. */
export function Arrival({ ride }: { ride: { departs: string; arrives: string } }) {
  const nights = daysBetween(ride.departs, ride.arrives);
  return (
    <time>
      {timeOf(ride.arrives)}
      {nights > 0 && <sup>{t(`+${nights}天`, `+${nights}d`)}</sup>}
    </time>
  );
}
