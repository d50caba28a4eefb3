// The demo's clock stands at 09:00, so the gates at 武汉 are open for G1013, which leaves at 10:00.
import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { encode } from "uqr";
import { button, field, inspect, launch, loseReplies, open, scan, see, verdict, wedge } from "./browser.js";
import { demo, markup, openAccount, openAs, payOnline, sell } from "./suite.js";

const ride = { train: "G1013", date: "2027-03-18", from: "武汉", to: "长沙南", class: "second" };

async function standAt(page, station) {
  await page.getByRole("combobox", { name: "Station" }).fill(station);
  await page.keyboard.press("Tab");
  await button(page, "Start checking").click();
  await see(page, "Scan an ID");
}

test("the code on a passenger's page boards once, and a window undoes the scan", async (t) => {
  const { page: own, token } = await openAccount(t, "boards", "orders");
  const tickets = [{ ...ride, passenger: { name: markup, id_type: "passport", id_number: "GATE01" } }];
  const order = await demo.call(token, "POST", "/v1/orders", { tickets });
  await payOnline(token, order.id);
  await own.goto(`${demo.url}/#/orders/${order.id}`);
  const code = await scan(own);
  await own.getByRole("link", { name: "E-ticket" }).click();
  await button(own, "Print").click();
  assert.equal(await own.evaluate(() => window.printed), 1);
  assert.equal(await scan(own), code);
  await inspect(own, "passenger-e-ticket");

  const gate = await openAs(t, "gate", { refusals: ["409"] });
  await standAt(gate, "wh");
  await wedge(gate, code);
  await verdict(gate, "yes", "Go through");
  await inspect(gate, "gate-yes");
  await wedge(gate, code);
  await verdict(gate, "no", "has boarded already");
  await inspect(gate, "gate-no");

  await own.getByRole("link", { name: "See the order" }).click();
  await see(own.locator(".badge"), "Boarded");
  assert.equal(await button(own, /Refund|Change/).count(), 0);

  const clerk = await openAs(t, "window");
  await clerk.getByRole("link", { name: "Find" }).click();
  await field(clerk, "A ticket’s QR code").fill(code);
  await clerk.keyboard.press("Enter");
  await see(clerk, "has been used to board");
  await button(clerk, "Undo the scan").click();
  await button(clerk.getByRole("dialog"), "Undo the scan").click();
  await see(clerk, "genuine and valid");
});

test("a gate takes ID cards, flags a concession, survives a lost reply and clears itself", async (t) => {
  const id_number = "110101200503070013";
  const tickets = [{ ...ride, fare: "student", passenger: { name: "王小明", id_type: "resident", id_number } }];
  const { id } = await demo.call(demo.keys.window, "POST", "/v1/orders", { tickets });
  await demo.call(demo.keys.window, "POST", `/v1/orders/${id}/payments`, { method: "cash" });
  await sell({ ...ride, train: "G1015" }, ["GATE02"]);
  const gate = await openAs(t, "gate", { refusals: ["409"] });
  await standAt(gate, "武汉");
  await gate.clock.install();
  await gate.reload();
  await field(gate, "Document").selectOption("passport");
  await wedge(gate, "GATE02");
  await verdict(gate, "no", "too early: G1015 leaves");

  await gate.keyboard.type("1101"); // a scan that broke off
  await loseReplies(gate, "/boardings", 3);
  await new Promise((resume) => setTimeout(resume, 600));
  await wedge(gate, id_number);
  await verdict(gate, "unknown", "Scan again");
  await wedge(gate, id_number);
  await verdict(gate, "proof", "王**");
  await gate.clock.fastForward(13_000);
  await see(gate, "Scan an ID");
  await button(gate, "Undo the scan").click();
  await button(gate.getByRole("dialog"), "Undo the scan").click();
  await see(gate, "The scan is undone");
  assert.equal((await demo.call(demo.keys.window, "GET", `/v1/orders/${id}`)).tickets[0].boarding, undefined);
});

/** One frame of raw video that shows a QR code, grey on grey and askew, as a phone would be held. */
function footage(text) {
  const [width, height, pixels, tilt] = [640, 480, 7, 0.2];
  const { data, size } = encode(text, { ecc: "M" });
  const frame = Buffer.alloc(width * height * 1.5, 128);
  for (let i = 0; i < width * height; i++) {
    const [x, y] = [(i % width) - width / 2, i / width - height / 2];
    const [column, row] = [x + y * tilt, y - x * tilt].map((along) => Math.floor(along / pixels + size / 2));
    frame[i] = data[row]?.[column] ? 70 : 190;
  }
  return Buffer.concat([Buffer.from(`YUV4MPEG2 W${width} H${height} F10:1 Ip A1:1 C420jpeg\nFRAME\n`), frame]);
}

test("a code that is held up to the camera is scanned once", async (t) => {
  const [{ code }] = (await sell(ride, ["GATE03"])).tickets;
  const folder = await mkdtemp(join(tmpdir(), "railpool-camera-"));
  const file = join(folder, "code.y4m");
  await writeFile(file, footage(code));
  const filming = await launch([
    "--use-fake-ui-for-media-stream",
    "--use-fake-device-for-media-stream",
    `--use-file-for-fake-video-capture=${file}`,
  ]);
  try {
    await t.test("by a gate", async (t) => {
      const gate = await open(t, filming, `${demo.url}/gate#key=${demo.keys.gate}`);
      let scans = 0;
      gate.on("request", (request) => (scans += request.url().endsWith("/v1/boardings")));
      await standAt(gate, "武汉");
      await button(gate, "Use the camera").click();
      await verdict(gate, "yes", "G1013");
      await inspect(gate, "gate-camera"); // the code stays in view meanwhile
      assert.equal(scans, 1);
    });
  } finally {
    await filming.close();
    await rm(folder, { recursive: true });
  }
});
