// Who is at the counter: staff who sign in by name, their shifts, and an agency's outlet.
import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { test } from "node:test";
import { button, fact, field, inspect, inspectInBoth, loseReplies, open, scan, see, stored } from "./browser.js";
import { browser, demo, markup, openWindow } from "./suite.js";

const ride = { train: "G1011", date: "2027-03-27", from: "武汉", to: "深圳北", class: "second" };
const password = "a long day at the window";

let administrator;
const administer = async (...request) => demo.call(await (administrator ??= demo.signIn("administrator")), ...request);
const hire = (username, role) => administer("POST", "/v1/staff", { username, role, password });
const addKey = (role, name) => administer("POST", "/v1/keys", { role, name });
const focused = (page, selector) => page.locator(`${selector}:focus`).waitFor();

async function signIn(page, username, typed) {
  await field(page, "Username").fill(username);
  await field(page, "Password").fill(typed);
  await button(page, "Sign in").click();
}

/** Returns what an authenticator shows some steps from now, by the railway's clock. */
async function codeOf(secret, steps) {
  const bits = [...secret].map((letter) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567".indexOf(letter).toString(2).padStart(5, "0")).join("");
  const key = Buffer.from(bits.match(/.{8}/g).map((byte) => parseInt(byte, 2)));
  const step = Buffer.alloc(8);
  step.writeUInt32BE(Math.floor(Date.parse((await demo.call("", "GET", "/v1/railway")).now) / 30_000) + steps, 4);
  const sum = createHmac("sha1", key).update(step).digest();
  return String((sum.readUInt32BE(sum[19] & 15) & 0x7fffffff) % 1e6).padStart(6, "0");
}

test("a clerk signs in at a window, changes their password, and sets up and removes an authenticator", async (t) => {
  await Promise.all([hire("wang.li", "clerk"), addKey("window", "East 3")]);
  const page = await open(t, browser, `${demo.url}/window`, { refusals: ["401", "422"] });
  await focused(page, "[name=username]");
  await signIn(page, "accountant", demo.password);
  await see(page, "This page is not for your job");
  await signIn(page, "wang.li", "not the password");
  await see(page, "The username or the password is wrong");
  await field(page, "Window (optional)").fill("East 33");
  await signIn(page, "wang.li", password);
  await see(page, "There is no such post");
  await inspectInBoth(page, "staff-sign-in");
  await field(page, "Window (optional)").fill("East 3");
  await page.keyboard.press("Enter");
  await see(page.getByRole("banner"), "wang.li · Clerk · at East 3");

  await button(page, "My account").click();
  await field(page, "Current password").fill(password);
  await field(page, "New password").fill("another long day");
  await page.keyboard.press("Enter");
  await see(page, "The password is changed");
  await field(page, "Password").fill("another long day");
  await button(page, "Set up an authenticator").click();
  const secret = new URL(await scan(page)).searchParams.get("secret");
  await see(page, secret);
  await inspect(page, "staff-authenticator");
  await field(page, "Code").fill(await codeOf(secret, 0));
  await button(page, "Turn it on").click();
  await see(page, "signing in needs its code");
  await page.keyboard.press("Escape");

  const token = await page.evaluate(() => sessionStorage.getItem("window.token"));
  await Promise.all([page.waitForResponse((answer) => answer.request().method() === "DELETE"), button(page, "Sign out").click()]);
  await assert.rejects(demo.call(token, "GET", "/v1/sessions/current"), /unauthenticated/);
  await page.reload();
  assert.equal(await field(page, "Window (optional)").inputValue(), "East 3");
  await signIn(page, "wang.li", "another long day");
  await focused(page, "[name=code]");
  await page.keyboard.type("12345\n");
  await see(page, "That code is wrong");
  await field(page, "Code").fill(await codeOf(secret, 1));
  await page.keyboard.press("Enter");
  await button(page, "My account").click();
  assert.doesNotMatch(await stored(page), new RegExp(`long day|${secret}`));
  await field(page, "Password").fill("another long day");
  await button(page, "Remove the authenticator").click();
  await button(page, "Set up an authenticator").waitFor();
});

test("a conductor signs in by name and closes a shift, and a page turns away a token that is not for it", async (t) => {
  await hire("zhao.min", "conductor");
  const page = await open(t, browser, `${demo.url}/gate#key=${demo.keys.kiosk}`);
  await see(page, "This page is not for");
  await signIn(page, "zhao.min", password);
  await see(page.getByRole("banner"), /^zhao.min · Conductor$/);
  await page.getByRole("link", { name: "Shift" }).click();
  await button(page, "Close the shift").click();
  await page.keyboard.type("2.5\n");
  await see(page.getByRole("row", { name: "zhao.min #1" }), "¥2.50 over");
  assert.equal(await page.getByText("Open shifts").count(), 0);
  await button(page, "Sign out").click();
  await signIn(page, "clerk", demo.password);
  await page.getByRole("combobox", { name: "Station" }).waitFor(); // a clerk gets a gate, which has yet to learn where it is
});

test("a supervisor closes the shift that a clerk left open, and the difference is recorded", async (t) => {
  await hire("left.early", "clerk");
  const { token } = await demo.call("", "POST", "/v1/staff/sessions", { username: "left.early", password });
  const tickets = [{ ...ride, passenger: { name: "王芳", id_type: "passport", id_number: "SHIFT01" } }];
  const { id } = await demo.call(token, "POST", "/v1/orders", { tickets });
  await demo.call(token, "POST", `/v1/orders/${id}/payments`, { method: "cash" });

  const page = await openWindow(t, await demo.signIn("supervisor"), "shift");
  const row = (table) => page.getByRole("group", { name: table }).getByRole("row", { name: "left.early #1" });
  await see(row("Open shifts"), "¥538");
  await button(row("Open shifts"), "Close the shift").click();
  await page.keyboard.type("420106194303031811\n");
  await see(page.getByRole("dialog"), "That is not a sum of cash");
  await field(page, "Counted cash").fill("530");
  await see(page.getByRole("dialog"), "¥8 short");
  await inspect(page, "shift-count");
  await page.keyboard.press("Enter");
  await see(page, "left.early #1 is closed. Difference: ¥8 short");
  await row("Open shifts").waitFor({ state: "detached" });
  assert.match(await row("Closed shifts").innerText(), /supervisor\s+¥8 short\s+¥538/);
  await inspectInBoth(page, "shift-supervisor");
  assert.equal((await demo.call(token, "GET", "/v1/window/shifts")).shifts[0].counted_cash, 53000);
});

test("an outlet sells for cash on account, prints the e-ticket, finds, changes and refunds it, and reads its statement", async (t) => {
  const { key } = await addKey("agency", "Hankou Travel");
  const agency = `/v1/agencies/${encodeURIComponent("Hankou Travel")}`;
  await administer("PATCH", agency, { credit: 10000, commission_percent: 2 });
  const page = await openWindow(t, key, "", { refusals: ["409"] });
  await see(page, "¥100 left to sell on account");
  assert.deepEqual(await page.getByRole("navigation").getByRole("link").allTextContents(), [
    "Sell F2",
    "Find F4",
    "Sales F8",
    "Account F9",
  ]);
  await field(page, "Date").fill(ride.date);
  await page.getByRole("combobox", { name: "From" }).focus();
  await Promise.all([page.waitForRequest(/availability.*channel=agency/), page.keyboard.type("wuhan\nszb\n\n")]);
  await button(page.getByRole("group", { name: "G1011" }), /Second class/).click();
  await field(page, "Name").fill(markup);
  await field(page, "ID number").fill("OUTLET01");
  await field(page, "Document").selectOption("passport");
  await field(page, "Your reference (optional)").fill("HK-17");
  await inspect(page, "outlet-party");
  await page.keyboard.press("Enter");
  await focused(page, "[name=cash]");
  assert.equal(await button(page, "Paid by card").count(), 0);
  await page.keyboard.type("600\n");
  await see(page, "deposit and credit do not cover this");
  await administer("POST", `${agency}/transfers`, { kind: "deposit", amount: 100000 });
  await loseReplies(page, "/payments", 1);
  await page.keyboard.press("Enter");
  await page.waitForFunction(() => window.printed === 1);
  await see(page, "Change to give ¥62");
  await see(page.getByRole("article"), "E-ticket");
  const [order] = (await demo.call(key, "GET", "/v1/orders?reference=HK-17")).orders;
  assert.deepEqual(
    order.payments.map(({ method, amount }) => [method, amount]),
    [["account", 53800]],
  );
  assert.equal(await scan(page), order.tickets[0].code);
  assert.equal(await button(page, /History|Correct|Void|Send again/).count(), 0);
  await inspectInBoth(page, "outlet-sold");

  await page.keyboard.press("F4");
  await field(page, "Your reference").fill("HK-18");
  await page.keyboard.press("Enter");
  await see(page, "No order has this reference");
  await field(page, "Your reference").fill("HK-17");
  await page.keyboard.press("Enter");
  await inspect(page, "outlet-find");
  await page.getByRole("link", { name: "HK-17" }).click();
  await button(page, "Print the e-ticket").click();
  await page.waitForFunction(() => window.printed === 2);
  await button(page, "Change").click();
  await button(page.getByRole("dialog").getByRole("group", { name: "G1013" }), /Second class/).click();
  await button(page, "Confirm the change").click();
  await focused(page, "[name=cash]");
  await page.keyboard.press("Enter");
  await see(page.getByRole("article"), "G1013");
  await button(page, "Refund").click();
  await button(page, "Confirm the refund").click();
  await see(page.getByRole("status"), "Cash to hand over, credited to your account ¥600");
  assert.equal(await page.getByRole("article").count(), 0);
  await page.getByRole("link", { name: "Receipts" }).click();
  await see(page.getByRole("article"), "agency account");

  await page.keyboard.press("F9");
  await see(page.getByRole("table"), "HK-17");
  assert.deepEqual(
    [await fact(page, "Balance"), await fact(page, "Available"), await fact(page, "Closing balance")],
    ["¥1,000", "¥1,100", "¥1,000"],
  );
  await inspectInBoth(page, "outlet-account");
});
