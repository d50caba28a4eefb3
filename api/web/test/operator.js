import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, field, inspect, see } from "./browser.js";
import { demo, importWith, markup, openAs, sell, timetable } from "./suite.js";

test("an operator sees a timetable's errors, then its changes, and applies it", async (t) => {
  const page = await openAs(t, "operator", { refusals: ["422"] });
  await see(page, "Sale window");
  await inspect(page, "operator-overview");
  await page.getByRole("link", { name: "Timetable" }).click();
  async function check(arrival) {
    await field(page, "Timetable files").setInputFiles(
      timetable({ "trains.csv": "G9,emu,high-speed\n", "stops.csv": `G9,武汉,,10:00,0,0\nG9,${markup},${arrival},,0,300\n` }),
    );
    await button(page, "Check").click();
  }
  await check("noon");
  await see(page.getByRole("group", { name: "Errors" }), "stops.csv");
  await inspect(page, "operator-errors");
  await check("12:00");
  await see(page.getByRole("group", { name: "Changes" }), markup);
  await inspect(page, "operator-changes");
  assert.equal((await demo.call("", "GET", "/v1/railway")).dictionary, 1);
  await button(page, "Apply this timetable").click();
  await see(page, "Version 2 is in force");
  assert.equal((await demo.call("", "GET", "/v1/trains/G9?date=2027-03-25")).calls[1].station, markup);
});

// The sandbox gateway refuses no refund, so this one answer is made up.
test("a stuck refund shows its cause, and can be retried", async (t) => {
  const page = await openAs(t, "operator");
  const refund = {
    id: "R1",
    order: "ORDER1",
    amount: 48400,
    currency: "CNY",
    method: "alipay",
    since: "2027-03-18T08:00:00+08:00",
    attempts: 7,
    last_error: markup,
  };
  const refunds = [refund];
  await page.route("**/v1/refunds/stuck*", (route) => route.fulfill({ json: { refunds } }));
  await page.route("**/v1/refunds/R1/retry", (route) => route.fulfill({ status: 204 }));
  await page.getByRole("link", { name: "Stuck" }).click();
  await see(page, markup);
  await inspect(page, "operator-stuck-refund");
  const [request] = await Promise.all([page.waitForRequest(/retry/), button(page, "Retry now").click()]);
  assert.equal(request.method(), "POST");
  await see(page, "It is being sent again");
  refunds.pop();
  await see(page, "No refund is stuck");
});

test("an operator reads a run's chart, alters the run and cancels it, and a window pays the refund", async (t) => {
  const ride = { train: "G1013", date: "2027-03-19", from: "咸宁北", to: "虎门", class: "second" };
  const order = await sell(ride, ["OPER01"], markup);
  const page = await openAs(t, "operator");
  const dialog = page.getByRole("dialog");
  await page.getByRole("link", { name: "Runs" }).click();
  await field(page, "Starting on").fill(ride.date);
  await page.locator(`a[href*="${ride.date}"]`, { hasText: ride.train }).waitFor();
  await inspect(page, "operator-runs");
  await page.getByRole("link", { name: ride.train }).click();

  await button(page, "Add a quota").click();
  await field(dialog, "Places").fill("20");
  await field(dialog, "Class").selectOption("second");
  await field(dialog, "For the channel").selectOption("window");
  await field(dialog, "Until, in hours before").fill("2");
  await inspect(page, "operator-quota");
  await button(dialog, "Add a quota").click();
  await see(page.getByRole("group", { name: "Quotas" }), "Window");

  await page.getByRole("group", { name: /Seat chart/ }).press("ArrowDown");
  await see(page.getByRole("status"), "01-01A");
  await button(page, "Block this place").click();
  await button(page, "Unblock").waitFor();
  await inspect(page, "operator-run");
  const { seat } = order.tickets[0];
  await field(page, "Show").selectOption(seat.slice(0, 2));
  const label = page.locator(".band").getByText(seat);
  await label.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const { x, y, width, height } = await label.boundingBox();
  await page.mouse.click(x + width + 50, y + height / 2);
  await see(page.getByRole("status"), "咸宁北 → 虎门");
  await inspect(page, "operator-car");

  for (const [action, fields, logged] of [
    ["Stop sales", {}, /stop/],
    ["Resume sales", {}, /resum/],
    ["Retime", { "Minutes later than the timetable": "15" }, "+15 min"],
    ["Add a car", { Places: "9" }, "added car 5"],
  ]) {
    await button(page, action).click();
    for (const [label, value] of Object.entries(fields)) await field(dialog, label).fill(value);
    await button(dialog, action).click();
    await see(page.getByRole("group", { name: "Log" }), logged);
  }
  const [list] = await Promise.all([page.waitForEvent("download"), button(page, "Passenger list").click()]);
  assert(readFileSync(await list.path(), "utf8").includes(order.tickets[0].id));

  await button(page, "Cancel the run").click();
  await dialog.getByRole("checkbox").check();
  await button(dialog, "Cancel the run").click();
  await see(page.getByRole("status"), "Cancelled");
  await page.getByRole("link", { name: "Stuck" }).click();
  await see(page, "No refund is stuck");
  await page.getByRole("group", { name: "Owed at a window" }).waitFor();
  await inspect(page, "operator-stuck");
  await page.getByRole("link", { name: "Books" }).click();
  await see(page, "Tickets sold");
  await field(page, "First day").fill("2027-03-10");
  await see(page.getByRole("group", { name: "By day" }), "18 Mar");
  await inspect(page, "operator-sales");

  const clerk = await openAs(t, "window");
  await clerk.getByRole("link", { name: "Find" }).click();
  await field(clerk, "Order or ticket number").fill(order.id);
  await button(clerk, "Open").click();
  await button(clerk, "Pay it out").click();
  await see(clerk.getByRole("dialog"), "Cash to hand over");
  await button(clerk.getByRole("dialog"), "Pay it out").click();
  await see(clerk.getByRole("table"), "Paid back");
});

test("kept and retimed runs are marked and counted, and a quota on a dropped station blocks no edit", async (t) => {
  const g6 = (via) => ({ "trains.csv": "G6,emu,high-speed\n", "stops.csv": `G6,武汉,,22:00,0,0\n${via}G6,深圳北,23:50,,0,900\n` });
  await importWith(g6("G6,长沙南,22:50,22:52,0,300\n"));
  await sell({ train: "G6", date: "2027-03-20", from: "武汉", to: "深圳北", class: "second" }, ["KEPT01"]);
  await demo.call(demo.keys.operator, "POST", "/v1/trains/G6/quotas", { class: "second", places: 2, from: "武汉", to: "长沙南" });
  await importWith(g6(""));
  await demo.call(demo.keys.operator, "POST", "/v1/runs/2027-03-20/G6/retime", { minutes: 180 });

  const page = await openAs(t, "operator");
  await page.getByRole("link", { name: /20 Mar.*1 old/ }).click();
  await page.getByRole("checkbox", { name: "Only on an old timetable" }).check();
  await page.getByRole("row", { name: /G6.*01:00.*\+1d.*Old timetable Retimed/ }).waitFor();
  await inspect(page, "operator-kept");
  await page.getByRole("link", { name: "G6" }).click();
  await see(page, "This run now leaves on Sun 21 Mar");
  await see(page.getByRole("group", { name: "Times at each call" }), "01:52");
  await button(page, "Add a quota").click();
  const dialog = page.getByRole("dialog");
  await field(dialog, "Places").fill("1");
  await field(dialog, "For the channel").selectOption("phone");
  await button(dialog, "Add a quota").click();
  await see(page.getByRole("group", { name: "Quotas" }), "Phone");
  await inspect(page, "operator-retimed");
});
