// Times how long each screen takes to load, and the results of a search and the chart of a run to draw, against a running railpool.
import { launch } from "../test/browser.js";

const [url, date, from, to, train] = process.argv.slice(2);
const key = process.env.OPERATOR_KEY;
if (!train || !key) throw new Error("usage: OPERATOR_KEY=… npm run timing -- URL DATE FROM TO TRAIN");

const rounds = 11;
const browser = await launch();

/** Runs in the page: goes to an address, and waits until the frame that first holds a selector has been painted. */
function draw([hash, selector]) {
  return new Promise((resolve) => {
    const began = performance.now();
    new MutationObserver((_, observer) => {
      const count = document.querySelectorAll(selector).length;
      if (!count) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve({ count, ms: performance.now() - began })));
    }).observe(document.body, { childList: true, subtree: true });
    location.hash = hash;
  });
}

/** Each round loads the page anew, so the time includes the requests and nothing comes from the page's cache. */
async function measure(name, path, hash, selector) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, locale: "zh-CN" });
  await page.addInitScript((key) => sessionStorage.setItem("operator.token", key), key);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () => 1000 * (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  const samples = [];
  for (let round = 0; round < rounds; round++) {
    await page.goto(url + path, { waitUntil: "networkidle" });
    const before = await busy();
    samples.push({ ...(await page.evaluate(draw, [hash, selector])), cpu: (await busy()) - before });
  }
  const [times, cpu] = ["ms", "cpu"].map((figure) => samples.map((sample) => Math.round(sample[figure])).sort((a, b) => a - b));
  console.log(`${samples[0].count} ${name}: median ${times[rounds >> 1]} ms, least ${times[0]}, most ${times.at(-1)}, of ${rounds}`);
  console.log(`  main thread CPU time: median ${cpu[rounds >> 1]} ms`);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/timing-${name}.png`, fullPage: name === "legs" });
  await page.close();
}

/** Runs before a page's own scripts: notes when the first frame with a heading and nothing still loading has been painted. */
function watchLoading([name, token, kept]) {
  for (const [key, value] of Object.entries(kept)) localStorage.setItem(`${name}.${key}`, JSON.stringify(value));
  for (const storage of [sessionStorage, localStorage]) storage.setItem(`${name}.token`, token);
  globalThis.loaded = new Promise((resolve) => {
    const check = () => {
      if (!document.querySelector("h1") || document.querySelector(".skeleton")) requestAnimationFrame(check);
      else setTimeout(() => resolve(performance.now()));
    };
    requestAnimationFrame(check);
  });
}

/** `kept` is what the page finds in its storage, such as a gate's station. */
async function measureLoading(name, token, screens, kept = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, locale: "zh-CN" });
  await page.addInitScript(watchLoading, [name, token, kept]);
  for (const screen of screens) {
    const [address, times] = [`/${name === "passenger" ? "" : name}#/${screen}`, []];
    for (let round = 0; round < rounds; round++) {
      await page.goto("about:blank");
      await page.goto(url + address);
      times.push(Math.round(await page.evaluate(() => globalThis.loaded)));
    }
    if (await page.locator("[role=alert]").count()) throw new Error(`${address} shows an error`);
    console.log(`${address} loads in a median of ${times.sort((a, b) => a - b)[rounds >> 1]} ms`);
  }
  await page.close();
}

async function newPassenger() {
  const body = JSON.stringify({ username: crypto.randomUUID(), password: crypto.randomUUID() });
  await fetch(`${url}/v1/accounts`, { method: "POST", body });
  return (await (await fetch(`${url}/v1/sessions`, { method: "POST", body })).json()).token;
}

try {
  await measureLoading("passenger", await newPassenger(), ["", "orders", "account"]);
  await measureLoading("operator", key, ["", `runs?date=${date}`, "timetable", "sales", "stuck"]);
  await measureLoading("docs", "", [""]);
  if (process.env.WINDOW_KEY) await measureLoading("window", process.env.WINDOW_KEY, ["", "find", "desk", "orders", "shift"]);
  if (process.env.KIOSK_KEY) await measureLoading("kiosk", process.env.KIOSK_KEY, [""]);
  if (process.env.GATE_KEY) await measureLoading("gate", process.env.GATE_KEY, [""], { post: { station: from, exit: false } });
  if (process.env.CONDUCTOR_KEY) {
    const headers = { Authorization: `Bearer ${process.env.CONDUCTOR_KEY}` };
    const response = await fetch(`${url}/v1/runs/${date}/${encodeURIComponent(train)}/manifest`, { headers });
    if (!response.ok) throw new Error(await response.text());
    await measureLoading("gate", process.env.CONDUCTOR_KEY, ["", "seats", "sell", "shift", "run"], { list: await response.json() });
  }
  await measure("trains", "/", `#/?${new URLSearchParams({ from, to, date })}`, ".train");
  await measure("legs", "/operator", `#/runs?${new URLSearchParams({ date, train })}`, ".legs li");
} finally {
  await browser.close();
}
