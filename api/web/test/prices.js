// These change the price list that all tests share, so they run last, and their rules cover one train on one day.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, fact, field, inspect, inspectInBoth, see } from "./browser.js";
import { demo, markup, openAs, openWindow } from "./suite.js";

const operate = (...request) => demo.call(demo.keys.operator, ...request);
const ride = { train: "G1013", date: "2027-03-29", from: "武汉", to: "长沙南", class: "second" };

async function priceOnSale() {
  const { trains } = await demo.call("", "GET", `/v1/availability?date=${ride.date}&from=${ride.from}&to=${ride.to}`);
  return trains.find(({ train }) => train === ride.train).classes.find((offer) => offer.class === ride.class).price;
}

async function openPrices(t, options) {
  const page = await openAs(t, "operator", options);
  await page.getByRole("link", { name: "Prices" }).click();
  return page;
}

async function fill(dialog, values) {
  for (const [label, value] of Object.entries(values)) await field(dialog, label).fill(value);
}

test("an operator tries price steps on a ride, saves them, and cannot overwrite a colleague's edit", async (t) => {
  const fare = await priceOnSale();
  const page = await openPrices(t, { refusals: ["409"] });
  const dialog = page.getByRole("dialog");
  const scope = { Trains: "g1013", Classes: "Second class", "First day of travel": ride.date, "Last day of travel": ride.date };
  for (const step of [{ "Percent of the price": "200" }, { "Percent of the price": "300", "From a load of (%)": "90" }]) {
    await button(page, "Add a rule").click();
    await fill(dialog, { Name: markup, ...scope, ...step });
    await field(dialog, "Mon").check();
    if (step["From a load of (%)"]) await inspect(page, "prices-rule");
    await button(dialog, "Done").click();
  }
  await see(page, "G1013 · Second class · 2027-03-29 · Mon · From 90% full");

  await page.getByRole("combobox", { name: "From" }).fill(ride.from);
  await page.getByRole("combobox", { name: "To" }).fill(ride.to);
  await field(page, "Date").fill(ride.date);
  await button(page, "Search").click();
  const moved = page.getByRole("row", { name: /G1013.*Second class/ }).locator("mark");
  await see(moved, `¥${(2 * fare) / 100}`);
  await field(page, "As if the load were (%)").fill("95");
  await see(moved, `¥${(3 * fare) / 100}`);
  await inspectInBoth(page, "prices");
  assert.equal(await priceOnSale(), fare, "a preview changed the price");

  await button(page, "Save").click();
  await see(page, "Saved.");
  assert.equal(await priceOnSale(), 2 * fare);

  await field(page, "Off the way back (%)").fill("50");
  const theirs = await operate("GET", "/v1/prices");
  await operate("PUT", "/v1/prices", { ...theirs, rules: theirs.rules.filter(({ name }) => name !== markup) });
  await button(page, "Save").click();
  await see(page, "Somebody else has changed the prices");
  await button(page, "Discard").click();
  await page.getByText(markup).first().waitFor({ state: "detached" });
  assert.equal(await field(page, "Off the way back (%)").inputValue(), String(theirs.return_percent));
  assert.equal(await priceOnSale(), fare);
});

test("an operator makes a promotion, a clerk uses it up, and the operator raises its limit and ends it", async (t) => {
  const page = await openPrices(t);
  const [dialog, row] = [page.getByRole("dialog"), page.getByRole("listitem").filter({ hasText: "SPRING" })];
  await page.getByRole("link", { name: "Promotions" }).click();
  await button(page, "Add a promotion").click();
  await field(dialog, "Takes off each ticket").selectOption("amount");
  await fill(dialog, { Code: "welcome", "Sum, in CNY": "15", "Limit, in orders": "1", Trains: "G*" });
  await button(dialog, "Add a promotion").click();
  await see(dialog, "WELCOME exists already");
  await field(dialog, "Code").fill("spring");
  await inspect(page, "prices-promotion");
  await button(dialog, "Add a promotion").click();
  await see(row, "0 of 1 used");

  const clerk = await openWindow(t, demo.keys.window, "");
  await clerk.getByRole("combobox", { name: "From" }).fill(ride.from);
  await clerk.getByRole("combobox", { name: "To" }).fill(ride.to);
  await field(clerk, "Date").fill(ride.date);
  await button(clerk, "Search").click();
  await button(clerk.locator(".trains > li", { hasText: ride.train }), /Second class/).click();
  await fill(clerk, { Name: "周敏", "ID number": "SPRING01", "Promotion code (optional)": "spring" });
  await field(clerk, "Document").selectOption("passport");
  await button(clerk, "Hold the seats").click();
  assert.equal(await fact(clerk, "To pay"), `¥${(await priceOnSale()) / 100 - 15}`);

  await page.reload();
  await see(row, "Used up");
  await button(row, "Change").click();
  await field(dialog, "Limit, in orders").fill("5");
  await button(dialog, "Change").click();
  await see(row, "1 of 5 used");
  await button(row, "End").click();
  await button(dialog, "End").click();
  await see(row, "Ended");
  await inspectInBoth(page, "prices-promotions");
  const { promotions } = await operate("GET", "/v1/promotions");
  const terms = { code: "SPRING", amount: 1500, currency: "CNY", limit: 5, uses: 1, trains: ["G*"], ended: true };
  assert.deepEqual(
    promotions.find(({ code }) => code === terms.code),
    terms,
  );
});
