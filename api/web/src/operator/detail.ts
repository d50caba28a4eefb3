import { useQuery } from "@tanstack/preact-query";
import { api, ask, type Schemas } from "../lib/api";
import { t } from "../lib/language";
import { live } from "../lib/queries";
import { className } from "../lib/words";

export type RunDetail = Schemas["RunDetail"];
export type RunPath = Pick<RunDetail, "date" | "train">;

export const pathOf = ({ date, train }: RunDetail): RunPath => ({ date, train });

export const classOptions = (run: RunDetail) =>
  [...new Set(run.cars.map((car) => car.class))].map((name): [string, string] => [name, className(name)]);

/** The run's stations to choose from, after a first choice that stands for none. */
export const stationOptions = (run: RunDetail, none: string): [string, string][] => [
  ["", none],
  ...[...new Set(run.calls.map((call) => call.station))].map((name): [string, string] => [name, name]),
];

export const useChart = (path: RunPath) =>
  useQuery({
    queryKey: ["chart", path],
    queryFn: () => ask(api.GET("/v1/runs/{date}/{train}/chart", { params: { path } })),
    refetchInterval: 2 * live,
  });

export const useLoad = (path: RunPath) =>
  useQuery({
    queryKey: ["load", path],
    queryFn: () => ask(api.GET("/v1/runs/{date}/{train}/load", { params: { path } })),
    refetchInterval: ({ state }) => (state.data && !state.data.retired ? 2 * live : false),
  });

export const carName = (car: string | number) => t(`${car} 车`, `Car ${car}`);
