import { link, route } from "../lib/route";
import type { Ride } from "../trade/offers";

const parts = ["run", "train", "date", "from", "to", "class"] as const;

/** The address at which some rides are bought together, or waited for. */
export const ridesLink = (screen: "buy" | "wait", rides: Ride[]) =>
  `${link(screen)}?${new URLSearchParams(rides.flatMap((ride) => parts.map((part) => [part, ride[part]])))}`;

/** The rides in the present address. */
export function linkedRides() {
  const { query } = route.value;
  return query.getAll("train").map((_, i) => Object.fromEntries(parts.map((part) => [part, query.getAll(part)[i] ?? ""])) as Ride);
}
