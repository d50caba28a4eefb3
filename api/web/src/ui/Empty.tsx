import type { ComponentChildren } from "preact";

/** Stands where a list would be, and says what to do next. */
export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <svg viewBox="0 0 120 20" aria-hidden="true">
        <path d="M16 10h88" />
        <circle cx="10" cy="10" r="5" />
        <circle cx="110" cy="10" r="5" />
      </svg>
      <strong role="status">{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}
