import assert from "node:assert/strict";
import { test } from "node:test";
import { button, field, inspect, open, see } from "./browser.js";
import { browser, demo, markup, openAccount, openAs, sell } from "./suite.js";

const resident = "11010519491231002X";

test("a passenger registers, buys, pays, changes, refunds and collects", async (t) => {
  const page = await open(t, browser, demo.url, { refusals: ["422"] });
  await see(page, "Between the main stations");
  await inspect(page, "passenger-home");
  await page.getByRole("combobox", { name: "From" }).fill("wuh");
  await page.getByRole("option", { name: "武汉" }).waitFor();
  await inspect(page, "passenger-completion");
  await page.getByRole("option", { name: "武汉" }).click();
  await page.getByRole("combobox", { name: "To" }).fill("szb");
  await button(page, "Search").click();
  await button(page, /20 Mar/).click();
  const train = page.getByRole("listitem").filter({ hasText: "G1011" });
  await see(train, "08:00"); // the station's time, in a browser 15 hours behind
  await inspect(page, "passenger-results");
  await see(page, "4 direct trains");
  await page.getByRole("checkbox", { name: "Only these stations" }).check();
  await see(page, "3 direct trains");
  await button(train, /Second class/).click();

  await button(page, "I am new here").click();
  await field(page, "Username").fill("traveller");
  await field(page, "Password").fill("a long way from home");
  await field(page, "Email (optional)").fill("traveller@example.com");
  await inspect(page, "passenger-register");
  await button(page, "Create an account").click();

  const dialog = page.getByRole("dialog");
  async function add(name, number) {
    await field(dialog, "Name").fill(name);
    await field(dialog, "ID number").fill(number);
    await button(dialog, "Add a passenger").click();
  }
  await button(page, "Add a passenger").click();
  await add(markup, "110105194912310021");
  await see(dialog, "Check the ID number.");
  await inspect(page, "passenger-bad-id");
  await add(markup, resident);
  await page.getByRole("checkbox", { name: markup, checked: true }).waitFor();
  await button(page, "Add a passenger").click();
  await add("李明", "440524188001010014");
  await page.getByRole("checkbox", { name: "李明", checked: true }).waitFor();
  await button(page, /^Car 3/).click();
  await button(page, "17F").click();
  await inspect(page, "passenger-checkout");
  await button(page, "Hold these seats").click();

  await see(page, "Car 03, seat 17F");
  assert.match(await page.getByRole("timer").innerText(), /^4[345]:\d\d$/);
  await inspect(page, "passenger-unpaid");
  await button(page, "Pay with sandbox money").click();
  await page.waitForURL(/sandbox/);
  await inspect(page, "sandbox");
  await button(page, /Pay/).click();
  await see(page, "You are booked");
  await see(page, markup);
  await see(page.getByRole("definition"), "¥1,076");
  await inspect(page, "passenger-paid");
  const sale = page.url();

  await button(page.getByRole("listitem").filter({ hasText: markup }), "Change").click();
  await see(dialog, "G1013");
  await inspect(page, "passenger-change");
  await button(dialog.getByRole("group", { name: "G1013" }), /First class/).click();
  await see(dialog, "To pay");
  await inspect(page, "passenger-change-quote");
  await button(page, "Confirm the change").click();
  await button(page, "Pay with sandbox money").click();
  await page.waitForURL(/sandbox/);
  await button(page, /Pay/).click();
  await see(page, "You are booked");
  await see(page, "G1013");

  await page.goto(sale);
  await see(page, "See the ticket that replaced it");
  await button(page, "Refund").click();
  await see(dialog, "Refund fee");
  await see(dialog, "¥54"); // 10% of ¥538, with 47 hours to go
  await inspect(page, "passenger-refund");
  await button(page, "Confirm the refund").click();
  await see(page.getByRole("table"), "¥484");
  await see(page, "Refunded on request");
  await inspect(page, "passenger-refunded");

  for (const [tab, name] of [
    ["Orders", "orders"],
    ["Account", "account"],
    ["Notices", "notices"],
  ]) {
    await page.getByRole("link", { name: tab, exact: true }).click();
    await page.locator("[aria-current]", { hasText: tab }).waitFor();
    await see(page, markup);
    await inspect(page, `passenger-${name}`);
  }
  assert(!JSON.stringify(await page.evaluate(() => [{ ...localStorage }, { ...sessionStorage }, location.href])).includes(resident));

  const kiosk = await openAs(t, "kiosk");
  await field(kiosk, "ID number").waitFor();
  await kiosk.getByRole("heading").click(); // a stray touch
  await kiosk.keyboard.type(`${resident}\n`); // as a scanner does
  await button(kiosk, "Print this ticket").click();
  await see(kiosk.getByRole("article"), "G1013");
  await see(kiosk.getByRole("article"), markup);
  await inspect(kiosk, "kiosk-markup");
});

test("a sold-out class offers a change of seat, the waitlist and a change of train", async (t) => {
  const ride = { train: "G1011", date: "2027-03-25", class: "business" };
  for (const [i, seat] of ["01A", "01C", "01F", "02A", "02C", "02F"].entries()) {
    const legs = i ? { from: "武汉", to: "咸宁北" } : { from: "咸宁北", to: "岳阳东" };
    await sell({ ...ride, ...legs, place: { seat: `01-${seat}` } }, [`FULL0${i}`]);
  }
  const { page, orders } = await openAccount(t, "waiter", `?${new URLSearchParams({ from: "武汉", to: "岳阳东", date: ride.date })}`);
  const soldOut = () => button(page, /Business.*Sold out/).click();
  await soldOut();
  await inspect(page, "passenger-sold-out");
  await page.getByRole("link", { name: /Same train, changing seats/ }).click();
  await page.getByRole("checkbox", { name: /李明/ }).check();
  await see(page, "2 tickets");
  await inspect(page, "passenger-split");

  await page.goBack();
  await soldOut();
  await page.getByRole("link", { name: /Join the waitlist/ }).click();
  await page.getByRole("checkbox", { name: /李明/ }).check();
  await page.getByText("Does anyone need assistance?").click();
  await field(page, "Help for 李明").selectOption("sight");
  await inspect(page, "passenger-waitlist");
  await button(page, "Join the waitlist").click();
  await button(page, "Pay with sandbox money").click();
  await page.waitForURL(/sandbox/);
  await button(page, /Pay/).click();
  await page.getByRole("definition").filter({ hasText: /^1$/ }).waitFor();
  await inspect(page, "passenger-waiting");
  assert.equal((await orders())[0].waitlist.passengers[0].assistance, "sight");

  await page.goto(`${demo.url}/#/?${new URLSearchParams({ from: "北京南", to: "成都东", date: "2027-03-27" })}`);
  await see(page, "No direct trains");
  await page
    .getByRole("link", { name: /Buy both/ })
    .first()
    .waitFor();
  await inspect(page, "passenger-transfers");
  await page
    .getByRole("link", { name: /Buy both/ })
    .first()
    .click();
  await page.getByRole("checkbox", { name: /李明/ }).check();
  await button(page, "Hold these seats").click();
  await see(page, "Time left");
  assert.deepEqual((await orders()).map((order) => order.tickets.length).sort(), [0, 2]);
});

test("the page speaks Chinese, and shows empty, loading and failed states", async (t) => {
  const { page } = await openAccount(t, "states", "orders", { locale: "zh-CN", refusals: ["ERR_FAILED", "404", "422"] });
  await see(page, "还没有订单");
  await inspect(page, "zh-no-orders");
  const search = (from, to, date) => page.goto(`${demo.url}/#/?${new URLSearchParams({ from, to, date })}`);
  await search("北京", "武汉", "2027-03-18");
  await see(page, "已停止售票");
  await inspect(page, "zh-results");
  await button(page, /硬卧/).first().click();
  await see(page, "下铺");
  await page.getByRole("checkbox", { name: /李明/ }).check();
  await inspect(page, "zh-berths");
  await search("武汉", "深圳北", "2027-04-05");
  await see(page, /起售/);
  await inspect(page, "zh-not-yet");

  const held = new Promise((resolve) => page.route("**/v1/availability?*", resolve));
  await search("武汉", "长沙南", "2027-03-21");
  const request = await held;
  await inspect(page, "zh-loading", { loading: true });
  await page.route("**/v1/availability?*", (route) => route.abort());
  await request.abort();
  await see(page, "连接不上服务器");
  await inspect(page, "zh-failed");
  await page.unrouteAll();
  await button(page, "English").click();
  await see(page, /\d+ direct trains/);
});

test("a forgotten password is reset by the link in its notice", async (t) => {
  const page = await openAs(t, "passenger", { refusals: ["401"] }); // the reset ends this session
  await page.getByRole("navigation").waitFor();
  assert.equal(page.url(), `${demo.url}/`, "the key stays in the address bar");
  await page.goto(`${demo.url}/#/reset`);
  await field(page, "Username or email address").fill("demo");
  await button(page, "Send a link").click();
  await see(page, "a link is on its way");
  await page.getByRole("link", { name: "Notices" }).click();
  await page.locator("a[href*='#/reset/']").click();
  await field(page, "New password").fill("another long way home");
  await inspect(page, "passenger-reset");
  await button(page, "Save the password").click();
  await page.getByRole("navigation").getByRole("link", { name: "Sign in" }).waitFor();
  await see(page, "Your password has been changed");
  await demo.call("", "POST", "/v1/sessions", { username: "demo", password: "another long way home" });
});
