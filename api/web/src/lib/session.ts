import { signal } from "@preact/signals";

const page = document.body.className;

// A clerk's or operator's key goes with the tab. A kiosk must outlive a restart, and a passenger expects to stay signed in.
const store = page === "window" || page === "operator" ? sessionStorage : localStorage;

/** This page's key or session token, or "". */
export const token = signal(store.getItem(`${page}.token`) ?? "");

export function setToken(value: string) {
  store.setItem(`${page}.token`, value);
  token.value = value;
}
