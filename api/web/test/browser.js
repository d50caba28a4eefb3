// Drives Chromium or Firefox for the browser tests and the scripts.
import axe from "axe-core";
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import readQR from "jsqr";
import { chromium, firefox } from "playwright-core";

export const inFirefox = process.env.TEST_BROWSER === "firefox";

function find(variable, names) {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env[variable] ?? paths.find(existsSync);
  assert(path, `install ${names[0]}, or name a browser in ${variable}`);
  return path;
}

/** Starts the browser that CHROMIUM or FIREFOX names, or else the first on the PATH. Playwright after 1.64 needs a Firefox newer than Debian's. */
export const launch = (chromiumArgs = []) =>
  inFirefox
    ? firefox.launch({ channel: "moz-firefox", executablePath: find("FIREFOX", ["firefox-esr", "firefox"]) })
    : chromium.launch({
        executablePath: find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
        args: ["--disable-gpu", ...chromiumArgs],
      });

/**
 * Opens a page in a browser of its own, far from the railway's time zone. The test fails on any console error,
 * dialog or request to another host. Chromium logs each refused request, so `refusals` lists those that the test provokes.
 */
export async function open(t, browser, url, { refusals = [], locale = "en-GB" } = {}) {
  const context = await browser.newContext({
    locale,
    timezoneId: "America/Los_Angeles",
    viewport: { width: 1280, height: 800 },
    reducedMotion: inFirefox ? undefined : "reduce",
  });

  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("dialog", (dialog) => (faults.push(`dialog: ${dialog.message()}`), dialog.dismiss()));
  page.on("request", (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(`request: ${request.url()}`));
  page.on("console", (message) => {
    const provoked = message.text().startsWith("Failed to load resource") && refusals.some((refusal) => message.text().includes(refusal));
    // Firefox blames the worker when the tab's icon is dropped half loaded, as by a reload or the railway's logo.
    const dropped = /icon\.svg.*ServiceWorker intercepted/.test(message.text());
    if (message.type() === "error" && !provoked && !dropped) faults.push(`${message.text()} ${message.location().url}`);
  });
  await page.addInitScript(() => (window.print = () => (window.printed = (window.printed ?? 0) + 1)));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

/** Checks that nothing scrolls sideways at 390 or 1,280 px. If SCREENSHOTS names a folder, it saves a picture at each width there. */
async function fit(page, name) {
  for (const width of [390, 1280]) {
    await page.setViewportSize({ width, height: 800 });
    // In Firefox, taking a picture adds an inline style, which the policy forbids.
    if (process.env.SCREENSHOTS && !inFirefox)
      await page.screenshot({
        path: join(process.env.SCREENSHOTS, `${name}-${width}.png`),
        fullPage: !(await page.locator("dialog").count()),
      });
    assert((await page.evaluate(() => document.documentElement.scrollWidth)) <= width, `${name} is wider than the screen`);
  }
}

/** Checks what is on screen: it fits, has no serious axe finding, and has no markup made from a name. */
export async function inspect(page, name, { loading = false } = {}) {
  if (!loading) await page.waitForFunction(() => !document.querySelector(".skeleton, [aria-disabled]"));
  await fit(page, name);
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"], preload: false }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${name}: ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
  assert.equal(await page.locator(":is(main, dialog) img:not(.logo)").count(), 0, `${name} made an element from text`);
}

/** Inspects an English screen, and checks that it fits in Chinese too. */
export async function inspectInBoth(page, name) {
  await inspect(page, name);
  await button(page, "中文").click();
  await fit(page, `${name}-zh`);
  await button(page, "English").click();
}

/** Lets each POST to a path reach the server, and loses the first `lost` replies. Returns the IDs that the server answers with. */
export async function loseReplies(page, path, lost) {
  const answered = [];
  await page.exposeFunction("isLost", (id) => answered.push(id) <= lost);
  const wrap = (path) => {
    const send = window.fetch;
    window.fetch = async (request, options) => {
      const response = await send(request, options);
      const watched = request.method === "POST" && request.url.endsWith(path);
      if (watched && (await window.isLost((await response.clone().json()).id))) throw new TypeError("the reply was lost");
      return response;
    };
  };
  await page.addInitScript(wrap, path);
  await page.evaluate(wrap, path);
  return answered;
}

export const button = (within, name) => within.getByRole("button", { name, exact: typeof name === "string" });

export const field = (within, label) => within.getByLabel(label, { exact: true });

/** Reads the value that a list of facts gives a name. */
export const fact = (within, name) => within.locator(`dt:text-is('${name}') + dd`).textContent();

/** Returns all that outlives the page's memory: its storage and its address. */
export const stored = (page) => page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }, location.href]));

/** Waits until some text is on screen. */
export const see = (within, text) => within.getByText(text).filter({ visible: true }).first().waitFor();

/** Reads the QR code as it is drawn. */
export async function scan(page) {
  const { pixels, side } = await page.locator(".qr").evaluate((svg) => {
    const side = svg.viewBox.baseVal.width * 4;
    const canvas = new OffscreenCanvas(side, side).getContext("2d");
    canvas.fillStyle = "white";
    canvas.fillRect(0, 0, side, side);
    canvas.fillStyle = "black";
    canvas.scale(4, 4);
    canvas.fill(new Path2D(svg.firstChild.getAttribute("d")));
    return { pixels: canvas.getImageData(0, 0, side, side).data, side };
  });
  return readQR(pixels, side, side).data;
}

/** Types as a scanner does: wherever the focus is, and then Enter. */
export const wedge = (page, text) => page.keyboard.type(`${text}\n`);

/** Waits until a gate gives a verdict of one kind, with some words. */
export const verdict = (page, kind, text) => page.locator(`.verdict.${kind}`, { hasText: text }).waitFor();
