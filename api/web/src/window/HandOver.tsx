import { toHandOver } from "./customer";

/** Keeps the change, or the money to give back, in view however far the screen is scrolled. */
export function HandOver() {
  const lines = toHandOver.value?.() ?? [];
  if (!lines.length) return null;
  return (
    <div class="note good amount pinned" role="status">
      {lines.map(([what, sum]) => (
        <span key={what}>
          {what} {sum}
        </span>
      ))}
    </div>
  );
}
