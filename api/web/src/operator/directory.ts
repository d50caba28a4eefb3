// The staff, the holders of keys and the agencies. Each list is asked for only by a caller who may read it.
import { useQuery } from "@tanstack/preact-query";
import { api, ask } from "../lib/api";
import { live } from "../lib/queries";
import { may } from "../lib/session";

export const useStaff = () =>
  useQuery({ queryKey: ["staff"], queryFn: () => ask(api.GET("/v1/staff")), enabled: may("administer"), refetchInterval: 6 * live });

export const useKeys = () =>
  useQuery({ queryKey: ["keys"], queryFn: () => ask(api.GET("/v1/keys")), enabled: may("administer"), refetchInterval: 6 * live });

export const useAgencies = () =>
  useQuery({ queryKey: ["agencies"], queryFn: () => ask(api.GET("/v1/agencies")), enabled: may("read_books"), refetchInterval: live });

/** The name for each ID that the caller can learn one for. */
export function useNames() {
  const staff = useStaff().data?.staff ?? [];
  const holders = [...(useKeys().data?.keys ?? []), ...(useAgencies().data?.agencies ?? [])];
  return new Map([...staff.map(({ id, username }) => [id, username] as const), ...holders.map(({ id, name }) => [id, name] as const)]);
}
