import { signal } from "@preact/signals";

function read() {
  const [path = "", query] = location.hash.slice(1).split("?");
  const [screen = "", id = ""] = path.split("/").slice(1);
  return { screen, id, query: new URLSearchParams(query) };
}

/** The address after the #, as in #/orders/ID?a=b. */
export const route = signal(read());

addEventListener("hashchange", () => (route.value = read()));

export const link = (path: string, query?: Record<string, string>) => `#/${path}${query ? `?${new URLSearchParams(query)}` : ""}`;

export const go = (address: string) => location.assign(address);

/** Goes to an address without leaving the present one in the history. */
export function redirect(address: string) {
  history.replaceState(null, "", address);
  route.value = read();
}

export const parameter = (name: string) => route.value.query.get(name) ?? "";
