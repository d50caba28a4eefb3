import assert from "node:assert/strict";
import { test } from "node:test";
import { button, field, inspect, open, see } from "./browser.js";
import { browser, demo, markup, openAs, sell } from "./suite.js";

const resident = "110101199003070011";

const focused = (page, selector) => page.locator(`${selector}:focus`).waitFor();

test("a clerk sells for cash by keyboard alone, then finds, changes, refunds and closes the shift", async (t) => {
  await demo.call(demo.keys.window, "POST", "/v1/window/shift/close");
  const page = await openAs(t, "window");
  await focused(page, "[role=combobox]");
  await inspect(page, "window-sell");
  await page.keyboard.type("wuhan\nszb\n\n");
  await focused(page, ".classes button");
  assert.equal(await page.getByRole("combobox", { name: "To" }).inputValue(), "深圳北");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await inspect(page, "window-trains");
  await page.keyboard.press("Enter");
  await focused(page, "dialog input");
  await page.keyboard.type(markup);
  await page.keyboard.press("Tab");
  await page.keyboard.type(resident);
  await inspect(page, "window-party");
  await page.keyboard.press("Enter");
  await focused(page, "[name=cash]");
  await see(page, "G1015");
  await inspect(page, "window-till");
  await page.keyboard.type("1000\n");
  await page.waitForFunction(() => window.printed === 1);
  await see(page, "Change to give ¥535");
  await see(page, markup);
  await inspect(page, "window-sold");
  await page.keyboard.press("Enter");
  await focused(page, "[role=combobox]");

  await page.keyboard.press("F4");
  await focused(page, "[name=id_number]");
  await page.keyboard.type(`${resident}\n`);
  await see(page, markup);
  await see(page, "Collected");
  await inspect(page, "window-find");
  await button(page, "Change").click();
  await button(page.getByRole("dialog").getByRole("group", { name: "G1013" }), /Second class/).click();
  await button(page, "Confirm the change").click();
  await focused(page, "[name=cash]");
  await see(page, "¥135");
  await page.keyboard.press("Enter");
  await page.waitForFunction(() => window.printed === 2);

  await see(page, "G1013");
  await button(page, "Refund").click();
  await button(page, "Confirm the refund").click();
  await see(page.getByRole("heading"), "¥480");
  await inspect(page, "window-refunded");

  await page.keyboard.press("F8");
  await see(page.getByRole("link"), markup);
  await inspect(page, "window-sales");
  await page.keyboard.press("F9");
  await button(page, "Close the shift").click();
  await see(page.getByRole("dialog"), "¥120"); // the fee is all that is left in the till
  await page.keyboard.type("120\n");
  await see(page.getByRole("table"), "¥120");
  await inspect(page, "window-shift");
});

test("a clerk voids a sale with no fee", async (t) => {
  const order = await sell({ train: "G1011", date: "2027-03-23", from: "武汉", to: "深圳北", class: "second" }, ["VOID01"]);
  const page = await openAs(t, "window");
  await page.getByRole("link", { name: "Sales" }).click();
  await page.locator(`a[href$="${order.id}"]`).click();
  await button(page, "Void the sale").click();
  await button(page.getByRole("dialog"), "Void the sale").click();
  await see(page.getByRole("table"), "¥538");
});

test("outside the demo a link signs nobody in, and a staff page asks for its own role's key", async (t) => {
  const page = await open(t, browser, `${demo.url}/docs`);
  await page.route("**/v1/railway", async (route) => route.fulfill({ json: { ...(await (await route.fetch()).json()), demo: false } }));
  await page.goto(`${demo.url}/window#key=${demo.keys.window}`);
  await button(page, "Use a key").click();
  await field(page, "Key").fill(demo.keys.kiosk);
  assert.equal(page.url(), `${demo.url}/window`);
  await button(page, "Sign in").click();
  await see(page, "That key is not for this page");
  await inspect(page, "window-sign-in");
  await field(page, "Key").fill(demo.keys.window);
  await button(page, "Sign in").click();
  await page.getByRole("heading", { name: "Sell" }).waitFor();
});
