import assert from "node:assert/strict";
import { test } from "node:test";
import { field, inspect, open, see } from "./browser.js";
import { browser, demo } from "./suite.js";

test("the API reference opens an endpoint down to its fields", async (t) => {
  const page = await open(t, browser, `${demo.url}/docs`);
  await field(page, "Filter").fill("orders");
  await page.getByText("Hold places, all or nothing").click();
  await page.getByText("tickets TicketRequest[]").click();
  await see(page, "The day of boarding");
  await see(page, "up to 100 items");
  await page.getByText("Error codes").click();
  await see(page, "journey_conflict");
  await inspect(page, "docs");

  const [, sample] = (await page.locator("pre").innerText()).match(/-d '(.*)'/s);
  assert.equal((await demo.call(demo.keys.window, "POST", "/v1/orders/quote", JSON.parse(sample))).total, 53800);
  await field(page, "Filter").fill("webhook");
  await page.getByText("Hear of each event").click();
  await see(page, '"order.paid"');
});

test("pages come under the policy, and assets compressed and cacheable", async () => {
  for (const path of ["/", "/kiosk", "/window", "/operator", "/docs", "/assets/app.css"]) {
    const { headers } = await fetch(demo.url + path);
    assert.match(headers.get("Content-Security-Policy"), /^default-src 'none'; script-src 'self'; style-src 'self';/, path);
    if (path.startsWith("/assets")) assert.equal(headers.get("Content-Encoding"), "gzip", path);
    assert.equal((await fetch(demo.url + path, { headers: { "If-None-Match": headers.get("ETag") } })).status, 304, path);
  }
  assert.equal((await fetch(`${demo.url}/assets/missing.js`)).status, 404);
});
