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
  await inspect(page, "docs");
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
