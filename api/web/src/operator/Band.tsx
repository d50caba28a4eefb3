import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Schemas } from "../lib/api";

interface Props {
  title: string;
  places: Schemas["ChartPlace"][];
  legs: number;
  /** The height of a place's row, in pixels. */
  row: number;
  /** Whether each row is labelled with its seat. */
  named: boolean;
  seat: string;
  onSeat: (seat: string) => void;
}

/** One class of one car in the seat chart. Each colour is one path, however many tickets there are. */
export function Band({ title, places, legs, row, named, seat, onSeat }: Props) {
  const paths = useMemo(() => {
    const paths = { quota: "", blocked: "", sold: "", held: "" };
    const [gap, thickness] = [legs / 500, row > 2 ? 1 - 1 / row : 1];
    const bar = (y: number, from: number, to: number) => `M${from + gap} ${y}H${to - gap}v${thickness}H${from + gap}z`;
    places.forEach((place, y) => {
      if (place.blocked || place.quota) paths[place.blocked ? "blocked" : "quota"] += bar(y, 0, legs);
      for (const span of place.spans ?? []) paths[span.held ? "held" : "sold"] += bar(y, span.from, span.to);
    });
    return Object.entries(paths);
  }, [places, legs, row]);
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
