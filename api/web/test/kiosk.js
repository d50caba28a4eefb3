import assert from "node:assert/strict";
import { test } from "node:test";
import { button, field, inFirefox, inspect, scan, see } from "./browser.js";
import { openAs, sell } from "./suite.js";

const ride = { train: "G1011", date: "2027-03-22", from: "武汉", to: "深圳北", class: "second" };

async function lookUp(page, passport) {
  await field(page, "Document").selectOption("passport");
  for (const key of passport) await button(page, key).click();
  await button(page, "Find my tickets").click();
}

test("a kiosk prints a ticket, takes a failed print, and the window verifies the reprint", async (t) => {
  await sell(ride, ["K1234"]);
  const page = await openAs(t, "kiosk");
  await field(page, "Document").waitFor();
  await inspect(page, "kiosk-home");
  await lookUp(page, "K1234");
  await see(page, "王*");
  await inspect(page, "kiosk-tickets");
  await button(page, "Print this ticket").click();
  await page.waitForFunction(() => window.printed === 1);
  await button(page, "The ticket did not come out").click();
  await button(page, "Print this ticket").click();
  await page.waitForFunction(() => window.printed === 2);
  await inspect(page, "kiosk-printed");
  const code = await scan(page);
  if (!inFirefox) await checkPaper(page); // only Chromium can be made to print to a file
  await button(page, "Finish").click();
  await lookUp(page, "K1234");
  await see(page, "Nothing to collect");
  await inspect(page, "kiosk-empty");

  const clerk = await openAs(t, "window");
  await clerk.getByRole("link", { name: "Find" }).click();
  await field(clerk, "A ticket’s QR code").fill(code);
  await clerk.keyboard.press("Enter");
  await see(clerk, "genuine and valid");
  await inspect(clerk, "window-verified");
});

test("a kiosk that is left alone clears itself", async (t) => {
  await sell(ride, ["K5678"]);
  const page = await openAs(t, "kiosk");
  await field(page, "Document").waitFor();
  await page.clock.install();
  await page.reload();
  await lookUp(page, "K5678");
  await see(page, "G1011");
  await page.clock.fastForward(31_000);
  await see(page, "about to clear");
  await page.clock.fastForward(15_000);
  assert.equal(await field(page, "ID number").inputValue(), "");
  assert.equal(await page.getByText("G1011").count(), 0);
});

async function checkPaper(page) {
  const paper = (
    await page.pdf({ preferCSSPageSize: true, path: process.env.SCREENSHOTS && `${process.env.SCREENSHOTS}/ticket.pdf` })
  ).toString("latin1");
  assert.deepEqual(
    [...paper.matchAll(/MediaBox \[0 0 (\d+)\S* (\d+)/g)].map(([, width, height]) =>
      [width, height].map((points) => Math.round(points / 28.35)),
    ),
    [[9, 5]],
    "one ticket-sized page, in cm",
  );
}
