import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Schemas } from "../lib/api";
import { accessName } from "../lib/words";

export type Paint = "quota" | "blocked" | "sold" | "held" | "moved" | "harmed" | "boarded" | "no_show";

/** How a ticket is painted outside a preview. Somebody who has left by an exit did board. */
function paintOf({ boarding, moved_from }: Schemas["ChartSpan"]): Paint {
  if (boarding) return boarding === "no_show" ? "no_show" : "boarded";
  return moved_from ? "moved" : "sold";
}

interface Props {
  title: string;
  places: Schemas["ChartPlace"][];
  legs: number;
  /** The height of a place's row, in pixels. */
  row: number;
  /** Whether each row is labelled with its seat. */
  named: boolean;
  /** In a preview, the paint of each ticket that would be affected. */
  marks?: Map<string, Paint>;
  seat: string;
  onSeat: (seat: string) => void;
}

/** One class of one car in the seat chart. Each colour is one path, however many tickets there are. */
export function Band({ title, places, legs, row, named, marks, seat, onSeat }: Props) {
  const paths = useMemo(() => {
    const paths: Record<Paint, string> = { quota: "", blocked: "", sold: "", held: "", moved: "", harmed: "", boarded: "", no_show: "" };
    const [gap, thickness] = [legs / 500, row > 2 ? 1 - 1 / row : 1];
    const bar = (y: number, from: number, to: number) => `M${from + gap} ${y}H${to - gap}v${thickness}H${from + gap}z`;
    places.forEach((place, y) => {
      const off = place.blocked || place.withdrawn;
      if (off || place.quota) paths[off ? "blocked" : "quota"] += bar(y, 0, legs);
      for (const span of place.spans ?? [])
        paths[marks?.get(span.ticket) ?? (span.held ? "held" : marks ? "sold" : paintOf(span))] += bar(y, span.from, span.to);
    });
    return Object.entries(paths);
  }, [places, legs, row, marks]);
  const chosen = places.findIndex((place) => place.seat === seat);
  const cursor = useRef<SVGRectElement>(null);
  useEffect(() => cursor.current?.scrollIntoView({ block: "nearest", inline: "nearest" }), [seat]);
  const pick = ({ clientY, currentTarget }: MouseEvent & { currentTarget: SVGSVGElement }) =>
    onSeat(places[Math.floor((clientY - currentTarget.getBoundingClientRect().top) / row)]?.seat ?? "");
  return (
    <div class="band">
      <div>
        {named
          ? places.map((place) => (
              <div key={place.seat} style={{ height: row }}>
                {place.seat}
              </div>
            ))
          : title}
      </div>
      <div>
        {places.map(
          ({ seat, access }, y) =>
            access && <i key={seat} class={access} title={`${seat} ${accessName(access)}`} style={{ top: (y + 0.5) * row }} />,
        )}
        <svg
          viewBox={`0 0 ${legs} ${places.length}`}
          height={places.length * row}
          preserveAspectRatio="none"
          role="img"
          aria-label={title}
          onClick={pick}
        >
          {paths.map(([kind, d]) => (
            <path key={kind} class={kind} d={d} />
          ))}
          {chosen >= 0 && <rect ref={cursor} y={chosen} width={legs} height={1} />}
        </svg>
      </div>
    </div>
  );
}
