import { api, ask, mayHaveGone, type Schemas } from "../lib/api";
import { kept } from "../lib/kept";
import { markChecked, runPath, type RunPath } from "./list";

/** A check that was made without a network. It names the ticket, and never the passenger. */
export interface Queued extends RunPath {
  ticket: string;
  seat: string;
  at: string;
}

export type Conflict = Queued & Pick<Schemas["Synced"], "conflict" | "other_at" | "other_in">;

/** A scan leaves this queue only when the server has answered for it, or when it is undone. Signing out does not empty it. */
export const unsent = kept<Queued[]>("unsent", []);

/** What the server found wrong with sent scans, until somebody has read it. */
export const conflicts = kept<Conflict[]>("conflicts", []);

/** The most scans that the server takes in one request. */
const batch = 500;

export const sameScan = (a: Queued, b: Queued) => a.ticket === b.ticket && a.at === b.at;

const sameRun = (a: RunPath, b: RunPath) => a.date === b.date && a.train === b.train;

async function send(scans: Queued[]) {
  const body = { scans: scans.map(({ ticket, at }) => ({ ticket, at })) };
  const answer = await ask(api.POST("/v1/runs/{date}/{train}/scans", { params: { path: runPath(scans[0]!) }, body }));
  const found = scans.map((scan, i) => ({ ...scan, ...answer.scans[i] })).filter((scan) => scan.conflict);
  conflicts.update((known) => [...known, ...found.filter((scan) => !known.some((other) => sameScan(scan, other)))]);
  markChecked(
    scans.map(({ ticket }) => ticket),
    true,
  );
  unsent.update((queue) => queue.filter((scan) => !scans.some((sent) => sameScan(scan, sent))));
}

/** Sends the queue, a run at a time. A run whose scans are refused does not hold up the others. */
export async function sendUnsent() {
  let rest = unsent.value;
  let refusal: Error | undefined;
  while (rest[0]) {
    const first = rest[0];
    const scans = rest.filter((scan) => sameRun(scan, first)).slice(0, batch);
    rest = rest.filter((scan) => !scans.includes(scan));
    try {
      await send(scans);
    } catch (error) {
      if (mayHaveGone(error)) throw error;
      refusal = error as Error;
    }
  }
  if (refusal) throw refusal;
}
