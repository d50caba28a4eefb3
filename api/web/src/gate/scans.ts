import { api, mayHaveGone, type Schemas } from "../lib/api";
import { once, settle } from "../lib/once";
import { unboard } from "../trade/orders";
import type { Identity } from "../trade/RiderFields";

/** What a scanner or the camera has read. It is held in memory only. */
export type Shown = { code: string } | Identity;

/** Tells a ticket's code from an ID number. Only a code has a full stop in it. */
export const shownBy = (text: string, document: Omit<Identity, "id_number">): Shown =>
  text.includes(".") ? { code: text } : { ...document, id_number: text };

/** A scan that was let through. */
export interface Pass {
  ticket: Pick<Schemas["Ticket"], "id" | "train" | "from" | "to" | "seat" | "level" | "class" | "fare" | "check_proof"> & { name: string };
  /** Whether the kept list judged it, and not the server. */
  offline?: boolean;
  undo: () => Promise<unknown>;
}

let unanswered = "";

/**
 * Asks the server to let somebody through. Each scan has a key of its own, unless it repeats one that got no answer:
 * that passenger has not been let through yet, and must not be refused for the first try.
 */
export async function sendScan(path: "/v1/boardings" | "/v1/exits", where: { station: string } | { run: string }, shown: Shown) {
  const body = { ...where, ...shown };
  const request = JSON.stringify([path, body]);
  if (request !== unanswered) settle("scan");
  unanswered = "";
  try {
    const ticket = await once("scan", (header) => api.POST(path, { params: { header }, body }));
    return { ticket: { ...ticket, name: ticket.passenger?.name ?? "" }, undo: () => unboard(ticket.id) } satisfies Pass;
  } catch (error) {
    if (mayHaveGone(error)) unanswered = request;
    throw error;
  }
}
