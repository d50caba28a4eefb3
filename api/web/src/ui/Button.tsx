import type { ComponentChildren } from "preact";

interface Props {
  kind?: "primary" | "danger" | "quiet";
  busy?: boolean;
  disabled?: boolean;
  /** Without it, the button submits its form. */
  onClick?: () => void;
  children: ComponentChildren;
}

/**
 * A button that does something once. While busy it keeps the focus but does nothing. It also ignores the
 * second half of a double click, which could otherwise land on the next screen's button.
 */
export function Button({ kind, busy, disabled, onClick, children }: Props) {
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={kind}
      disabled={disabled}
      aria-disabled={busy || undefined}
      onClick={(event) => (busy || event.detail > 1 ? event.preventDefault() : onClick?.())}
    >
      {children}
    </button>
  );
}
