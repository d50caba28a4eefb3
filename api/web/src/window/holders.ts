import type { Schemas } from "../lib/api";
import { go, link } from "../lib/route";
import type { Order } from "../trade/orders";
import type { Identity } from "../trade/RiderFields";

/**
 * Whose each ticket of the present customer is. Printing needs the whole ID number, which the API never
 * gives back, so it is kept here, in memory, until the next customer.
 */
export const holders = new Map<Schemas["Ticket"]["id"], Identity>();

/** Goes to an order, knowing the holders of its tickets in turn. */
export function openOrder(order: Order, people: (Identity | undefined)[]) {
  holders.clear();
  order.tickets.forEach(({ id }, i) => people[i] && holders.set(id, people[i]));
  go(link(`orders/${order.id}`));
}
