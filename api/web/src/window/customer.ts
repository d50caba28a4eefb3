import { signal } from "@preact/signals";
import { api, ask, type Schemas } from "../lib/api";
import { go, link } from "../lib/route";
import { onSignOut } from "../lib/session";
import { returnLines, type Share } from "../trade/returns";
import type { Identity } from "../trade/RiderFields";
import { channel } from "./seller";

// What the window knows of the customer in front of it. It is kept in memory, until the next one.

/** Whose each ticket is. Printing needs the whole ID number, which the API never gives back. */
export const holders = signal<Record<string, Identity | undefined>>({});

/** The money that the last step leaves to be handed over, in words. */
export const toHandOver = signal<() => [string, string][]>();

/** What the service desk last searched for. */
export const enquiry = signal<Schemas["DeskQuery"]>();

export function nextCustomer() {
  [holders.value, toHandOver.value, enquiry.value] = [{}, undefined, undefined];
}

onSignOut(nextCustomer);

export function learnHolders(tickets: { id: string }[], holderOf: (index: number) => Identity | undefined) {
  holders.value = { ...holders.value, ...Object.fromEntries(tickets.map(({ id }, i) => [id, holderOf(i)])) };
}

export function handBack({ returns, currency }: { returns?: Share[]; currency: string }) {
  toHandOver.value = () => returnLines(returns, currency, channel());
}

/** Finds a person's tickets and unfinished orders, and remembers that they are theirs. */
export async function findHolder(holder: Identity, query: { after?: string; limit?: number } = {}) {
  const found = await ask(api.POST("/v1/window/find", { params: { query }, body: holder }));
  learnHolders(found.tickets, () => holder);
  return found;
}

export const openOrder = (id: string) => go(link(`orders/${encodeURIComponent(id)}`));
