// Prices that move, promotions, accessible places, and a railway's own name and documents.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, fact, field, inspect, inspectInBoth, open, see } from "./browser.js";
import { serve } from "./railpool.js";
import { browser, demo, openAccount, payOnline } from "./suite.js";

// Twelve days ahead and midweek, so that the early bird's rule alone applies.
const ride = { train: "D351", date: "2027-03-30", from: "武汉", to: "成都东", class: "second" };

const fen = (text) => Math.round(100 * Number(text.replace("−", "-").replace(/[¥,]/g, "")));
const tick = (page, name) => page.getByRole("checkbox", { name }).check();

async function addPassport(page, name, number, fare) {
  await button(page, /^Add a passenger/).click();
  const dialog = page.getByRole("dialog");
  await field(dialog, "Name").fill(name);
  await field(dialog, "ID number").fill(number);
  await field(dialog, "Document").selectOption("passport");
  await field(dialog, "Issued by").selectOption({ label: "Kenya" });
  await field(dialog, "Fare").selectOption(fare);
  return dialog;
}

test("a senior's return with a code costs what was shown, and a refund of the way out explains its fee", async (t) => {
  const { page, token, orders } = await openAccount(t, "returner", `buy?${new URLSearchParams(ride)}`, { refusals: ["409"] });
  const [summary, dialog] = [page.locator(".summary"), await addPassport(page, "Amani", "AK100200", "senior")];
  await field(dialog, "Date of birth").fill("1950-06-01");
  await button(dialog, /^Add/).click();
  await button(page, "Add a return trip").click();
  await see(dialog, "10% off");
  await field(dialog, "Date").fill("2027-03-31");
  await Promise.all([page.waitForResponse(/date=2027-03-31/), button(dialog, "Search").click()]);
  await button(dialog.getByRole("group", { name: "D352" }), /Second class/)
    .first()
    .click();

  await field(page, "Promotion code").fill("WRONG");
  await button(page, "Apply").click();
  await see(summary, "no such promotion code");
  assert(await button(page, "Hold these seats").isDisabled());
  await field(page, "Promotion code").fill("welcome");
  await field(page, "Promotion code").blur();
  await see(summary, "Code WELCOME");
  const parts = summary.locator(".breakdown").last();
  assert.deepEqual(await parts.locator("dt").allTextContents(), ["Base fare", "Early bird", "Senior", "Code WELCOME", "Return discount"]);
  const amounts = (await parts.locator("dd").allTextContents()).map(fen);
  const total = fen((await fact(summary, "Total")).split(" · ")[1]);
  await inspectInBoth(page, "fares-checkout");
  await button(page, "Hold these seats").click();
  await button(page, "Pay with sandbox money").waitFor();

  const [order] = await orders();
  assert.deepEqual(
    [order.total, order.tickets[1].price, order.tickets[0].passenger.country],
    [total, amounts.reduce((a, b) => a + b), "KE"],
  );
  await payOnline(token, order.id);
  await page.reload();
  await page.getByText("Price details").last().click();
  await see(page, "Return discount");
  await button(page, "Refund").first().click();
  await see(dialog, "that discount is kept");
  const [fee, kept, back] = await Promise.all(
    ["Refund fee", "Return discount taken back", "Comes back"].map((name) => fact(dialog, name).then(fen)),
  );
  assert.deepEqual([kept, fee + kept + back], [-amounts[4], order.tickets[0].price]);
});

test("a wheelchair user and a companion get their places, ask for help, and drop a ticket", async (t) => {
  const { page, token, orders } = await openAccount(t, "wheels", `buy?${new URLSearchParams(ride)}`);
  await demo.call(token, "POST", "/v1/account/passengers", { name: "张华", id_type: "passport", id_number: "WHEELS2" });
  await page.reload();
  await button(page, /^Car 4/).click();
  await see(page, "12A Wheelchair place (on request)");
  await tick(page, /李明/);
  await tick(page, /张华/);
  await page.getByText("Accessible places").click();
  await field(page, "Place for 李明").selectOption("wheelchair");
  await field(page, "Place for 张华").selectOption("companion");
  await page.getByText("Does anyone need assistance?").click();
  await field(page, "Help for 张华").selectOption("hearing");
  await see(page.locator(".summary"), "Companion’s place");
  await button(page, "Hold these seats").click();
  await see(page, "Asked for: Help for impaired hearing");
  const [user, companion] = ["Car 04, seat 12A", "Car 04, seat 12C"].map((hasText) => page.locator(".ticket", { hasText }));
  await see(user, "Wheelchair place");
  await inspect(page, "fares-accessible");

  const dialog = page.getByRole("dialog");
  await button(user, "Update assistance").click();
  await field(dialog, "Help needed").selectOption("sight");
  await button(dialog, "Update assistance").click();
  await see(user, "Asked for: Help for impaired sight");
  await button(companion, "Remove from the order").click();
  await button(dialog, "Remove from the order").click();
  await companion.waitFor({ state: "detached" });
  assert.equal(fen(await fact(page, "To pay")), (await orders())[0].tickets[0].price);
  assert.equal(await button(page, "Remove from the order").count(), 0, "the last ticket goes only with its order");
});

test("another railway's kiosk has its name, a legible colour and its own documents", async (t) => {
  const { url, addKey } = await serve(t, {
    railway: { name: "Savanna <b>Rail</b>", colour: "#ffee00", contact: "0700 000000", terms_url: "https://savanna.example/terms" },
    documents: [{ name: "national_id", label: { en: "National ID" }, form: "[0-9]{7,8}" }, { name: "passport" }],
  });
  const page = await open(t, browser, `${url}/kiosk`);
  await page.evaluate((key) => localStorage.setItem("kiosk.token", key), addKey("kiosk"));
  await page.reload();
  await field(page, "Document").waitFor();
  assert.deepEqual(await field(page, "Document").locator("option").allTextContents(), ["National ID", "Passport"]);
  assert.equal((await page.locator(".keypad button").allTextContents()).join(""), "1234567890⌫");
  await see(page.getByRole("banner"), "Savanna <b>Rail</b>");
  await see(page.getByRole("contentinfo"), "https://savanna.example/terms");
  assert.equal(await page.getByRole("link").count(), 0, "nothing leads away from a kiosk");
  await field(page, "Document").selectOption("passport");
  await field(page, "Issued by").waitFor();
  await inspect(page, "fares-own-kiosk");
  assert.match(await page.title(), /· Savanna <b>Rail<\/b>$/);
  await field(page, "Document").selectOption("national_id");
  await field(page, "ID number").fill("1234567");
  await button(page, "Find my tickets").click();
  await see(page, "Nothing to collect");
});
