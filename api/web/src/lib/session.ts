import { signal } from "@preact/signals";

const page = document.body.className;

// A clerk's or operator's key goes with the tab. A kiosk must outlive a restart, and a passenger expects to stay signed in.
const store = page === "window" || page === "operator" ? sessionStorage : localStorage;

const stored = () => store.getItem(`${page}.token`) ?? "";

/** This page's key or session token, or "". It follows the other tabs. */
export const token = signal(stored());
addEventListener("storage", () => (token.value = stored()));

export function setToken(value: string) {
  store.setItem(`${page}.token`, value);
  token.value = value;
}

/** Forgets a token that has ended, unless some tab has signed in with another since. */
export const dropToken = (ended: string) => setToken(stored() === ended ? "" : stored());

/** Calls forget whenever a token stops being the page's, and at once if the page has none. */
export function onSignOut(forget: () => void) {
  let last = token.peek();
  token.subscribe((next) => {
    if (!next || next !== last) forget();
    last = next;
  });
}
