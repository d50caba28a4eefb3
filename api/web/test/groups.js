import assert from "node:assert/strict";
import { test } from "node:test";
import { button, fact, field, inspect, inspectInBoth, see, stored } from "./browser.js";
import { demo, markup, openWindow } from "./suite.js";

/** Opens the window's form for second class on a ride. */
async function pick(t, key, { train, date, from, to }, options) {
  const page = await openWindow(t, key, "", options);
  await page.getByRole("combobox", { name: "From" }).fill(from);
  await page.getByRole("combobox", { name: "To" }).fill(to);
  await field(page, "Date").fill(date);
  await button(page, "Search").click();
  await button(page.locator(".trains > li", { hasText: train }), /Second class/).click();
  return page;
}

const orderOn = (page) => demo.call(demo.keys.window, "GET", `/v1/orders/${page.url().split("/").at(-1)}`);

test("a clerk sells a group of 100 from a pasted list, names more from a file, and refunds one member", async (t) => {
  const ride = { train: "G1015", date: "2027-03-26", from: "武汉", to: "长沙南" };
  const page = await pick(t, demo.keys.window, ride, { refusals: ["409"] });
  const dialog = page.getByRole("dialog");
  await button(dialog, "A group").click();
  await field(dialog, "Group’s name").fill(markup);
  await field(dialog, "Paste the list").fill("1. 王芳 110101199003070012\n2. Ann Lee GRP00001");
  await field(dialog, "Document, where the list does not say").selectOption("passport");
  await field(dialog, "Places to name later").fill("98");
  await see(dialog, "2 passengers, 1 line to correct");
  await button(dialog, "Hold the seats").click();
  await see(dialog, "Correct 1 line of the list first");
  await inspect(page, "group-list");
  await field(dialog, "Paste the list").fill("1. 王芳 110101199003070011\n2. Ann Lee GRP00001");
  await button(dialog, "Hold the seats").click();
  await see(page, "Pay by");
  assert.deepEqual([await fact(page, "Tickets"), await fact(page, "Still to name")], ["100", "98"]);
  await see(page, "Names are due by 25 Mar");
  await button(page, "Paid by card").click();
  await page.waitForFunction(() => window.printed === 1);
  assert.equal(await page.locator(".sheet").count(), 2);

  await button(page, "Name the members").click();
  const upload = (rows) =>
    field(dialog, "Or upload a CSV or Excel file").setInputFiles({
      name: "choir.csv",
      mimeType: "text/csv",
      buffer: Buffer.from(`name,id_number,id_type,country\n${rows}`),
    });
  await upload("Amani Otieno,GRP00002,passport,KE\nAnn Lee,GRP00001,passport,");
  await see(dialog, "Passport · KE · GRP00002");
  await button(dialog, "Name the members").click();
  await see(dialog.locator(".faulty"), "Ann Lee"); // who has a ticket already
  await button(dialog, "Remove the file").click();
  await upload("Amani Otieno,GRP00002,passport,KE\nJo Smith,GRP00002,passport,US");
  await see(dialog, "Jo Smith");
  await button(dialog, "Name the members").click();
  await button(page, "Print 2 tickets").waitFor();

  await button(page, /Not yet named/)
    .first()
    .click();
  await button(page, "Name the passenger").click();
  await field(dialog, "Name").fill("赵强");
  await field(dialog, "ID number").fill("GRP00003");
  await field(dialog, "Document").selectOption("passport");
  await button(dialog, "Name the passenger").click();
  await button(page, /赵强/).waitFor();
  await inspectInBoth(page, "group-order");

  await field(page, "Find a member by name or place").fill("amani");
  await button(page, /Amani/).click();
  await button(page, "Refund").click();
  await button(dialog, "Confirm the refund").click();
  await button(page, /Amani.*Refunded/).waitFor();
  assert.deepEqual([await fact(page, "Tickets"), await fact(page, "Still to name")], ["99", "95"]);
  const { tickets } = await orderOn(page);
  assert.deepEqual(
    tickets.filter(({ status }) => status !== "issued").map(({ passenger }) => passenger.name),
    ["Amani Otieno"],
  );
  assert.doesNotMatch(await stored(page), /GRP0/);
});

test("a clerk sells a wheelchair place with assistance, and the desk finds it by phone", async (t) => {
  const ride = { train: "G1013", date: "2027-03-26", from: "武汉", to: "长沙南" };
  const page = await pick(t, demo.keys.window, ride);
  await field(page, "Name").fill("Grace Wanjiru");
  await field(page, "ID number").fill("AK123456");
  await field(page, "Document").selectOption("passport");
  await field(page, "Issued by").selectOption("KE");
  await field(page, "Fare").selectOption("senior");
  await field(page, "Date of birth").fill("1950-01-01");
  await page.getByText("Accessible place, assistance and contact").click();
  await field(page, "Accessible place").selectOption("wheelchair");
  await field(page, "Assistance").selectOption("wheelchair");
  await field(page, "Phone (optional)").fill("+254700000001");
  await inspect(page, "window-needs");
  await button(page, "Hold the seats").click();
  await button(page, "Paid by card").click();
  await page.waitForFunction(() => window.printed === 1);
  const [ticket] = (await orderOn(page)).tickets;
  assert.deepEqual([ticket.seat, ticket.assistance, ticket.fare, ticket.passenger.country], ["04-12A", "wheelchair", "senior", "KE"]);
  await page.keyboard.press("F7");
  await field(page, "Search by").selectOption("phone");
  await field(page, "Phone").fill("+254700000001");
  await button(page, "Search").click();
  await see(page, "Grace Wanjiru");
});
