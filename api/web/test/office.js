import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { button, field, inspect, loseReplies, open, see } from "./browser.js";
import { browser, demo, hold, markup, sell } from "./suite.js";

const operate = (method, path, body) => demo.call(demo.keys.operator, method, path, body);
const whose = (token) => demo.call(token, "GET", "/v1/sessions/current");
const signIn = async (username, password) => (await demo.call("", "POST", "/v1/staff/sessions", { username, password })).token;

/** Opens the operator's page as the member of staff who has a job. */
async function openFor(t, job, options) {
  const token = await demo.signIn(job);
  const page = await open(t, browser, `${demo.url}/operator#key=${token}`, options);
  await page.getByRole("navigation").waitFor();
  return { page, token, dialog: page.getByRole("dialog") };
}

const follow = (page, name) => page.getByRole("link", { name, exact: true }).first().click();
const row = (page, hasText) => page.locator("tbody tr", { hasText });
const fact = (page, name, value) => page.locator(`dt:text-is("${name}") + dd:text-is("${value}")`).first().waitFor();

/** Goes to a screen, and waits until it has loaded. */
async function visit(page, screen, heading) {
  await page.goto(`${demo.url}/operator#/${screen}`);
  await page.locator("h1", { hasText: heading }).waitFor();
  await page.waitForFunction(() => !document.querySelector(".skeleton"));
}

/** Presses a button, fills in its dialog and confirms it. */
async function confirm(within, label, fields = {}) {
  await button(within, label).click();
  const dialog = within.getByRole("dialog");
  for (const [name, value] of Object.entries(fields))
    await (value.option ? field(dialog, name).selectOption(value.option) : field(dialog, name).fill(value));
  await button(dialog, label).click();
}

/** Reads what is shown once, and checks that the page keeps none of it. */
async function takeSecret(page) {
  const secret = await page.locator(".secret").textContent();
  await button(page, "I have kept it").click();
  const kept = await page.evaluate(() => JSON.stringify([document.body.innerHTML, { ...sessionStorage }, { ...localStorage }]));
  assert(!kept.includes(secret));
  return secret;
}

async function csv(page, within = page) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(within, "CSV").click()]);
  return readFileSync(await file.path(), "utf8");
}

/** Inspects a screen. When pictures are being taken, it does so in Chinese too. */
async function look(page, name) {
  await inspect(page, `office-${name}`);
  if (!process.env.SCREENSHOTS) return;
  const switchLanguage = () => page.locator(".tools button[lang]").dispatchEvent("click");
  await switchLanguage();
  await inspect(page, `office-${name}-zh`);
  await switchLanguage();
}

/** Gives a member of staff an authenticator, as RFC 6238 describes one. */
async function addAuthenticator(token, password) {
  const { secret } = await demo.call(token, "POST", "/v1/staff/account/totp", { password });
  const bits = [...secret].map((c) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567".indexOf(c).toString(2).padStart(5, "0")).join("");
  const step = Buffer.alloc(8);
  step.writeUInt32BE(Math.floor(Date.parse((await demo.call("", "GET", "/v1/railway")).now) / 30_000), 4);
  const hash = createHmac("sha1", Buffer.from(bits.match(/.{8}/g).map((byte) => parseInt(byte, 2))))
    .update(step)
    .digest();
  const code = String((hash.readUInt32BE(hash[19] & 15) & 0x7fffffff) % 1e6).padStart(6, "0");
  await demo.call(token, "POST", "/v1/staff/account/totp/finish", { code });
}

test("an administrator manages staff and keys, and the journal says so", async (t) => {
  const { page, dialog } = await openFor(t, "administrator", { refusals: ["422"] });
  await follow(page, "Access");
  await see(row(page, "You"), "administrator");
  assert.equal(await row(page, "You").getByRole("button").count(), 0);
  await confirm(page, "Add a member", { Username: "zhaolei", Job: { option: "dispatcher" } });
  await see(dialog, "The password of zhaolei");
  await look(page, "secret");
  const first = await takeSecret(page);
  await addAuthenticator(await signIn("zhaolei", first), first);

  const member = row(page, "zhaolei");
  await confirm(member, "Change job", { Job: { option: "accountant" } });
  await member.getByRole("cell", { name: "Accountant", exact: true }).waitFor();
  await look(page, "staff");
  await confirm(member, "Remove TOTP");
  await member.getByText("TOTP", { exact: true }).waitFor({ state: "detached" });
  await confirm(member, "New password");
  const second = await takeSecret(page);
  await assert.rejects(signIn("zhaolei", first));
  const session = await signIn("zhaolei", second);
  assert.equal((await whose(session)).staff.role, "accountant");
  await confirm(member, "Suspend");
  await see(member, /^Suspended$/);
  await assert.rejects(whose(session));
  await confirm(member, "Reinstate");
  await see(member, "Active");

  await follow(page, "Keys");
  await confirm(page, "Add a key", { Name: markup, Role: { option: "kiosk" } });
  const old = await takeSecret(page);
  const { id, role } = await whose(old);
  assert.equal(role, "kiosk");
  const holder = row(page, id);
  await confirm(holder, "Rotate");
  const rotated = await takeSecret(page);
  assert.equal((await whose(rotated)).id, id);
  await assert.rejects(whose(old));
  await confirm(holder, "Revoke");
  await see(holder, "Revoked");
  await assert.rejects(whose(rotated));
  await look(page, "keys");

  await follow(page, "Journal");
  await field(page, "Staff or key").fill("nobody at all");
  await button(page, "Search").click();
  await see(page.getByRole("alert"), "no member of staff or holder");
  await field(page, "Staff or key").fill("administrator");
  await button(page, "Search").click();
  await see(row(page, "Key revoked"), `Kiosk · ${markup}`);
  await see(row(page, "Staff changed"), "zhaolei: Authenticator removed");
  await look(page, "journal");
  await field(page, "What").selectOption("key_rotated");
  await button(page, "Search").click();
  await row(page, "Key revoked").waitFor({ state: "detached" });
  await row(page, "Key rotated").first().waitFor();
  const lines = (await csv(page)).trim().split("\n").slice(1);
  assert(lines.some((line) => line.includes(id)) && lines.every((line) => line.includes(",key_rotated,administrator,")));
  await field(page, "First day").fill("2027-03-01");
  await button(page, "Search").click();
  await see(page, "No entry matches");
  await field(page, "First day").fill("");
  await field(page, "Last day").fill("2027-03-25");
  await button(page, "Search").click();
  await row(page, "Key rotated").first().waitFor();
});

test("an agency gets terms and a deposit, once, and its statement and the books add up", async (t) => {
  const { page, token, dialog } = await openFor(t, "administrator", { refusals: ["402", "409"] });
  const { key } = await demo.call(token, "POST", "/v1/keys", { role: "agency", name: "江城旅行社" });
  await follow(page, "Agencies");
  await follow(page, "江城旅行社");
  await confirm(page, "Set the terms", { "Credit, in CNY": "500.10", "Commission, in percent": "2.5" });
  await fact(page, "Credit", "¥500.10");
  const answered = await loseReplies(page, "/transfers", 1);
  await confirm(page, "Book a deposit", { "Amount, in CNY": "1000.07", Reference: markup });
  await fact(page, "Can spend", "¥1,500.17");
  assert.equal(answered.length, 2);

  const ride = { train: "G1013", date: "2027-03-30", from: "武汉", to: "长沙南", class: "second" };
  const passenger = { name: "孙丽", id_type: "passport", id_number: "OFFICE01" };
  const { id, total } = await demo.call(key, "POST", "/v1/orders", { tickets: [{ ...ride, passenger }] });
  await demo.call(key, "POST", `/v1/orders/${id}/payments`, { method: "account" });
  const yuan = (fen) => `¥${(fen / 100).toFixed(2).replace(".00", "")}`;
  await confirm(page, "Pay commission", { "Amount, in CNY": "1" });
  await confirm(page, "Book a withdrawal", { "Amount, in CNY": "5000" });
  await see(dialog, "more than there is to pay");
  await look(page, "withdrawal");
  await field(dialog, "Amount, in CNY").fill("100");
  await button(dialog, "Book a withdrawal").click();
  await fact(page, "Closing balance", yuan(100007 - total + 100 - 10000));
  await fact(page, "Payments", `-${yuan(total)}`);
  await fact(page, "Closing commission", yuan((await demo.call(key, "GET", "/v1/agency")).commission));
  assert.match(await csv(page), /,withdrawal,.*,-100\.00,/);

  // The webhook ends before the agency has another order, so nothing is ever sent to it.
  await confirm(page, "Set the address", { Address: `${demo.url}/hook` });
  const secret = await takeSecret(page);
  await see(page, `Notices of its orders go to ${new URL(demo.url).host}`);
  await look(page, "agency");
  await confirm(page, "New secret");
  assert.notEqual(await takeSecret(page), secret);
  await confirm(page, "End the webhook");
  await see(page, "It has none.");
  await field(page, "Last day").fill("2027-03-17");
  await see(page, "No money moved in this period");
  await follow(page, "Agencies");
  await see(row(page, "江城旅行社"), "2.5%");
  await look(page, "agencies");

  await visit(page, "sales/split", "Split");
  for (const [by, name] of [
    ["pair", /武汉.*长沙南/],
    ["class", "Second class"],
    ["channel", "Agency"],
    ["clerk", "No clerk"],
    ["agency", "江城旅行社"],
  ]) {
    await field(page, "Split by").selectOption(by);
    await row(page, name).first().waitFor();
  }
  await see(row(page, "江城旅行社"), yuan(total));
  await look(page, "split");
  assert.match(await csv(page), /江城旅行社,CNY,1,0,/);

  await follow(page, "Receipts");
  await button(page, "Show more").click();
  await page.locator("tbody tr:nth-child(51) td:first-child", { hasText: /^51$/ }).waitFor();
  await field(page, "Order or ticket").fill(id.toLowerCase());
  await button(page, "Search").click();
  await see(page.locator("tbody tr:only-child"), yuan(total));
  await look(page, "receipts");
  assert.match(await csv(page), new RegExp(`,payment,${id},`));
  await follow(page, id);
  await see(row(page, "Paid"), "agency account");
  await see(row(page, "Ordered"), "江城旅行社");
});

test("a dispatcher sees no books, sets an agency's quota for some dates, and reads a run's refusals", async (t) => {
  const { page } = await openFor(t, "dispatcher");
  assert.deepEqual(
    (await page.locator("nav a").allInnerTexts()).map((tab) => tab.trim()),
    ["Today", "Runs", "Timetable", "Prices"],
  );
  await visit(page, "journal", "The railway today");

  const ride = { train: "G1013", date: "2027-03-31", from: "武汉", to: "长沙南", class: "business" };
  const load = `/v1/runs/${ride.date}/${ride.train}/load`;
  const { legs } = await operate("GET", load);
  const { places } = legs[0].classes.find((c) => c.class === ride.class);
  await visit(page, `runs?date=${ride.date}&train=${ride.train}`, ride.train);
  await confirm(page, "Add a quota", {
    Places: String(places),
    Class: { option: "business" },
    "For the agency": "sample agency",
    "First date, if any": ride.date,
    "Last date, if any": ride.date,
  });
  const { id } = (await operate("GET", "/v1/agencies")).agencies.find(({ name }) => name === "sample agency");
  await see(row(page, id), ride.date);
  await assert.rejects(hold(ride, ["OFFICE02"]), /sold_out/);
  await page.reload();
  await see(page.getByRole("group", { name: "Refused as sold out" }), "Business");
  await button(page, "Add a quota").click();
  await look(page, "quota");
  await button(page, "Go back").click();
  await look(page, "run");

  // The demo's clock retires no run, so the answer is only marked as a retired one's.
  const json = { ...(await operate("GET", load)), retired: true };
  await page.route(`**${load}`, (route) => route.fulfill({ json }));
  await follow(page, "Retired");
  await field(page, "Started on").fill(ride.date);
  await field(page, "Train").fill(ride.train);
  await button(page, "Look up").click();
  await see(page, "Final load");
  await see(page.getByRole("group", { name: "Load of each leg" }), "%");
  await look(page, "retired");
  assert.match(await csv(page, page.locator("section", { hasText: "Refused as sold out" })), /武汉,长沙南,business,1/);
});

test("an accountant reads everything, and has no button that changes anything", async (t) => {
  await sell({ train: "G1013", date: "2027-03-30", from: "武汉", to: "长沙南", class: "second" }, ["OFFICE03"]);
  const { id, name } = (await operate("GET", "/v1/agencies")).agencies[0];
  await operate("POST", "/v1/trains/G1013/quotas", {
    class: "second",
    places: 1,
    agency: id,
    first_date: "2027-03-30",
    last_date: "2027-03-30",
  });
  const { page } = await openFor(t, "accountant");
  assert.equal(await page.getByRole("link", { name: "Access" }).count(), 0);
  const stuck = { id: "N1", order: "ORDER1", since: "2027-03-18T08:00:00+08:00", attempts: 7, last_error: "refused" };
  await page.route("**/v1/notices/stuck*", (route) =>
    route.fulfill({ json: { notices: [{ ...stuck, event: "order.paid", channel: "agency" }] } }),
  );
  for (const [screen, heading, shows] of [
    ["", "The railway today", "Nightly rollover"],
    ["runs?kept=1", "Runs", "Starting on"],
    ["runs?date=2027-03-30&train=G1013", "G1013", name],
    ["timetable", "Timetable", "Versions"],
    ["prices", "Price rules", "Early bird"],
    ["prices/promotions", "Promotions", "WELCOME"],
    ["sales", "Sales", "Tickets sold"],
    [`agencies/${id}`, name, "Closing balance"],
    ["stuck", "Needs attention", "An agency’s webhook"],
    ["journal", "Journal", "Signed in"],
    ["sales/shifts", "Shifts", "Open shifts"],
  ]) {
    await visit(page, screen, heading);
    await see(page.locator("main"), shows);
    if (heading === "G1013") await page.getByRole("group", { name: /Seat chart/ }).press("ArrowDown");
    const buttons = await page.locator("main button").allInnerTexts();
    assert.deepEqual(
      buttons.filter((label) => !/^(CSV|Export|Search|Show more|Today|Last \d+ days)$/.test(label)),
      [],
      screen,
    );
  }
  await look(page, "shifts");
});
