import { duration, minutesBetween, timeOf } from "../lib/format";
import { spelling } from "../lib/stations";
import { modeName } from "../lib/words";
import type { Offer } from "./offers";
import { TimeFrom } from "./TimeFrom";

/** A ride as a line between its two stations. */
export function Times({ ride }: { ride: Record<"train" | "from" | "to" | "departs" | "arrives", string> & Pick<Offer, "mode" | "route"> }) {
  const service = [ride.mode && ride.mode !== "rail" && modeName(ride.mode), ride.route].filter(Boolean).join(" · ");
  return (
    <div class="times">
      <div>
        <time>{timeOf(ride.departs)}</time>
        <span>
          {ride.from} <small>{spelling(ride.from)}</small>
        </span>
      </div>
      <div class="line">
        <b>{ride.train}</b>
        <small>{duration(minutesBetween(ride.departs, ride.arrives))}</small>
        {service && <small class="service">{service}</small>}
      </div>
      <div>
        <TimeFrom date={ride.departs} time={ride.arrives} />
        <span>
          {ride.to} <small>{spelling(ride.to)}</small>
        </span>
      </div>
    </div>
  );
}
