// What goes wrong at a counter or a kiosk: scans in the wrong place, lost replies, stale answers and spoilt paper.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, field, inspect, loseReplies, see } from "./browser.js";
import { demo, hold, openAs, openSale, sell } from "./suite.js";

const ride = { train: "G1013", date: "2027-03-24", from: "武汉", to: "深圳北", class: "second" };
const printed = (page, times) => page.waitForFunction((times) => window.printed === times, times);

async function scanPassport(page, number) {
  await field(page, "Document").selectOption("passport");
  await field(page, "ID number").fill(number);
  await field(page, "ID number").press("Enter");
}

test("an order found by a ticket's number is paid and printed, and an ID is not taken for cash", async (t) => {
  const { tickets } = await hold(ride, ["TILL01", "TILL02"]);
  const page = await openAs(t, "window");
  await page.getByRole("link", { name: "Find" }).click();
  await field(page, "Order or ticket number").fill(` ${tickets[1].id.toLowerCase()}`);
  await button(page, "Open").click();
  await page.locator("[name=cash]:focus").waitFor();
  await page.keyboard.type("420106194303031811\n");
  await see(page, "That is not a sum of cash");
  await page.keyboard.type("1300\n");
  await see(page, "Scan each passenger’s ID");
  await scanPassport(page, "NOBODY1");
  await see(page, "not one of this order’s passengers");
  await scanPassport(page, "TILL01");
  await printed(page, 1);
  await scanPassport(page, "TILL02");
  await printed(page, 2);
  await see(page.getByRole("article"), "王芳");
  await page.evaluate(() => scrollTo(0, 9999));
  const { y } = await page.getByText("Change to give ¥100").boundingBox();
  assert(y >= 0 && y < 800, "the change is out of view");
  await inspect(page, "window-by-number");
});

test("a till whose replies are all lost still shows the change", async (t) => {
  const { id } = await hold(ride, ["TILL03"]);
  const page = await openSale(t, id);
  await loseReplies(page, "/payments", 3);
  await field(page, "Cash received").fill("700");
  await button(page, "Take cash").click();
  await see(page, "Change to give ¥100");
  await see(page, "Scan each passenger’s ID");
  assert.equal((await demo.call(demo.keys.window, "GET", `/v1/orders/${id}`)).payments.length, 1);
});

test("a request that hangs ends in a message", async (t) => {
  const { id } = await hold(ride, ["TILL04"]);
  const page = await openSale(t, id);
  await page.clock.install();
  await page.reload();
  const hung = new Promise((resolve) => page.route("**/payments", resolve));
  await button(page, "Take cash").click();
  await hung;
  await page.clock.fastForward(21_000);
  await see(page.getByRole("alert"), "The server is taking too long");
  await demo.call(demo.keys.window, "POST", `/v1/orders/${id}/cancel`);
});

test("a window prints a kiosk's ticket again, and each scan of a code is answered afresh", async (t) => {
  const [{ id }] = (await sell(ride, ["TILL05"])).tickets;
  const { code } = await demo.call(demo.keys.kiosk, "POST", "/v1/kiosk/collect", { id_type: "passport", id_number: "TILL05", ticket: id });
  const page = await openAs(t, "window", { refusals: ["404"] });
  const verify = async (code) => (await field(page, "A ticket’s QR code").fill(code), page.keyboard.press("Enter"));
  await page.getByRole("link", { name: "Find" }).click();
  await verify(code);
  await see(page, "genuine and valid");
  await scanPassport(page, "TILL05");
  await button(page, "Print again").click();
  const collected = page.waitForResponse("**/kiosk/collect");
  await button(page.getByRole("dialog"), "Print again").click();
  await see(page.getByRole("article"), "Reprint");
  await verify(code);
  await see(page, "This code is not valid");

  const reprint = (await (await collected).json()).code;
  await verify(reprint);
  await see(page, "genuine and valid");
  await demo.call(demo.keys.window, "POST", `/v1/tickets/${id}/refund`);
  await verify(reprint);
  await page.getByText("has been refunded or changed").waitFor({ timeout: 3000 }); // sooner than the page would look again by itself
  assert.equal(await button(page, /Refund|Change|Print/).count(), 0);
});

test("Sell moves on to the new day", async (t) => {
  const page = await openAs(t, "window");
  assert.equal(await field(page, "Date").inputValue(), "2027-03-18");
  await page.route("**/v1/railway", async (route) =>
    route.fulfill({ json: { ...(await (await route.fetch()).json()), first_date: "2027-03-19" } }),
  );
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await page.waitForFunction(() => document.querySelector("[type=date]").value === "2027-03-19");
});

test("at a kiosk, the next scan replaces a bad number, and ends the last person's visit", async (t) => {
  const people = { "110101199003070038": "G1013", "110101199003070054": "G1015" };
  for (const [id_number, train] of Object.entries(people)) {
    const tickets = [{ ...ride, train, passenger: { name: "王小明", id_type: "resident", id_number } }];
    const { id } = await demo.call(demo.keys.window, "POST", "/v1/orders", { tickets });
    await demo.call(demo.keys.window, "POST", `/v1/orders/${id}/payments`, { method: "cash" });
  }
  const page = await openAs(t, "kiosk", { refusals: ["422"] });
  await field(page, "ID number").waitFor();
  await page.keyboard.type("12345\n");
  await see(page, "Check the ID number");
  for (const [number, train] of Object.entries(people)) {
    await page.keyboard.type(`${number}\n`);
    await see(page, train);
    assert.equal(await button(page, "Print this ticket").count(), 1);
    await button(page, "Print this ticket").focus(); // where the scan's Enter would print the last person's ticket
  }
  assert.equal(await page.evaluate(() => window.printed), undefined);
});
