import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../lib/language";

/** A modal dialog, open for as long as it is drawn. */
export function Dialog({
  title,
  wide,
  onClose,
  children,
}: {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}) {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("input, select")?.focus();
    return () => void setTimeout(() => document.activeElement === document.body && opener?.focus());
  }, [dialog]);
  return (
    <dialog ref={dialog} class={wide ? "wide" : undefined} aria-labelledby={id} onClose={onClose}>
      <div class="spread">
        <h2 id={id}>{title}</h2>
        <button type="button" class="quiet" aria-label={t("关闭", "Close")} onClick={onClose}>
          ✕
        </button>
      </div>
      <div class="stack">{children}</div>
    </dialog>
  );
}
