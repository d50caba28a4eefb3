// At the demo's 09:00, G73 is boarding at 北京西, and G1011 is between 岳阳东 and 长沙南.
// Inspecting a screen is slow in Firefox, so only one is inspected there.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, fact, field, inFirefox, inspect, open, see, stored, verdict, wedge } from "./browser.js";
import { relayTo } from "./network.js";
import { browser, demo, markup, openAs, sell } from "./suite.js";

const tab = (page, name) => page.getByRole("link", { name, exact: true }).click();

async function board(page, train) {
  await field(page, "Train").fill(train);
  await button(page, "Fetch the list").click();
  await see(page, "Scan an ID");
}

test("a round with the network off outlasts a reload and a sign-out, and reports a ticket used twice", async (t) => {
  const ride = { train: "G73", date: "2027-03-18", from: "北京西", to: "武汉", class: "second" };
  const [early, honest, copied] = (await sell(ride, ["ROUND01", "ROUND02", "ROUND03"], markup)).tickets;
  const passenger = { name: "Grace Wanjiru", id_type: "passport", id_number: "ROUND04", birth_date: "1950-01-01" };
  const tickets = [{ ...ride, passenger, fare: "senior", assistance: "wheelchair", place: { access: "wheelchair" } }];
  const { id } = await demo.call(demo.keys.window, "POST", "/v1/orders", { tickets });
  await demo.call(demo.keys.window, "POST", `/v1/orders/${id}/payments`, { method: "cash" });
  const { boarded } = await demo.call(demo.keys.operator, "GET", `/v1/runs/${ride.date}/${ride.train}/boardings`); // the demo's own passengers
  const network = await relayTo(t, demo.url);
  const page = await open(t, browser, `${network.url}/gate#key=${demo.keys.conductor}`, { refusals: ["net::ERR_"] });
  await board(page, "g73");
  await see(page, "Ready to work offline");
  network.turn("off");
  await wedge(page, early.code);
  await verdict(page, "yes", "Judged from the list");
  network.turn("on");
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await see(page, /tickets\. Ready to work offline/); // with no scan left to send

  network.turn("off");
  await page.reload();
  await see(page, "No network");
  await wedge(page, early.code);
  await verdict(page, "no", "checked already");
  await field(page, "Document").selectOption("passport");
  await wedge(page, "round-02");
  await verdict(page, "yes", "Judged from the list");
  await wedge(page, honest.code);
  await verdict(page, "no", "checked already");
  await wedge(page, `${copied.id}.FORGED`);
  await verdict(page, "no", "not on the list");
  await wedge(page, copied.code);
  await verdict(page, "yes", "Judged from the list");
  await see(page, "2 scans to send");
  await inspect(page, "conductor-offline");
  await tab(page, "Seats");
  await see(page, "Seats on G73");
  const checked = (await page.locator("summary").allTextContents()).map((car) => Number(car.match(/(\d+) of/)[1]));
  assert.equal(
    checked.reduce((sum, n) => sum + n),
    3,
  );
  const assisted = page.getByRole("region", { name: "Assistance" }).getByRole("listitem").filter({ hasText: passenger.name });
  assert.match(await assisted.innerText(), /Wheelchair place Boarding with a wheelchair\s+Boards at 北京西.* leaves at 武汉/);
  await page.locator("details:not([open]) > summary", { hasText: "Car 04" }).click();
  await see(page, "Senior: see proof");
  assert.doesNotMatch(await stored(page), new RegExp(`ROUND0|${copied.code}`, "i"));
  await button(page, "Sign out").click();
  await see(page, "2 scans to send");
  assert.doesNotMatch(await stored(page), /onerror/, "the names outlast the sign-out");

  await demo.call(demo.keys.gate, "POST", "/v1/boardings", { station: "北京西", code: copied.code });
  network.turn("on");
  await button(page, "Use a key").click();
  await field(page, "Key").fill(demo.keys.conductor);
  await button(page, "Sign in").click();
  await see(page.getByRole("alert"), "Used twice");
  await page.reload();
  await see(page.getByRole("alert"), copied.id);
  if (!inFirefox) await inspect(page, "conductor-conflict");
  await button(page, "OK").click();
  await page.getByRole("alert").waitFor({ state: "detached" });
  assert.equal((await demo.call(demo.keys.window, "GET", `/v1/tickets/${honest.id}`)).boarding, "boarded");

  const operator = await openAs(t, "operator");
  await operator.getByRole("navigation").waitFor();
  await operator.goto(`${demo.url}/operator#/runs?date=${ride.date}&train=${ride.train}`);
  await see(operator.getByRole("row", { name: copied.id }), "Used twice");
  assert.equal(await fact(operator, "Boarded"), String(boarded + 3));
  await operator.locator("path.boarded:not([d=''])").first().waitFor();
  await operator.getByTitle("04-12A Wheelchair place").waitFor();
  await button(operator, "Assistance").click();
  await see(operator.getByRole("row", { name: passenger.name }), "Boarding with a wheelchair");
});

test("a sale and an extension on board reach the shift", async (t) => {
  const page = await openAs(t, "conductor");
  const dialog = page.getByRole("dialog");
  await board(page, "G1011");
  await tab(page, "Sell");
  await field(page, "From").selectOption("武汉");
  await field(page, "To").selectOption("长沙南");
  await field(page, "Class").selectOption("second");
  await field(page, "Name").fill("赵强");
  await field(page, "ID number").fill("ABOARD1");
  await field(page, "Document").selectOption("passport");
  await button(page, "Show the sum").click();
  await see(dialog, "¥165");
  if (!inFirefox) await inspect(page, "conductor-sale");
  await button(dialog, "Take cash").click();
  await see(dialog, "¥165 taken by cash");
  await button(dialog, "Done").click();

  await tab(page, "Seats");
  await see(page, "赵强");
  if (!inFirefox) await inspect(page, "conductor-seats");
  await button(page, "Extend").click();
  await field(dialog, "To").selectOption("广州南");
  await see(dialog, "¥300");
  await button(dialog, "Take a card").click();
  await see(dialog, "¥300 taken by card");
  await button(dialog, "Done").click();
  await tab(page, "Shift");
  assert.deepEqual([await fact(page, "Cash"), await fact(page, "Card")], ["¥165", "¥300"]);
});
