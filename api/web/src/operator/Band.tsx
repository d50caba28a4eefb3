import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Schemas } from "../lib/api";

export type Paint = "quota" | "blocked" | "sold" | "held" | "moved" | "harmed";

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
    const paths: Record<Paint, string> = { quota: "", blocked: "", sold: "", held: "", moved: "", harmed: "" };
    const [gap, thickness] = [legs / 500, row > 2 ? 1 - 1 / row : 1];
    const bar = (y: number, from: number, to: number) => `M${from + gap} ${y}H${to - gap}v${thickness}H${from + gap}z`;
    places.forEach((place, y) => {
      const off = place.blocked || place.withdrawn;
      if (off || place.quota) paths[off ? "blocked" : "quota"] += bar(y, 0, legs);
      for (const { ticket, held, moved_from, from, to } of place.spans ?? [])
        paths[marks?.get(ticket) ?? (held ? "held" : moved_from && !marks ? "moved" : "sold")] += bar(y, from, to);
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
