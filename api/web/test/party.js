// A family buys and changes together.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, field, inspect, loseReplies, scan, see } from "./browser.js";
import { demo, openAccount, payOnline, sell } from "./suite.js";

const ride = { train: "G1013", date: "2027-03-21", from: "武汉", to: "深圳北", class: "second" };
const checkout = (ride) => `buy?${new URLSearchParams(ride)}`;

async function openFamily(t, username, screen, other, options) {
  const account = await openAccount(t, username, "orders", options);
  await demo.call(account.token, "POST", "/v1/account/passengers", other);
  await account.page.goto(`${demo.url}/#/${screen}`);
  await account.page.reload();
  return account;
}

const spouse = (id_number) => ({ name: "张华", id_type: "passport", id_number });
const tick = async (page, ...names) => {
  for (const name of names) await page.getByRole("checkbox", { name }).check();
};

test("one seat, picked by keyboard, goes to the adult and not the toddler", async (t) => {
  const { page, orders } = await openFamily(
    t,
    "toddler",
    checkout(ride),
    {
      name: "李小小",
      id_type: "resident",
      id_number: "110101202501010016",
    },
    { refusals: ["422"] },
  );
  let quotes = 0;
  page.on("request", (request) => (quotes += request.url().endsWith("/quote")));
  await tick(page, /李小小/);
  await see(page.locator(".summary"), /needs an adult/);
  assert.equal(quotes, 1, "a refused quote is not asked for again");
  await tick(page, /李明/);
  await see(page.locator(".summary"), "Child on a lap");
  await button(page, /^Car 3/).click();
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  const [, seat] = (await page.getByText("Chosen:").innerText()).split(": ");
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(".car :focus").count(), 0, "the map is one Tab stop");
  await see(page.locator(".summary"), "2 tickets · ¥600");
  await inspect(page, "passenger-toddler");
  await button(page, "Hold these seats").click();
  await button(page, "Pay with sandbox money").waitFor();
  assert.deepEqual(
    (await orders())[0].tickets.map((ticket) => ticket.seat),
    ["", seat],
  );
});

test("a party that does not fit is offered the waitlist, or gets its backup, with the way back in one order", async (t) => {
  const full = { ...ride, date: "2027-03-23", class: "business" };
  await sell(full, ["FIT01", "FIT02", "FIT03", "FIT04", "FIT05"]);
  const { page, orders } = await openFamily(t, "toomany", checkout(full), spouse("SPOUSE1"), { refusals: ["409"] });
  await tick(page, /李明/, /张华/);
  await page.getByRole("link", { name: /Join the waitlist/ }).waitFor();
  await inspect(page, "passenger-too-few");

  const dialog = page.getByRole("dialog");
  await button(page, "Add a backup train").click();
  await button(dialog.getByRole("group", { name: "G1015" }), /Second class/).click();
  await see(page, "Your first choice is sold out");
  await button(page, "Add a return trip").click();
  await field(dialog, "Date").fill("2027-03-25");
  await button(dialog, "Search").click();
  await page.waitForResponse(/date=2027-03-25/);
  await button(dialog, /Second class/)
    .first()
    .click();
  await see(page.locator(".summary"), "4 tickets");
  await inspect(page, "passenger-backup");
  await button(page, "Hold these seats").click();
  await see(page, "this order is for your backup");
  const [{ tickets }] = await orders();
  assert.deepEqual([tickets[0].train, tickets.map(({ from }) => from)], ["G1015", ["武汉", "武汉", "深圳北", "深圳北"]]);
});

test("a party changes in one order, and only what can be done is offered", async (t) => {
  const { page, token, orders } = await openAccount(t, "changers", "orders");
  const tickets = ["PARTY1", "PARTY2"].map((id_number, i) => ({
    ...ride,
    passenger: { name: ["李明", "张华"][i], id_type: "passport", id_number },
  }));
  const { id } = await demo.call(token, "POST", "/v1/orders", { tickets });
  await payOnline(token, id);
  await page.goto(`${demo.url}/#/orders/${id}`);
  await button(page, "Change").first().click();
  const dialog = page.getByRole("dialog");
  await button(dialog.getByRole("group", { name: "G1015" }), /Second class/).click();
  await tick(dialog, "张华");
  await dialog.getByText("Choose places").click();
  await field(dialog, "Prefer").selectOption("window");
  await see(dialog, "¥256");
  await see(dialog, "Goes back online");
  await inspect(page, "passenger-change-party");
  await button(page, "Confirm the change").click();
  await see(page, "From the old tickets");
  const [change] = await orders();
  assert.deepEqual(
    change.tickets.map(({ train, seat }) => train + /[AF]$/.test(seat)),
    ["G1015true", "G1015true"],
  );
  assert.deepEqual([await button(page, "Change").count(), await button(page, "Refund").count()], [0, 2]);
});

test("an old order that has ended does not answer for a new hold", async (t) => {
  const { page, token, orders } = await openAccount(t, "stalekey", checkout({ ...ride, date: "2027-03-22" }));
  await loseReplies(page, "/v1/orders", 3);
  await tick(page, /李明/);
  await button(page, "Hold these seats").click();
  await see(page, "The server did not answer");
  await demo.call(token, "POST", `/v1/orders/${(await orders())[0].id}/cancel`);
  await button(page, "Hold these seats").click();
  await button(page, "Pay with sandbox money").waitFor();
  assert.deepEqual(
    (await orders()).map(({ status }) => status),
    ["unpaid", "cancelled"],
  );
});

test("a refused erasure says why, in Chinese", async (t) => {
  const { page, token } = await openAccount(t, "erasing", "account", { refusals: ["409", "403"], locale: "zh-CN" });
  await demo.call(token, "POST", "/v1/orders", { tickets: [{ ...ride, passenger: spouse("ERASE1") }] });
  await button(page, "注销账号").click();
  for (const [password, told] of [
    ["wrong one", "当前密码不正确"],
    ["a long way from home", "还有未完成的行程"],
  ]) {
    await field(page, "当前密码").fill(password);
    await button(page.getByRole("dialog"), "注销账号").click();
    await see(page.getByRole("alert"), told);
  }
});

// The demo has no gateway that is paid by scanning, so the sandbox's link stands in for the code's text.
test("a payment that is made by scanning shows its code until the money comes", async (t) => {
  const { page, token } = await openAccount(t, "scanner", "orders");
  const { id } = await demo.call(token, "POST", "/v1/orders", { tickets: [{ ...ride, passenger: spouse("SCAN01") }] });
  await page.evaluate(() => {
    const send = window.fetch;
    window.fetch = async (...request) => {
      const response = await send(...request);
      return new Response((await response.text()).replaceAll('"url":', '"qr":'), response);
    };
  });
  await page.goto(`${demo.url}/#/orders/${id}`);
  await button(page, "Pay with sandbox money").click();
  await see(page, "Scan this with");
  await inspect(page, "passenger-scan");
  await fetch(await scan(page), { method: "POST", redirect: "manual" });
  await see(page, "You are booked");
});
