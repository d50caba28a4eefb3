import { signal } from "@preact/signals";
import type { Schemas } from "./api";
import { kept } from "./kept";

const page = document.body.className;

// A clerk's or operator's token goes with the tab. A kiosk must outlive a restart, and a passenger expects to stay signed in.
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

export type Caller = Schemas["Caller"];
export type Permission = Caller["permissions"][number];

// Only the gate's page must know what to draw without a network, so only it keeps the caller.
const lastCaller = page === "gate" ? kept<Caller | undefined>("caller", undefined) : undefined;
const loadedCaller = signal<Caller>();

/** Whose token a staff page holds. StaffShell draws no screen until it is known. */
export function caller() {
  const known = (lastCaller ?? loadedCaller).value;
  return known?.permissions ? known : undefined; // an older page kept no permissions
}

export function setCaller(value: Caller | undefined) {
  if (lastCaller) lastCaller.set(value);
  else loadedCaller.value = value;
}

onSignOut(() => setCaller(undefined));

/** Whether the server gives the caller of a staff page any of some permissions. */
export const may = (...permissions: Permission[]) => permissions.some((permission) => caller()?.permissions.includes(permission));
