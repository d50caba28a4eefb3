import { sendScan, type Pass, type Shown } from "../gate/scans";
import { mayHaveGone } from "../lib/api";
import { placeName, timeOf } from "../lib/format";
import { t } from "../lib/language";
import { now, nowAsText } from "../lib/railway";
import { station } from "../lib/stations";
import { unboard } from "../trade/orders";
import { currentLeg, markChecked, runPath, stationAt, type List, type Listed } from "./list";
import { sameScan, unsent, type Queued } from "./outbox";
import { spelling } from "./spelling";
import { online, sync, synced } from "./sync";

async function hash(salt: string, text: string) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(salt + text));
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Finds what was shown in the list. Of a passenger's several tickets, it takes the one for this leg, or else the nearest. */
async function find(run: List, shown: Shown) {
  if (!isSecureContext) return undefined;
  const digest = await hash(run.salt, spelling(shown));
  const leg = currentLeg(run);
  const distance = ({ from, to }: Listed) => Math.max(from - leg, leg - to + 1, 0);
  const matches = (prefix?: string) => !!prefix && digest.startsWith(prefix);
  return run.tickets
    .filter((ticket) => matches("code" in shown ? ticket.code_hash : ticket.holder_hash))
    .sort((a, b) => distance(a) - distance(b))[0];
}

export const isChecked = (ticket: Listed) => !!ticket.checked || unsent.value.some((scan) => scan.ticket === ticket.id);

async function undoSent(id: string) {
  await unboard(id);
  markChecked([id], false);
  void sync();
}

async function undoQueued(scan: Queued) {
  if (online.value) await synced();
  if (!unsent.value.some((other) => sameScan(scan, other))) return undoSent(scan.ticket);
  unsent.update((queue) => queue.filter((other) => !sameScan(scan, other)));
}

/** Decides from the list what the server would, as far as the list can tell, and queues the scan. */
function judge(run: List, ticket: Listed | undefined): Pass {
  if (!isSecureContext) throw new Error(t("没有网络，无法验票。", "There is no network, so nothing can be checked."));
  if (!ticket) {
    const at = timeOf(run.at);
    throw new Error(
      t(
        `${at} 的名单上没有这张票。如是此后购买或改签的，请有网络时再验。`,
        `It is not on the list of ${at}. If it was bought or changed since, check it when the network is back.`,
      ),
    );
  }
  const [from, to, place] = [stationAt(run, ticket.from), stationAt(run, ticket.to), placeName(ticket)];
  if (ticket.boarding === "alighted") throw new Error(t("此票已出站，不能再用。", "This ticket has left by an exit, and is used up."));
  if (now() > Date.parse(run.calls[ticket.to]!.arrives))
    throw new Error(t(`此票只到${to}，请补票。`, `This ticket’s ride ended at ${station(to)}. There is a fare to pay.`));
  if (isChecked(ticket))
    throw new Error(t(`此票已验过（${place}）。请核对证件。`, `This ticket has been checked already (${place}). Ask for the holder’s ID.`));
  const scan = { ...runPath(run), ticket: ticket.id, seat: ticket.seat, at: nowAsText() };
  unsent.update((queue) => [...queue, scan]);
  return { ticket: { ...ticket, train: run.train, from, to }, offline: true, undo: () => undoQueued(scan) };
}

/** Checks a ticket on board: by the server if it answers, and otherwise by the list. */
export async function checkOnBoard(run: List, shown: Shown): Promise<Pass> {
  const ticket = await find(run, shown);
  // The server does not know of a scan that is still queued, and would pass its ticket again.
  const queued = unsent.value.some((scan) => scan.ticket === ticket?.id);
  const worthAsking = !queued && (online.value || !ticket);
  if (worthAsking) {
    try {
      const pass = await sendScan("/v1/boardings", { run: run.run }, shown);
      markChecked([pass.ticket.id], true);
      return { ...pass, undo: () => undoSent(pass.ticket.id) };
    } catch (error) {
      if (!mayHaveGone(error)) throw error;
      online.value = false;
    }
  }
  return judge(run, ticket);
}
