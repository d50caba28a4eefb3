import { effect, signal } from "@preact/signals";
import { route } from "./route";
import { token } from "./session";

/**
 * The latest action's failure, until its user moves on. A refusal often means that the screen was out of date, and
 * loading it again takes away the very form that was showing the refusal. The page's frame then shows it instead.
 */
export const unread = signal<{ error: Error; retry?: () => void; retried: boolean }>();

/** The errors that some form is showing. */
export const inForms = signal<Error[]>([]);

export function dismiss() {
  unread.value = undefined;
}

effect(() => {
  void [route.value, token.value];
  dismiss();
});

// Whoever presses a button, changes a field or closes a dialog with the refusal in front of them has had their chance to read it.
for (const type of ["click", "change", "cancel"]) {
  addEventListener(
    type,
    ({ target }) => {
      const deliberate = type !== "click" || (target as Element).closest("button, a");
      if (deliberate && inForms.value.some((error) => error === unread.value?.error)) dismiss();
    },
    { capture: true },
  );
}
