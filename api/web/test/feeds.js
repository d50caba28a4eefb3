// Timetables as they come from outside, and stations as people type them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, field, inspect, open, see } from "./browser.js";
import { browser, demo, importWith, openAs } from "./suite.js";

const files = (texts) => Object.entries(texts).map(([name, text]) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) }));

async function check(t, texts, options) {
  const page = await openAs(t, "operator", options);
  await page.getByRole("link", { name: "Timetable" }).click();
  await field(page, "Timetable files").setInputFiles(files(texts));
  await page.getByRole("checkbox", { name: /Use default cars/ }).check();
  await button(page, "Check").click();
  return page;
}

const feed = (lastDay) => ({
  "agency.txt": "agency_name,agency_timezone\nLake Lines,Asia/Shanghai\n",
  "calendar.txt": `service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date\nall,1,1,1,1,1,1,1,20260101,${lastDay}\n`,
  "routes.txt": "route_id,route_long_name,route_type\nr,Shore Line,2\nf,Island Boat,4\n",
  "trips.txt": "route_id,service_id,trip_id,trip_short_name\nr,all,a,R1\nf,all,b,F1\n",
  "stops.txt": "stop_id,stop_name,stop_lat,stop_lon\nZ,Zürich,30,114\nI,Island,30.5,114\n",
  "stop_times.txt":
    "trip_id,stop_id,stop_sequence,arrival_time,departure_time\na,Z,1,8:00:00,8:00:00\na,I,2,9:00:00,9:00:00\nb,Z,1,9:00:00,9:00:00\nb,I,2,11:00:00,11:00:00\n",
});

async function search(page, from, to) {
  await page.getByRole("combobox", { name: "From" }).fill(from);
  await page.getByRole("combobox", { name: "To" }).fill(to);
  await field(page, "Date").fill("2027-03-27");
  await button(page, "Search").click();
}

test("stations are found as people write them, and spelt out in English", async (t) => {
  const page = await open(t, browser, demo.url);
  await search(page, "武汉站", "Shenzhen North");
  await see(page.locator(".times"), "武汉 Wuhan");
  await inspect(page, "passenger-pinyin");
  await button(page, "中文").click();
  await page.getByText("Wuhan").first().waitFor({ state: "detached" });
});

test("a sheet's unknown headings are mapped on the page", async (t) => {
  const page = await check(
    t,
    { "plan.csv": "Fahrt,Station,Arrival,Departure,Km\nX1,Alder,,08:00,0\nX1,Birch,09:00,,50\n" },
    { refusals: ["422"] },
  );
  await see(page.getByRole("alert"), "The headings are not clear");
  assert.doesNotMatch(await page.locator("main").innerText(), /--\w/);
  await field(page, "Fahrt").waitFor();
  await inspect(page, "operator-headings");
  await field(page, "Fahrt").selectOption("train");
  await button(page, "Check").click();
  await see(page, "1 train · 2 stations");
});

test("an expired feed is not applied unawares", async (t) => {
  const page = await check(t, feed("20261231"));
  await see(page.getByRole("alert"), "its last train started on 2026-12-31");
  await inspect(page, "operator-expired");
  await button(page, "Apply this timetable").click();
  await page.locator("input[type=checkbox]:invalid:focus").waitFor();
});

test("a feed's modes can be filtered, and passengers see each service's mode and route", async (t) => {
  t.after(() => importWith({}));
  const page = await check(t, feed("20271231"));
  const ferry = page.getByRole("checkbox", { name: "Ferry (1)" });
  await ferry.uncheck();
  await button(page, "Check").click();
  await see(page, "1 train · 2 stations");
  await ferry.check();
  await button(page, "Check").click();
  await button(page, "Apply this timetable").click();
  await see(page, /Version \d+ is in force/);

  const passenger = await open(t, browser, demo.url);
  await search(passenger, "Zurich", "Island");
  await see(passenger, "Ferry · Island Boat");
  await see(passenger, "Shore Line");
  await inspect(passenger, "passenger-modes");
});
