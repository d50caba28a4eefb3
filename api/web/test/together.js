// Two people act on one thing at once. The loser is told, and goes on being told until they have read it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, field, inspect, see } from "./browser.js";
import { demo, hold, openAccount, openAs, openSale, payOnline, sell } from "./suite.js";

const refusals = ["409"];
const ride = { train: "G1015", date: "2027-03-24", from: "武汉", to: "深圳北", class: "second" };

/** Has a rival act just as the page sends a request. */
const race = (page, path, rival) =>
  page.route(path, async (route) => {
    if (route.request().method() === "POST") await rival();
    await route.continue();
  });

test("a clerk who takes cash for an order just paid online is told to give it back", async (t) => {
  const { id } = await hold(ride, ["RACE01"]);
  const page = await openSale(t, id, { refusals });
  await race(page, "**/payments", () => payOnline(demo.keys.window, id));
  await field(page, "Cash received").fill("500");
  await button(page, "Take cash").click();
  await see(page, "Paid by sandbox money");
  await see(page.getByRole("alert"), "had already been paid (sandbox money)");
  await inspect(page, "window-paid-elsewhere");
  assert.equal(await page.getByText("Change to give").count(), 0);
  await button(page, "OK").click();
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("the loser of two refunds is told to hand nothing over", async (t) => {
  const { id, tickets } = await sell(ride, ["RACE02"]);
  const page = await openSale(t, id, { refusals, locale: "zh-CN" });
  await race(page, "**/refund", () => demo.call(demo.keys.window, "POST", `/v1/tickets/${tickets[0].id}/refund`));
  await button(page, "退票").click();
  await button(page, "确认退票").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await see(page.getByRole("alert"), "请勿再次退款");
  assert.doesNotMatch(await page.getByRole("alert").innerText(), /[a-z]/);
  assert.equal(await page.getByText("付给旅客现金").count(), 0);
  await inspect(page, "zh-window-lost-refund");
});

test("a window finds holds and money owed by ID, and the loser of two payouts is told", async (t) => {
  const { id } = await sell({ ...ride, date: "2027-04-01" }, ["RACE03"]);
  await demo.call(demo.keys.operator, "POST", "/v1/runs/2027-04-01/G1015/cancel");
  await hold(ride, ["RACE03"]);
  const page = await openAs(t, "window", { refusals });
  await page.getByRole("link", { name: "Find" }).click();
  await field(page, "Document").selectOption("passport");
  await field(page, "ID number").fill("race03");
  await button(page, "Find").click();
  await see(page, "Unpaid");
  await see(page, "because the train was cancelled");
  await inspect(page, "window-find-owed");
  await page.getByRole("link", { name: /¥465 is owed/ }).click();
  await race(page, "**/payout", () => demo.call(demo.keys.window, "POST", `/v1/orders/${id}/payout`));
  await button(page, "Pay it out").click();
  await button(page.getByRole("dialog"), "Pay it out").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await see(page.getByRole("alert"), "Do not hand it over again");
});

test("a shift does not close on a sum that the clerk has not seen", async (t) => {
  await demo.call(demo.keys.window, "POST", "/v1/window/shift/close");
  const page = await openAs(t, "window", { refusals });
  await page.getByRole("link", { name: "Shift" }).click();
  await button(page, "Close the shift").waitFor();
  await sell(ride, ["RACE04"]);
  await button(page, "Close the shift").click();
  const dialog = page.getByRole("dialog");
  await see(dialog, "¥465");
  await sell(ride, ["RACE05"]);
  await field(dialog, "Counted cash").fill("930");
  await button(dialog, "Close the shift").click();
  await see(dialog, "it is still open");
  await see(dialog, "¥930");
  await button(dialog, "Close the shift").click();
  await see(page.getByRole("table"), "¥930");
});

test("a tab follows a sign-in in another, and does not undo it", async (t) => {
  const { page } = await openAccount(t, "firsttab", "account", { refusals: ["401"] });
  await see(page, "firsttab");
  await demo.call("", "POST", "/v1/accounts", { username: "secondtab", password: "a long way from home" });
  const other = await page.context().newPage();
  await other.goto(`${demo.url}/#/account`);
  await button(other, "Sign out").click();
  await field(other, "Username").fill("secondtab");
  await field(other, "Password").fill("not the password");
  await button(other, "Sign in").click();
  await see(other, "The username or the password is wrong");
  await field(other, "Password").fill("a long way from home");
  await button(other, "Sign in").click();
  await see(page.getByRole("heading"), "secondtab");
  await other.reload();
  await see(other.getByRole("heading"), "secondtab");
});
