import createClient from "openapi-fetch";
import type { components, paths } from "./schema";
import { setToken, token } from "./session";

export type Schemas = components["schemas"];

/** A request that did not succeed. Status 0 means that no answer came. */
export class Failure extends Error {
  constructor(readonly problem: Schemas["Problem"]) {
    super(problem.detail);
  }

  /** Whether the request may have been carried out all the same. */
  get uncertain() {
    return this.problem.status === 0 || this.problem.status >= 500;
  }
}

export const refusedAs = (error: Error | null, code: string) => error instanceof Failure && error.problem.code === code;

const noAnswer = (status = 0) => new Failure({ status, code: "no_answer", title: "", detail: "" });

export const api = createClient<paths>();

api.use({
  onRequest({ request }) {
    if (token.value && !request.headers.has("Authorization")) request.headers.set("Authorization", `Bearer ${token.value}`);
  },
});

type Answer<T> = { data?: T; error?: Schemas["Problem"]; response: Response };

/** Waits for a request's body, or throws a Failure. */
export async function ask<T>(request: Promise<Answer<T>>): Promise<T> {
  const { data, error, response } = await request.catch(() => Promise.reject(noAnswer()));
  if (response.ok) return data as T;
  // A 401 can also be a mistyped password, so ask whether the session itself has ended.
  if (response.status === 401 && token.value) {
    void api.GET("/v1/sessions/current").then(
      (who) => who.response.status === 401 && setToken(""),
      () => undefined,
    );
  }
  throw error?.code ? new Failure(error) : noAnswer(response.status); // a proxy's own error page has no code
}
