import assert from "node:assert/strict";
import { test } from "node:test";
import { button, field, inspect, see } from "./browser.js";
import { demo, importWith, markup, openAccount, openAs, sell } from "./suite.js";

const openRun = async (t, date, train, options) => {
  const page = await openAs(t, "operator", options);
  await page.getByRole("navigation").waitFor();
  await page.goto(`${demo.url}/operator#/runs?date=${date}&train=${train}`);
  return { page, dialog: page.getByRole("dialog") };
};

test("an operator previews a withdrawn car and another trainset, sees who was moved, and undoes it", async (t) => {
  const { page, dialog } = await openRun(t, "2027-03-19", "G1011", { refusals: ["422"] });
  const run = () => demo.call(demo.keys.operator, "GET", "/v1/runs/2027-03-19/G1011");
  const before = await run();
  await button(page, "Withdraw a car or seat").click();
  await field(dialog, "Car or seat").fill("77");
  await see(dialog, "The run has no car 77");
  assert(await button(dialog, "Withdraw a car or seat").isDisabled());
  await field(dialog, "Car or seat").fill("3");
  await see(dialog, "Displaced");
  await dialog.locator('path.harmed:not([d=""])').first().waitFor();
  await inspect(page, "operator-preview");
  assert.deepEqual(await run(), before);
  await button(dialog, "Withdraw a car or seat").click();
  await see(page, "Out of use: Car 3");
  await see(page.getByRole("status"), /\d+ displaced/);
  await page.locator('path.moved:not([d=""])').first().waitFor();
  await inspect(page, "operator-replanned");

  await button(page, "Swap the trainset").click();
  await button(dialog, "One more car").click();
  await see(dialog, "Moved");
  await inspect(page, "operator-trainset");
  await button(dialog, "Swap the trainset").click();
  await see(page.getByRole("group", { name: "Log" }), "swapped the trainset");
  assert.equal((await run()).displaced, 0);
  for (const undone of ["swapped the trainset", "withdrew car 3"]) {
    await button(page, "Undo").click();
    await see(dialog, undone);
    await button(dialog, "Undo").click();
    await dialog.waitFor({ state: "detached" });
    await see(page, "Done.");
  }
  const after = await run();
  assert.deepEqual([after.cars, after.displaced], [before.cars, 0]);
});

test("a passenger whose stop is skipped changes for nothing, and declines a rebooking", async (t) => {
  const date = "2027-03-27";
  const { page: own, token } = await openAccount(t, "skipped", "orders");
  const passenger = { name: markup, id_type: "passport", id_number: "SKIP01" };
  const order = await demo.call(token, "POST", "/v1/orders", {
    tickets: [{ train: "G1011", date, from: "长沙南", to: "深圳北", class: "second", passenger }],
  });
  await demo.call(demo.keys.window, "POST", `/v1/orders/${order.id}/payments`, { method: "cash" });

  const { page, dialog } = await openRun(t, date, "G1011");
  await button(page, "Change the stops").click();
  await dialog.getByRole("checkbox", { name: "长沙南" }).check();
  await field(dialog, "Also on each day until").fill("2027-03-28");
  await see(dialog, "2 runs");
  await dialog.getByText("Who is affected").click();
  await see(dialog, markup);
  await inspect(page, "operator-stops");
  await button(dialog, "Change the stops").click();
  await see(page, "Not served");

  await own.goto(`${demo.url}/#/orders/${order.id}`);
  await see(own, "you cannot travel on this ticket");
  await inspect(own, "passenger-displaced");
  await button(own, "Change for nothing").click();
  await button(own.getByRole("group", { name: "G1013" }), /Second class/).click();
  await see(own.getByRole("dialog"), "does not use up your one change");
  await button(own, "Confirm the change").click();
  await button(own, "Change").waitFor();

  await demo.call(demo.keys.operator, "POST", `/v1/runs/${date}/G1011/undo?through=2027-03-28`);
  await page.goto(`${demo.url}/operator#/runs?date=${date}&train=G1013`);
  await button(page, "Cancel the run").click();
  await field(dialog, "Passengers").selectOption("named");
  await field(dialog, "Trains").fill("G1011");
  await see(dialog, "Rebooked");
  await dialog.getByRole("checkbox").check();
  await button(dialog, "Cancel the run").click();
  await see(page.getByRole("status"), "Cancelled");

  await own.reload();
  await see(own, "you have a place on this one instead");
  await inspect(own, "passenger-rebooked");
  await button(own, "Refund in full").click();
  await button(own, "Confirm the refund").click();
  await see(own, "Refunded in full, because the railway changed the train");
});

test("an operator moves all kept runs to the newest timetable", async (t) => {
  const g5 = (time) => ({ "trains.csv": "G5,emu,high-speed\n", "stops.csv": `G5,武汉,,${time},0,0\nG5,深圳北,23:50,,0,900\n` });
  await importWith(g5("20:00"));
  await sell({ train: "G5", date: "2027-03-21", from: "武汉", to: "深圳北", class: "second" }, ["MOVE01"]);
  await importWith(g5("19:00"));
  const page = await openAs(t, "operator");
  await page.getByRole("link", { name: /21 Mar.*old/ }).click();
  await page.getByRole("checkbox", { name: "Only on an old timetable" }).check();
  await button(page, "Move all to the newest timetable").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("row", { name: /G5.*21 Mar.*Retimed 1/ }).waitFor();
  await inspect(page, "operator-update");
  await button(dialog, "Move all to the newest timetable").click();
  await see(page, "No such runs on this day");
});
