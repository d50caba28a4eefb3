// The service desk, and the receipts that a passenger or a window prints.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, fact, field, inspect, inspectInBoth, loseReplies, scan, see, stored } from "./browser.js";
import { demo, hold, markup, openAccount, openWindow, payOnline, sell } from "./suite.js";

const ride = { train: "G1013", date: "2027-03-28", from: "武汉", to: "深圳北", class: "second" };

const passport = (id_number) => ({ id_type: "passport", id_number });
const listed = (page, { id }) => page.locator(`a[href$="${id}"]`);

async function search(page, way, text, more) {
  await field(page, "Search by").selectOption(way);
  await page.locator(`input[name=${way}]`).fill(text);
  if (way === "id_number") await field(page, "Document").selectOption("passport");
  if (way === "name") await field(page, "Day of travel").fill(more);
  await Promise.all([page.waitForResponse("**/desk/search*"), button(page, "Search").click()]);
}

/** Opens a button's dialog, fills in fields by their labels, and confirms. */
async function confirm(page, label, fields = {}) {
  const dialog = page.getByRole("dialog");
  if (!(await dialog.count())) await button(page, label).click();
  for (const [name, text] of Object.entries(fields)) await field(dialog, name).fill(text);
  await button(dialog, label).click();
}

test("the desk finds an order by each thing that a customer can tell, a page at a time", async (t) => {
  const account = { username: "desk.found", password: "a long way from home" };
  await demo.call("", "POST", "/v1/accounts", { ...account, email: "found@example.com" });
  const { token } = await demo.call("", "POST", "/v1/sessions", account);
  const passenger = { name: "欧阳查", ...passport("DESK01"), phone: "13800138019" };
  const order = await demo.call(token, "POST", "/v1/orders", { tickets: [{ ...ride, passenger }] });
  await payOnline(token, order.id);
  await Promise.all(
    Array.from({ length: 21 }, (_, i) =>
      hold(ride, [`MANY${10 + i}`], "同名人").then(({ id }) => demo.call(demo.keys.window, "POST", `/v1/orders/${id}/cancel`)),
    ),
  );

  const page = await openWindow(t, await demo.signIn("clerk"), "", { refusals: ["422"] });
  await page.keyboard.press("F7");
  await page.locator("[name=id_number]:focus").waitFor();
  await page.keyboard.type("110101199003070012\n");
  await see(page, "Check the ID number");
  await search(page, "name", "同名人", ride.date);
  await button(page, "Show more").click();
  await page.getByRole("link", { name: "同名人" }).nth(20).waitFor();
  await search(page, "name", "欧阳查", "2027-03-27");
  await see(page, "No orders were found");
  for (const way of [
    ["name", "欧阳查", ride.date],
    ["number", order.tickets[0].id.toLowerCase()],
    ["phone", "138 0013 8019"],
    ["username", "desk.found"],
    ["email", "found@example.com"],
    ["id_number", "DESK01"],
  ]) {
    await search(page, ...way);
    await listed(page, order).waitFor();
    assert.equal(await button(page, /Suspend|Bar|Erase|Download/).count(), 0, "a clerk is offered a supervisor's work");
  }
  await listed(page, order).click();
  await confirm(page, "Send again");
  await see(page, "The notice is on its way");
  await button(page, "History").click();
  await see(page.getByRole("row", { name: "By phone" }), "clerk");
  await see(page.getByRole("table"), "Notice sent again");
  await inspect(page, "desk-history");
  await page.goBack();
  await listed(page, order).waitFor();
  assert.doesNotMatch(await stored(page), /DESK01|8019|欧阳/);
  await page.keyboard.press("F2");
  await page.getByRole("combobox", { name: "From" }).waitFor();
  await page.waitForFunction(() => document.title.startsWith("Sell"));
  await page.keyboard.press("F7");
  assert.equal(await field(page, "ID number").inputValue(), "", "the next customer's desk shows the last one's ID");
});

test("a clerk corrects a name, replaces a lost ticket and sends it to another address", async (t) => {
  const order = await sell(ride, ["DESK02"], "王方");
  const [{ id }] = order.tickets;
  const clerk = await demo.signIn("clerk");
  const page = await openWindow(t, clerk, `orders/${order.id}`, { refusals: ["403", "404", "422"] });
  await confirm(page, "Correct");
  await see(page, "There is nothing to correct");
  await confirm(page, "Correct", { Name: markup, "ID number": "DESK03" });
  await see(page, "Only a supervisor can correct both");
  await inspect(page, "desk-correct");
  await confirm(page, "Correct", { "ID number": "" });
  await see(page.getByRole("listitem"), markup);
  assert.equal(await button(page, "Correct").count(), 0, "a clerk is offered a second correction");

  const lost = await demo.call(demo.keys.kiosk, "POST", "/v1/kiosk/collect", { ...passport("DESK02"), ticket: id });
  await page.reload();
  await confirm(page, "Replace a lost ticket", { "ID number": "DESK03" });
  await see(page, "Check that the ID is the passenger’s");
  await loseReplies(page, "/reprint", 1);
  await confirm(page, "Replace a lost ticket", { "ID number": "DESK02" });
  await page.waitForFunction(() => window.printed === 1);
  assert.equal((await demo.call(clerk, "POST", "/v1/window/verify", { code: await scan(page) })).prints, 2);
  await assert.rejects(demo.call(clerk, "POST", "/v1/window/verify", { code: lost.code }), /not_current_print/);
  await inspectInBoth(page, "desk-replaced");
  await confirm(page, "Replace a lost ticket");
  await page.waitForFunction(() => window.printed === 2);

  await confirm(page, "Send again");
  await see(page, "Nothing was sent");
  await confirm(page, "Send again", { "Another email address (optional)": "elsewhere@example.com" });
  await see(page, "The notice is on its way");
  const { entries } = await demo.call(clerk, "GET", `/v1/orders/${order.id}/history`);
  const deeds = entries.filter(({ staff, action }) => staff === "clerk" && action !== "looked_up").map(({ action }) => action);
  assert.deepEqual(deeds, ["corrected", "reprinted", "reprinted", "resent"]);
  assert.doesNotMatch(await stored(page), /DESK0/);
});

test("a supervisor corrects an ID, waives a fee, and exports and erases a person", async (t) => {
  const order = await sell({ ...ride, train: "G1015", date: "2027-03-19" }, ["DESK04"], "周全");
  const page = await openWindow(t, await demo.signIn("supervisor"), `orders/${order.id}`, { refusals: ["409", "422"] });
  await confirm(page, "Correct", { Name: "周泉", "ID number": "DESK05" });
  await see(page, "Give a reason");
  await confirm(page, "Correct", { "Reason (optional)": "Copied from the wrong passport" });
  await see(page.getByRole("listitem"), "周泉");
  await page.keyboard.press("F7");
  await search(page, "id_number", "DESK05");
  await confirm(page, "Erase their data");
  await see(page, "Nothing can be erased until that is over");
  await page.getByRole("link", { name: "See the order" }).click();

  await button(page, "Refund").click();
  await button(page, "Confirm the refund").click();
  await button(page, "Waive the fees").click();
  await see(page.getByRole("dialog"), "¥46.50");
  await page.keyboard.type("Taken ill\n");
  await see(page, /Cash to hand over ¥46.50$/);
  await see(page.getByRole("row", { name: "Fee waived" }), "¥46.50");
  assert.equal(await button(page, "Waive the fees").count(), 0);
  await page.getByRole("link", { name: "Receipts" }).click();
  await see(page.getByRole("article").nth(2), "Fee waived");

  await page.keyboard.press("F7");
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, "Download their data").click()]);
  assert.doesNotMatch(saved.suggestedFilename(), /DESK/);
  assert.deepEqual(JSON.parse(readFileSync(await saved.path(), "utf8")).travellers, [{ name: "周泉", ...passport("DESK05") }]);
  await confirm(page, "Erase their data");
  await see(page, "erased from 1 order");
  await see(page, "No orders were found");
});

test("a supervisor bars a person and suspends an account, and the passenger is told", async (t) => {
  const buy = `buy?${new URLSearchParams(ride)}`;
  const { page: passenger, token } = await openAccount(t, "BARRED1", buy, { refusals: ["401", "403", "409", "429"] });
  const page = await openWindow(t, await demo.signIn("supervisor"), "desk");
  await search(page, "id_number", "EBARRED1");
  await confirm(page, "Bar from buying", { Reason: "Smoking on board", "Ends on (optional)": "2027-09-14" });
  await see(page, "until 2027-09-14 00:00. Reason: Smoking on board");
  await inspectInBoth(page, "desk-barred");
  await passenger.getByRole("checkbox", { name: "李明" }).check();
  await button(passenger, "Hold these seats").click();
  await see(passenger, "The railway has barred a passenger");
  await confirm(page, "Lift the bar");
  await button(page, "Bar from buying").waitFor();
  await demo.call(token, "POST", "/v1/orders", { tickets: [{ ...ride, passenger: { name: "李明", ...passport("EBARRED1") } }] });

  await search(page, "username", "BARRED1");
  await confirm(page, "Suspend", { Reason: "Reselling" });
  await see(page.getByRole("heading"), "Suspended");
  await inspect(page, "desk-suspended");
  await passenger.getByRole("link", { name: "Orders" }).click();
  await field(passenger, "Username").fill("BARRED1");
  await field(passenger, "Password").fill("a long way from home");
  await button(passenger, "Sign in").click();
  await see(passenger, "The railway has suspended this account");
  await confirm(page, "Reinstate");
  await button(page, "Suspend").waitFor();
  await button(passenger, "Sign in").click();
  await see(passenger, "G1013");
});

test("a passenger prints one receipt of an order, with its seller and its tax", async (t) => {
  const { page, token } = await openAccount(t, "RECEIPT1", "orders");
  const tickets = [{ ...ride, passenger: { name: "李明", ...passport("ERECEIPT1") } }];
  const order = await demo.call(token, "POST", "/v1/orders", { tickets });
  await payOnline(token, order.id);
  await demo.call(demo.keys.window, "POST", `/v1/tickets/${order.tickets[0].id}/refund`);
  await page.goto(`${demo.url}/#/orders/${order.id}`);
  await page.getByRole("link", { name: "Receipts" }).click();
  const [payment, refund] = [page.getByRole("article").first(), page.getByRole("article", { name: "Refund receipt" })];
  await see(refund, "Ticket refunded");
  const [{ number, seller, address, tax_id, tax, tax_percent }] = (await demo.call(token, "GET", `/v1/orders/${order.id}/receipts`))
    .receipts;
  const text = await payment.innerText();
  for (const part of [`Receipt no. ${number}`, seller, address, tax_id, "2027-03-18", order.id, "2027-03-28 G1013", "sandbox money"])
    assert(part && text.includes(part), `the receipt lacks ${part}`);
  assert.match(text, new RegExp(`at ${tax_percent}%\\s+¥${(tax / 100).toFixed(2)}`));
  assert.equal(await fact(payment, "Amount"), "¥600");
  await inspectInBoth(page, "receipts");

  await button(refund, "Print").click();
  await page.waitForFunction(() => window.printed === 1);
  await page.emulateMedia({ media: "print" });
  assert.match(
    await page.locator("body").innerText(),
    /^Refund receipt no\. \d+\n[^]*Refunded\s+¥600\s+Contact: .*\s+.*not good for travel\.$/,
  );
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  await see(payment, "1 ticket");
});
