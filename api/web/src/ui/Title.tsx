import { useEffect, useRef } from "preact/hooks";
import { railwayName } from "../lib/brand";

/** A screen's heading. It names the tab, and takes the focus if the last screen left it nowhere, so that a screen reader says where it is. */
export function Title({ children }: { children: string }) {
  const heading = useRef<HTMLHeadingElement>(null);
  const name = railwayName();
  useEffect(() => {
    document.title = `${children} · ${name}`;
  }, [children, name]);
  useEffect(() => {
    scrollTo(0, 0);
    if (!document.activeElement?.closest("main")) heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {children}
    </h1>
  );
}
