import type { ComponentChildren } from "preact";

/** Lists named values: as the lines of a bill, or as tiles. */
export function Facts({ tiles, of }: { tiles?: boolean; of: [name: string, value: ComponentChildren][] }) {
  return (
    <dl class={tiles ? "tiles" : "bill"}>
      {of.map(([name, value], i) => (
        <div key={i}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
