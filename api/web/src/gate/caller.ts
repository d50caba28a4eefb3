import { api, ask, type Schemas } from "../lib/api";
import { kept } from "../lib/kept";
import { onSignOut, token } from "../lib/session";

/** Whose key the page holds. It is kept, so that the page knows what to draw without a network. */
export const caller = kept<Schemas["Caller"] | undefined>("caller", undefined);

onSignOut(() => caller.set(undefined));

export async function loadCaller() {
  const sent = token.value;
  const answer = await ask(api.GET("/v1/sessions/current"));
  if (sent === token.value) caller.set(answer);
  return answer;
}
