import { signal } from "@preact/signals";
import { api, ask, type Schemas } from "./api";
import { kept } from "./kept";

// Only the gate's page must start without a network, so only it keeps the settings.
const last = document.body.className === "gate" ? kept<{ railway?: Schemas["Railway"]; clockAhead?: number }>("railway", {}) : undefined;

export const railwayIfLoaded = signal(last?.value.railway?.documents && last.value.railway); // an older page kept no documents
let clockAhead = last?.value.clockAhead ?? 0;

export async function loadRailway() {
  const answer = await ask(api.GET("/v1/railway"));
  clockAhead = Date.parse(answer.now) - Date.now();
  last?.set({ railway: answer, clockAhead });
  return (railwayIfLoaded.value = answer);
}

/** The railway's settings. A page draws nothing until it has them. */
export const railway = () => railwayIfLoaded.value!;

/** The railway's clock, in milliseconds. */
export const now = () => Date.now() + clockAhead;

/** The railway's clock as the API writes a time, in the railway's own offset. */
export function nowAsText() {
  const [, offset = "Z", hours = "0", minutes = "0"] = railway().now.match(/(([+-]\d\d):(\d\d))$/) ?? [];
  const ahead = Number(hours) * 60 + Number(minutes) * (offset.startsWith("-") ? -1 : 1);
  return new Date(now() + ahead * 60_000).toISOString().replace("Z", offset);
}
