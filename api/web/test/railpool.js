// Runs the real program for the browser tests and the scripts.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

/** The demo's clock starts here, so that fees and cut-offs are the same on every run. */
const clock = "2027-03-18T09:00:00+08:00";

/** Builds railpool, unless RAILPOOL names a binary. */
function binary() {
  if (process.env.RAILPOOL) return process.env.RAILPOOL;
  const path = fileURLToPath(new URL("../node_modules/.cache/railpool", import.meta.url));
  execFileSync("go", ["build", "-o", path, "railpool/cmd/railpool"], { stdio: "inherit" });
  return path;
}

/** Starts `railpool demo` on a free port, and returns its address, its keys, its staff's password and a way to call and to stop it. */
export async function startDemo() {
  const child = spawn(binary(), ["demo", "--listen", "127.0.0.1:0"], {
    env: { ...process.env, RAILPOOL_CLOCK: clock },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  process.on("exit", () => child.kill());
  let url, password;
  const keys = {};
  for await (const line of createInterface(child.stdout)) {
    const link = line.match(/(http:\S+)\/(\w*)#key=(\S+)/);
    if (link) [url, keys[line.trim().split(" ")[0].toLowerCase()]] = [link[1], link[3]];
    password = line.match(/with the password (\S+)/)?.[1];
    if (password) break;
  }
  if (!password) throw new Error("railpool demo ended without printing its links");
  child.stdout.resume();

  async function call(key, method, path, body) {
    const response = await fetch(url + path, { method, headers: { Authorization: `Bearer ${key}` }, body: body && JSON.stringify(body) });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.status === 204 ? undefined : response.json();
  }

  /** Signs in the member of staff who has a job, and returns their session's token. */
  const signIn = async (job) => (await call("", "POST", "/v1/staff/sessions", { username: job, password })).token;

  return { url, keys, password, call, signIn, stop: () => (child.kill(), exited) };
}

/** Serves a railway with some settings and no timetable until a test ends. Returns its address, and a way to make a key. */
export async function serve(t, settings) {
  const [program, cwd] = [binary(), mkdtempSync(join(tmpdir(), "railpool-pages-"))];
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const listen = `127.0.0.1:${probe.address().port}`;
  await once(probe.close(), "close");
  writeFileSync(join(cwd, "config.yaml"), JSON.stringify({ ...settings, listen, log: { level: "error" } }));
  const child = spawn(program, ["serve"], { cwd, stdio: ["ignore", "ignore", "inherit"] });
  const exited = once(child, "exit");
  process.on("exit", () => child.kill());
  t.after(async () => (child.kill(), await exited, rmSync(cwd, { recursive: true })));
  const url = `http://${listen}`;
  for (let tries = 0; !(await fetch(`${url}/v1/railway`).catch(() => undefined))?.ok; tries++) {
    if (child.exitCode !== null || tries > 600) throw new Error("railpool serve did not start");
    await sleep(100);
  }
  const addKey = (role) => execFileSync(program, ["keys", "add", "--role", role, "--name", role], { cwd, stdio: "pipe" }).toString().trim();
  return { url, addKey };
}
