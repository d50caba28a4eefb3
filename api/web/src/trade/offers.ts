import { keepPreviousData, useQuery } from "@tanstack/preact-query";
import { api, ask, type Schemas } from "../lib/api";
import { dateOf, moment } from "../lib/format";
import { t } from "../lib/language";
import { live } from "../lib/queries";
import type { paths } from "../lib/schema";

export type Offer = Schemas["Offer"];
export type ClassOffer = Schemas["ClassOffer"];
export type Channel = "web" | "window" | "agency";

/** What one ticket is for. */
export type Ride = Required<Pick<Schemas["TicketRequest"], "run" | "train" | "date" | "from" | "to" | "class">>;

/** Tells apart the rows of a search. One train can be there twice, by two runs or from two stations. */
export const keyOf = (offer: Offer) => offer.run + offer.from + offer.to;

export const rideOf = (offer: Offer, name: string): Ride => ({
  run: offer.run,
  train: offer.train,
  date: dateOf(offer.departs),
  from: offer.from,
  to: offer.to,
  class: name,
});

/** Loads the direct trains, and keeps their counts fresh. */
export function useTrains(query: paths["/v1/availability"]["get"]["parameters"]["query"]) {
  return useQuery({
    queryKey: ["trains", query],
    queryFn: () => ask(api.GET("/v1/availability", { params: { query } })),
    refetchInterval: live,
  });
}

/** Loads a ride's seat map, and keeps it fresh. */
export function useSeats({ train, ...ride }: Ride, more: { channel?: Channel; party?: number }) {
  const params = { path: { train }, query: { ...ride, ...more } };
  return useQuery({
    queryKey: ["seats", params],
    queryFn: () => ask(api.GET("/v1/trains/{train}/seats", { params })),
    refetchInterval: live,
    placeholderData: keepPreviousData,
  });
}

/** Says why a train cannot be bought, or "" if it can. */
export function whyClosed({ status, opens_at }: Offer) {
  switch (status) {
    case "on_sale":
      return "";
    case "not_yet_on_sale":
      return opens_at ? t(`${moment(opens_at)} 起售`, `On sale from ${moment(opens_at)}`) : t("尚未开售", "Not yet on sale");
    case "closed":
      return t("已停止售票", "Sales have closed");
    case "stopped":
      return t("暂停发售", "Sales are paused");
    case "cancelled":
      return t("列车停运", "This train is cancelled");
  }
}

export function placesLeft({ remaining, held_back }: ClassOffer) {
  if (remaining) return t(`余 ${remaining} 张`, `${remaining} left`);
  return held_back ? t("暂未放票", "Held back") : t("售完", "Sold out");
}
