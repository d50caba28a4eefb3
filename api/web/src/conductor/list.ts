import { api, ask, type Schemas } from "../lib/api";
import { kept } from "../lib/kept";
import { now } from "../lib/railway";
import { onSignOut } from "../lib/session";
import { station } from "../lib/stations";
import { className } from "../lib/words";

export type List = Schemas["Manifest"];
export type Listed = List["tickets"][number];
export type RunPath = Pick<List, "date" | "train">;

/** The tickets of the conductor's run, kept for when there is no network. ID numbers and codes are in it only as short hashes. */
export const list = kept<List | undefined>("list", undefined);

onSignOut(() => list.set(undefined));

/** How long the list outlives the run's arrival, in milliseconds. A train can be later than its list knows. */
const afterArrival = 6 * 3_600_000;

export const isOver = ({ calls }: List) => now() > Date.parse(calls.at(-1)?.arrives ?? "") + afterArrival;

export const runPath = ({ date, train }: RunPath): RunPath => ({ date, train });

export const fetchList = (run: RunPath) => ask(api.GET("/v1/runs/{date}/{train}/manifest", { params: { path: runPath(run) } }));

let marks = 0;

/** Fetches the list anew. One that was on its way while a ticket was marked may lack the mark, and is not kept. */
export async function refreshList() {
  const [before, marksBefore] = [list.value, marks];
  if (!before) return;
  const fresh = await fetchList(before);
  if (list.value?.run === fresh.run && marks === marksBefore) list.set(fresh);
}

/** Notes what the server now knows of some tickets, in case the network goes before the list is next fetched. */
export function markChecked(ids: string[], checked: boolean) {
  marks++;
  list.update(
    (run) => run && { ...run, tickets: run.tickets.map((ticket) => (ids.includes(ticket.id) ? { ...ticket, checked } : ticket)) },
  );
}

/** The leg that the train is on, or is about to start, by the list's times. */
export function currentLeg({ calls }: List) {
  const next = calls.findIndex((call, i) => i > 0 && Date.parse(call.arrives) > now());
  return (next < 0 ? calls.length - 1 : next) - 1;
}

export const stationAt = ({ calls }: List, call: number) => calls[call]?.station ?? "";

/** The stations that the run serves from a call onwards, to choose from. */
export const stationsFrom = ({ calls }: List, first: number) =>
  calls.slice(first).flatMap((call): [string, string][] => (call.closed ? [] : [[call.station, station(call.station)]]));

export const classesOf = ({ classes }: List) => classes.map((name): [string, string] => [name, className(name)]);
