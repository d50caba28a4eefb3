// What a page shows can be overtaken by a retiming, a new fare, a colleague or another buyer.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, field, inspect, see } from "./browser.js";
import { demo, importWith, openAccount, openAs, sell, timetable } from "./suite.js";

const refusals = ["409"];
const ride = (date) => ({ train: "G1011", date, from: "武汉", to: "深圳北", class: "second" });

test("of two runs of a train on one day, the one that is picked is sold", async (t) => {
  await demo.call(demo.keys.operator, "POST", "/v1/runs/2027-03-28/G1011/retime", { minutes: 1500 });
  const { page, orders } = await openAccount(
    t,
    "tworuns",
    `search?${new URLSearchParams({ from: "武汉", to: "深圳北", date: "2027-03-29" })}`,
  );
  const rows = page.getByRole("group", { name: "G1011" });
  await button(rows.nth(1), /Second class/).click();
  await page.getByRole("checkbox", { name: /李明/ }).check();
  await button(page, "Hold these seats").click();
  await button(page, "Pay with sandbox money").waitFor();
  assert.equal((await orders())[0].tickets[0].run, "20270328-G1011");

  await sell({ ...ride("2027-03-29"), run: "20270329-G1011" }, ["Etworuns"]);
  await see(page, "Another buyer paid first");
  await inspect(page, "passenger-outbid");
});

test("a fare that rises after it was shown is not charged unseen", async (t) => {
  const added = (km) => ({ "trains.csv": "G8,emu,high-speed\n", "stops.csv": `G8,武汉,,10:00,0,0\nG8,深圳北,14:00,,0,${km}\n` });
  await importWith(added(100));
  const { page, orders } = await openAccount(t, "risen", `buy?${new URLSearchParams({ ...ride("2027-03-30"), train: "G8" })}`, {
    refusals,
  });
  await page.getByRole("checkbox", { name: /李明/ }).check();
  await see(page.locator(".summary"), /¥\d/);
  await importWith(added(900));
  await button(page, "Hold these seats").click();
  await see(page, "The amount has changed");
  await inspect(page, "passenger-price-changed");
  assert.deepEqual(await orders(), []);
  const [, shown] = (await page.getByRole("alert").innerText()).match(/¥([\d.]+) is now due/);
  await see(page.locator(".summary dl"), `¥${shown}`);
  await button(page, "Hold these seats").click();
  await button(page, "Pay with sandbox money").waitFor();
  assert.equal((await orders())[0].total, shown * 100);
});

test("an operator does not overwrite a colleague's change to a run, or their import", async (t) => {
  const page = await openAs(t, "operator", { refusals });
  await page.getByRole("link", { name: "Timetable" }).click();
  await field(page, "Timetable files").setInputFiles(timetable({}));
  await button(page, "Check").click();
  await see(page, "Nothing has changed yet");
  await importWith({ "trains.csv": "G7,emu,high-speed\n", "stops.csv": "G7,武汉,,10:00,0,0\nG7,深圳北,14:00,,0,50\n" });
  await button(page, "Apply this timetable").click();
  await see(page, "A colleague has just changed this");

  const path = "/v1/runs/2027-03-31/G1011";
  await page.goto(`${demo.url}/operator#/runs?date=2027-03-31&train=G1011`);
  await button(page, "Retime").click();
  await field(page, "Minutes later than the timetable").fill("10");
  await demo.call(demo.keys.operator, "POST", `${path}/retime`, { minutes: 45 });
  const confirm = button(page.getByRole("dialog"), "Retime");
  await confirm.click();
  await see(page, "A colleague has just changed this");
  await see(page, "retimed by +45 min");
  await inspect(page, "operator-overtaken");
  await confirm.click();
  await see(page, "retimed by +10 min");
});
