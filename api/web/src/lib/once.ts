import { ask, Failure } from "./api";

const retryAfter = [400, 1500];

const stored = (purpose: string) => `${document.body.className}.pending.${purpose}`;

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Drops the key of a request whose outcome has been learnt in another way. */
export const settle = (purpose: string) => sessionStorage.removeItem(stored(purpose));

/**
 * Sends a request that must happen at most once. Its idempotency key stays in the tab's storage until the
 * server has said yes or no, so a second click, a retry and a try after a reload all carry the same one.
 * Only the key is stored, never the request.
 */
export async function once<T>(purpose: string, send: (header: { "Idempotency-Key": string }) => Parameters<typeof ask<T>>[0]): Promise<T> {
  const earlier = sessionStorage.getItem(stored(purpose));
  const key = earlier ?? newKey();
  sessionStorage.setItem(stored(purpose), key);
  for (let tries = 0; ; tries++) {
    try {
      const answer = await ask(send({ "Idempotency-Key": key }));
      settle(purpose);
      return answer;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (error.passing && tries < retryAfter.length) {
        await new Promise((resume) => setTimeout(resume, retryAfter[tries]));
        continue;
      }
      // Flood control and sign-in refuse before the key is looked at, so they say nothing of an earlier try.
      if (!error.uncertain && ![401, 429].includes(error.problem.status)) settle(purpose);
      throw error;
    }
  }
}
