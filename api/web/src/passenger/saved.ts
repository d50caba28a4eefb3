import { signal } from "@preact/signals";
import { useQuery } from "@tanstack/preact-query";
import { api, ask, type Schemas } from "../lib/api";
import { link, redirect } from "../lib/route";
import type { Order } from "../trade/orders";
import type { Rider } from "../trade/RiderFields";

export type Saved = Schemas["SavedPassenger"];

export const useSaved = () =>
  useQuery({ queryKey: ["saved"], queryFn: async () => (await ask(api.GET("/v1/account/passengers"))).passengers });

export const asRider = ({ name, id_type, id_number, country, birth_date, phone, email, fare }: Saved): Rider => ({
  name,
  id_type,
  id_number,
  country,
  birth_date,
  phone,
  email,
  fare,
});

/** The IDs of the saved passengers who are travelling. They stay chosen while their buyer looks at other ways to go. */
export const travelling = signal<string[]>([]);

export function useParty() {
  const { data: saved = [] } = useSaved();
  return travelling.value.flatMap((id) => saved.filter((passenger) => passenger.id === id));
}

/** Goes to the order that has just been made for the party. */
export function showOrder({ id }: Order) {
  travelling.value = [];
  redirect(link(`orders/${id}`));
}
