import type { ask, Schemas } from "../lib/api";
import { once } from "../lib/once";
import { className } from "../lib/words";

export type RunDetail = Schemas["RunDetail"];
export type RunPath = Pick<RunDetail, "date" | "train">;

export const pathOf = ({ date, train }: RunDetail): RunPath => ({ date, train });

interface Edit {
  path: RunPath;
  header: { "Idempotency-Key": string };
  query: { expected_revision: string };
}

/** Sends a change to a run at most once, and only if the run is still at the revision that the operator saw. */
export const editRun = <T>(run: RunDetail, revision: string, send: (params: Edit) => Parameters<typeof ask<T>>[0]) =>
  once(`run.${run.date}.${run.train}`, (header) => send({ path: pathOf(run), header, query: { expected_revision: revision } }));

export const classOptions = (run: RunDetail) =>
  [...new Set(run.cars.map((car) => car.class))].map((name): [string, string] => [name, className(name)]);

/** The run's stations to choose from, after a first choice that stands for none. */
export const stationOptions = (run: RunDetail, none: string): [string, string][] => [
  ["", none],
  ...[...new Set(run.calls.map((call) => call.station))].map((name): [string, string] => [name, name]),
];
