import { useQuery } from "@tanstack/preact-query";
import { api, ask, type Schemas } from "../lib/api";
import { t } from "../lib/language";
import { once } from "../lib/once";
import { live } from "../lib/queries";
import type { Ride } from "./offers";
import type { Rider } from "./RiderFields";

export type Order = Schemas["Order"];

export const useOrder = (id: string) =>
  useQuery({
    queryKey: ["order", id],
    queryFn: () => ask(api.GET("/v1/orders/{id}", { params: { path: { id } } })),
    refetchInterval: live,
  });

/** Asks what a request comes to. The request can hold ID numbers, so nothing of it is kept once its screen has gone. */
export const useQuote = <T>(enabled: boolean, request: unknown, load: () => Promise<T>) =>
  useQuery({ queryKey: ["quote", request], queryFn: load, enabled, gcTime: 0 });

/** The purpose under which every new order is sent. See once. */
export const ordering = "order";

/** Asks for a ticket for each rider on each ride. Wishes go to the riders in turn, except to a lap child. */
export function ticketsFor(rides: Ride[], riders: Rider[], wishes: Schemas["Wish"][] = []): Schemas["TicketRequest"][] {
  const seated = riders.filter((rider) => rider.fare !== "lap");
  return rides.flatMap((ride) =>
    riders.map((rider) => {
      const { fare, ...passenger } = rider;
      return { ...ride, passenger, fare, place: wishes[seated.indexOf(rider)] };
    }),
  );
}

export const placeOrder = (body: Schemas["OrderRequest"]) =>
  once(ordering, (header) => api.POST("/v1/orders", { params: { header }, body }));

export const payOrder = (id: string, method: string) =>
  once(`pay.${id}.${method}`, (header) => api.POST("/v1/orders/{id}/payments", { params: { path: { id }, header }, body: { method } }));

export const cancelOrder = (id: string) => ask(api.POST("/v1/orders/{id}/cancel", { params: { path: { id } } }));

/** Says why an order that lost to another buyer's was cancelled. */
export const outbid = () =>
  t(
    "另一位购票人已先为其中一名乘车人支付了同一时段的车票，本订单已取消。",
    "Another buyer paid first for one of these passengers to travel at that time, so this order was cancelled.",
  );

export const stateOf = (order: Order) => order.waitlist?.status ?? order.status;
