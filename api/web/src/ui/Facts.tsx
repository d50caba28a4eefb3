import type { ComponentChildren } from "preact";

export type Fact = [name: string, value: ComponentChildren, more?: ComponentChildren];

/** Lists named values: as the lines of a bill, or as tiles. */
export function Facts({ tiles, of }: { tiles?: boolean; of: Fact[] }) {
  return (
    <dl class={tiles ? "tiles" : "bill"}>
      {of.map(([name, value, more], i) => (
        <div key={i}>
          <dt>{name}</dt>
          <dd>{value}</dd>
          {more && <dd class="more">{more}</dd>}
        </div>
      ))}
    </dl>
  );
}
