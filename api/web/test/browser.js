// Drives Chromium for the browser tests and the scripts.
import axe from "axe-core";
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** Starts the browser that CHROMIUM names, or else the first on the PATH. */
export function launch() {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? paths.find(existsSync);
  assert(executablePath, "install chromium, or name a browser in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}

/**
 * Opens a page in a browser of its own, far from the railway's time zone. The test fails on any console error,
 * dialog or request to another host. Chromium logs each refused request, so `refusals` lists those that the test provokes.
 */
export async function open(t, browser, url, { refusals = [], locale = "en-GB" } = {}) {
  const context = await browser.newContext({
    locale,
    timezoneId: "America/Los_Angeles",
    viewport: { width: 1280, height: 800 },
    reducedMotion: "reduce",
  });

  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("dialog", (dialog) => (faults.push(`dialog: ${dialog.message()}`), dialog.dismiss()));
  page.on("request", (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(`request: ${request.url()}`));
  page.on("console", (message) => {
    const provoked = message.text().startsWith("Failed to load resource") && refusals.some((refusal) => message.text().includes(refusal));
    if (message.type() === "error" && !provoked) faults.push(`${message.text()} ${message.location().url}`);
  });
  await page.addInitScript(() => (window.print = () => (window.printed = (window.printed ?? 0) + 1)));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

/**
 * Checks what is on screen: no serious axe finding, no markup made from a name, and no sideways scrolling at
 * 390 or 1,280 px. If SCREENSHOTS names a folder, it saves a picture at each width there.
 */
export async function inspect(page, name, { loading = false } = {}) {
  if (!loading) await page.waitForFunction(() => !document.querySelector(".skeleton, [aria-disabled]"));
  for (const width of [390, 1280]) {
    await page.setViewportSize({ width, height: 800 });
    if (process.env.SCREENSHOTS)
      await page.screenshot({
        path: join(process.env.SCREENSHOTS, `${name}-${width}.png`),
        fullPage: !(await page.locator("dialog").count()),
      });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, `${name} is wider than the screen`);
  }
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"], preload: false }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${name}: ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
  assert.equal(await page.locator("main img, dialog img").count(), 0, `${name} made an element from text`);
}

export const button = (within, name) => within.getByRole("button", { name, exact: typeof name === "string" });

export const field = (within, label) => within.getByLabel(label, { exact: true });

/** Waits until some text is on screen. */
export const see = (within, text) => within.getByText(text).filter({ visible: true }).first().waitFor();
