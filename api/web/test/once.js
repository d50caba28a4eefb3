// A double click, a reload or a lost reply never makes a second order or hides the first.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, field, inspect, loseReplies, see } from "./browser.js";
import { demo, openAccount, openAs } from "./suite.js";

const checkout = `buy?${new URLSearchParams({ train: "G1011", date: "2027-03-26", from: "武汉", to: "深圳北", class: "second" })}`;
const refusals = ["422"];

async function submit(page, click = "click") {
  await page.getByRole("checkbox", { name: /李明/ }).check();
  await button(page, "Hold these seats")[click]();
}

test("a double click makes one order", async (t) => {
  const { page, orders } = await openAccount(t, "double", checkout);
  const answered = await loseReplies(page, "/v1/orders", 0);
  await submit(page, "dblclick");
  await button(page, "Pay with sandbox money").waitFor();
  assert.deepEqual(
    answered,
    (await orders()).map(({ id }) => id),
  );
});

test("a lost reply is asked for again, and gives the same order", async (t) => {
  const { page, orders } = await openAccount(t, "lostreply", checkout, { refusals });
  const answered = await loseReplies(page, "/v1/orders", 1);
  await submit(page);
  await button(page, "Pay with sandbox money").waitFor();
  const [order, ...others] = await orders();
  assert.deepEqual([answered, others], [[order.id, order.id], []]);
});

test("after every reply is lost, a reload shows the order and a new try gets the same one", async (t) => {
  const { page, orders } = await openAccount(t, "reloads", checkout, { refusals });
  const answered = await loseReplies(page, "/v1/orders", 3);
  await submit(page);
  await see(page, "The server did not answer");
  await page.reload();
  await see(page, "You have an order to pay");
  await inspect(page, "passenger-unpaid-banner");
  await submit(page);
  await button(page, "Pay with sandbox money").waitFor();
  const [order, ...others] = await orders();
  assert.deepEqual([answered, others], [Array(4).fill(order.id), []]);
});

// A window may have many unpaid orders, so here only the page's key stands between a retry and a second one.
test("a window that lost a reply cannot make a second order unawares", async (t) => {
  const page = await openAs(t, "window", { refusals });
  const answered = await loseReplies(page, "/v1/orders", 3);
  async function hold(passport) {
    await page.getByRole("combobox", { name: "From" }).fill("武汉");
    await page.getByRole("combobox", { name: "To" }).fill("虎门");
    await button(page, "Search").click();
    await button(page, /Second class.*left/)
      .last()
      .click();
    await field(page, "Name").fill("王芳");
    await field(page, "ID number").fill(passport);
    await field(page, "Document").selectOption("passport");
    await button(page, "Hold the seats").click();
  }
  await hold("LOST001");
  await see(page, "The server did not answer");
  await page.reload();
  await hold("LOST002");
  await see(page, "Your last try went through after all");
  const { orders } = await demo.call(demo.keys.window, "GET", "/v1/orders");
  assert.deepEqual(
    orders.filter(({ status }) => status === "unpaid").map(({ id }) => id),
    [answered[0]],
  );
});
