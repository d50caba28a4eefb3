import { duration, minutesBetween, timeOf } from "../lib/format";
import { Arrival } from "./Arrival";

/** A ride as a line between its two stations. */
export function Times({ ride }: { ride: Record<"train" | "from" | "to" | "departs" | "arrives", string> }) {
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
        <Arrival ride={ride} />
        <span>{ride.to}</span>
      </div>
    </div>
  );
}
