import { signal } from "@preact/signals";
import { api, ask, type Schemas } from "./api";

export const railwayIfLoaded = signal<Schemas["Railway"]>();
let clockAhead = 0;

export async function loadRailway() {
  const answer = await ask(api.GET("/v1/railway"));
  clockAhead = Date.parse(answer.now) - Date.now();
  return (railwayIfLoaded.value = answer);
}

/** The railway's settings. A page draws nothing until it has them. */
export const railway = () => railwayIfLoaded.value!;

/** The railway's clock, in milliseconds. */
export const now = () => Date.now() + clockAhead;
