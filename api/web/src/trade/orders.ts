import { useQuery } from "@tanstack/preact-query";
import { api, ask, refusedAs, type Schemas } from "../lib/api";
import { once } from "../lib/once";
import { live } from "../lib/queries";
import type { Ride } from "./offers";
import type { Rider } from "./RiderFields";

export type Order = Schemas["Order"];

export const useOrder = (id: string) =>
  useQuery({
    queryKey: ["order", id],
    queryFn: () => loadOrder(id),
    gcTime: 0, // what it allowed a minute ago must not flash up
    refetchInterval: live,
  });

/** Asks what a request comes to. The request can hold ID numbers, so nothing of it is kept once its screen has gone. */
export const useQuote = <T>(enabled: boolean, request: unknown, load: () => Promise<T>) =>
  useQuery({ queryKey: ["quote", request], queryFn: load, enabled, gcTime: 0 });

/** The purpose under which every new order is sent. See once. */
export const ordering = "order";

/** Asks for a ticket on a ride for each rider, with the wish that has the same index. */
export const ticketsFor = (ride: Ride, riders: Rider[], wishes: (Schemas["Wish"] | undefined)[] = []): Schemas["TicketRequest"][] =>
  riders.map(({ fare, ...passenger }, i) => ({ ...ride, passenger, fare, place: wishes[i] }));

const loadOrder = (id: string) => ask(api.GET("/v1/orders/{id}", { params: { path: { id } } }));

/** Sends a request that makes an order, at most once. An earlier try whose reply was lost answers for it only while its order stands. */
export async function makeOrder(purpose: string, send: Parameters<typeof once<Order>>[1]) {
  try {
    const order = await once(purpose, send);
    if (!order.reason) return order;
  } catch (error) {
    if (!refusedAs(error, "idempotency_mismatch") || !error.problem.order || !(await loadOrder(error.problem.order)).reason) throw error;
  }
  return once(purpose, send);
}

export const placeOrder = (body: Schemas["OrderRequest"]) =>
  makeOrder(ordering, (header) => api.POST("/v1/orders", { params: { header }, body }));

// A phone cannot scan its own screen, so it needs another of the gateway's pages.
const device = /Mobi|Android/.test(navigator.userAgent) ? "mobile" : "desktop";

export const payOrder = (id: string, method: string) =>
  once(`pay.${id}.${method}`, (header) =>
    api.POST("/v1/orders/{id}/payments", { params: { path: { id }, header }, body: { method, device } }),
  );

export const cancelOrder = (id: string) => ask(api.POST("/v1/orders/{id}/cancel", { params: { path: { id } } }));

export const stateOf = (order: Order) => order.waitlist?.status ?? order.status;

/** Undoes a ticket's last scan. */
export const unboard = (id: string) =>
  once(`unboard.${id}`, (header) => api.POST("/v1/tickets/{id}/unboard", { params: { path: { id }, header } }));
