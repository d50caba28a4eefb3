import { signal } from "@preact/signals";

/**
 * A value that outlives a reload, in the browser's local storage, and follows the other tabs.
 * An ID number must never be put in one.
 */
export function kept<T>(name: string, initial: T) {
  const key = `${document.body.className}.${name}`;
  function read() {
    try {
      return (JSON.parse(localStorage.getItem(key) ?? "null") as T | null) ?? initial;
    } catch {
      return initial;
    }
  }
  const current = signal(read());
  addEventListener("storage", (event) => (event.key ?? key) === key && (current.value = read()));
  function set(value: T) {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    current.value = value;
  }
  return {
    get value() {
      return current.value;
    },
    set,
    /** Starts from what is stored, so that it keeps what another tab has just written. */
    update: (change: (value: T) => T) => set(change(read())),
  };
}
