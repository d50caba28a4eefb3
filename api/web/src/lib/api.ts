import createClient from "openapi-fetch";
import type { components, paths } from "./schema";
import { dropToken, token } from "./session";

export type Schemas = components["schemas"];

/** A refusal, or the lack of an answer. */
export type Problem = Omit<Schemas["Problem"], "code"> & { code: Schemas["Problem"]["code"] | "no_answer" | "timed_out" };

/** A request that did not succeed. Status 0 means that no answer came. */
export class Failure extends Error {
  constructor(readonly problem: Problem) {
    super(problem.detail);
  }

  /** Whether the request may have been carried out all the same. */
  get uncertain() {
    return this.problem.status === 0 || this.problem.status >= 500;
  }

  /** Whether it is worth sending again at once, before anybody is told. */
  get passing() {
    return this.uncertain && this.problem.code !== "timed_out";
  }
}

export const refusedAs = (error: unknown, code: Problem["code"]): error is Failure =>
  error instanceof Failure && error.problem.code === code;

/** Whether an action that failed may have been carried out all the same, so that it must stay possible to try again. */
export const mayHaveGone = (error: unknown) => error instanceof Failure && error.uncertain;

const unanswered = (code: "no_answer" | "timed_out", status = 0) => new Failure({ status, code, title: "", detail: "" });

/**
 * How many seconds to wait: a little longer than the server allows itself, which is long for a timetable or a change to a run.
 * A scan gets far less, because a queue is waiting behind it.
 */
function patience({ method, url }: Request) {
  if (/\/v1\/(boardings|exits)$/.test(url)) return 4;
  return /^POST .*\/v1\/(dictionaries|runs(?!.*\/(scans|sales)\b))|\/dictionaries\/.*\/export/.test(`${method} ${url}`) ? 610 : 20;
}

export const api = createClient<paths>({
  async fetch(request) {
    const [sent, giveUp] = [token.value, new AbortController()];
    if (sent && !request.headers.has("Authorization")) request.headers.set("Authorization", `Bearer ${sent}`);
    setTimeout(() => giveUp.abort(unanswered("timed_out")), 1000 * patience(request));
    const response = await fetch(request, { signal: giveUp.signal });
    if (response.status === 401 && sent) void checkSession(sent);
    return response;
  },
});

/** A 401 can also be a mistyped password, so this asks whether the session itself has ended. */
async function checkSession(session: string) {
  const answer = await fetch("/v1/sessions/current", { headers: { Authorization: `Bearer ${session}` } }).catch(() => undefined);
  if (answer?.status === 401) dropToken(session);
}

export type Answer<T> = { data?: T; error?: Schemas["Problem"]; response: Response };

/** Waits for a request's body, or throws a Failure. */
export async function ask<T>(request: Promise<Answer<T>>): Promise<T> {
  const { data, error, response } = await request.catch((cause) =>
    Promise.reject(cause instanceof Failure ? cause : unanswered("no_answer")),
  );
  if (response.ok) return data as T;
  throw error?.code ? new Failure(error) : unanswered("no_answer", response.status); // a proxy's own error page has no code
}

/** Has a request carry a token that is not, or is no longer, the page's. */
export const bearing = (token: string) => ({ headers: { Authorization: `Bearer ${encodeURIComponent(token)}` } });

/** Ends a session on the server, unless it has ended already. */
export async function endSession(session: string) {
  try {
    await ask(api.DELETE("/v1/sessions/current", { ...bearing(session), keepalive: true }));
  } catch (error) {
    if (!refusedAs(error, "unauthenticated")) throw error;
  }
}
