import { useLayoutEffect, useRef } from "preact/hooks";

/** Returns a ref for an element whose first input takes the focus when it appears. */
export function useFocus<E extends HTMLElement = HTMLDivElement>(selector = "input") {
  const within = useRef<E>(null);
  useLayoutEffect(() => within.current?.querySelector<HTMLElement>(selector)?.focus(), [selector]);
  return within;
}
