import { useQuery } from "@tanstack/preact-query";
import { api, ask, type Schemas } from "../lib/api";
import type { Rider } from "../trade/RiderFields";

export type Saved = Schemas["SavedPassenger"];

export const useSaved = () =>
  useQuery({ queryKey: ["saved"], queryFn: async () => (await ask(api.GET("/v1/account/passengers"))).passengers });

export const asRider = ({ name, id_type, id_number, phone, email, fare }: Saved) =>
  ({ name, id_type, id_number, phone, email, fare }) as Rider;
