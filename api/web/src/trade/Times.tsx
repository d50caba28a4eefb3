import { daysBetween, duration, minutesBetween, timeOf } from "../lib/format";
import { t } from "../lib/language";

/** A ride as a line between its two stations. */
export function Times({ ride }: { ride: Record<"train" | "from" | "to" | "departs" | "arrives", string> }) {
  const nights = daysBetween(ride.departs, ride.arrives);
  return (
    <div class="times">
      <div>
        <time>{timeOf(ride.departs)}</time>
        <span>{ride.from}</span>
      </div>
      <div class="line">
        <b>{ride.train}</b>
        <small>{duration(minutesBetween(ride.departs, ride.arrives))}</small>
      </div>
      <div>
        <time>
          {timeOf(ride.arrives)}
          {nights > 0 && <sup>{t(`+${nights}天`, `+${nights}d`)}</sup>}
        </time>
        <span>{ride.to}</span>
      </div>
    </div>
  );
}
