// What the tests share: a demo, a browser, and ways to set a scene through the API.
import { readdirSync, readFileSync } from "node:fs";
import { after } from "node:test";
import { launch, open } from "./browser.js";
import { startDemo } from "./railpool.js";

export const [demo, browser] = await Promise.all([startDemo(), launch()]);

after(() => Promise.all([browser.close(), demo.stop()]));

/** A name that runs a script on any page that takes it for markup. */
export const markup = "<img src=x onerror=alert(1)>";

/** Opens a page by the demo's link for a role. */
export const openAs = (t, role, options) =>
  open(t, browser, `${demo.url}/${{ passenger: "", conductor: "gate" }[role] ?? role}#key=${demo.keys[role]}`, options);

/** Registers an account with one saved passenger, and opens a screen as it. */
export async function openAccount(t, username, screen, options) {
  const credentials = { username, password: "a long way from home" };
  await demo.call("", "POST", "/v1/accounts", credentials);
  const { token } = await demo.call("", "POST", "/v1/sessions", credentials);
  await demo.call(token, "POST", "/v1/account/passengers", { name: "李明", id_type: "passport", id_number: `E${username}` });
  const page = await open(t, browser, `${demo.url}/#key=${token}`, options);
  await page.getByRole("navigation").waitFor();
  await page.goto(`${demo.url}/#/${screen}`);
  return { page, token, orders: async () => (await demo.call(token, "GET", "/v1/orders")).orders };
}

/** Holds a ride at the window for some passports, and returns the order. */
export function hold(ride, passports, name = "王芳") {
  const tickets = passports.map((id_number) => ({ ...ride, passenger: { name, id_type: "passport", id_number } }));
  return demo.call(demo.keys.window, "POST", "/v1/orders", { tickets });
}

/** Pays for an order with sandbox money. */
export async function payOnline(key, id) {
  const { url } = await demo.call(key, "POST", `/v1/orders/${id}/payments`, { method: "sandbox" });
  await fetch(url, { method: "POST", redirect: "manual" });
}

/** Opens a screen of the window with a key, or the session of a member of staff. */
export async function openWindow(t, token, screen, options) {
  const page = await open(t, browser, `${demo.url}/window#key=${token}`, options);
  await page.getByRole("navigation").waitFor();
  await page.goto(`${demo.url}/window#/${screen}`);
  return page;
}

/** Opens an order at the window. */
export const openSale = (t, id, options) => openWindow(t, demo.keys.window, `orders/${id}`, options);

/** Sells a ride for cash to some passports, and returns the order. */
export async function sell(ride, passports, name) {
  const { id } = await hold(ride, passports, name);
  return (await demo.call(demo.keys.window, "POST", `/v1/orders/${id}/payments`, { method: "cash" })).order;
}

const sample = new URL("../../../dictionary/sample/", import.meta.url);

/** The sample timetable's files, with some rows added. */
export const timetable = (added) =>
  readdirSync(sample)
    .filter((name) => name.endsWith(".csv"))
    .map((name) => ({
      name,
      mimeType: "text/csv",
      buffer: Buffer.from(readFileSync(new URL(name, sample), "utf8") + (added[name] ?? "")),
    }));

/** Imports the sample timetable with some rows added, as a colleague would. */
export async function importWith(added) {
  const body = new FormData();
  for (const { name, buffer } of timetable(added)) body.append("file", new File([buffer], name));
  const response = await fetch(`${demo.url}/v1/dictionaries`, {
    method: "POST",
    headers: { Authorization: `Bearer ${demo.keys.operator}` },
    body,
  });
  if (!response.ok) throw new Error(await response.text());
}
