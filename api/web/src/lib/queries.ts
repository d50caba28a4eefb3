import { effect } from "@preact/signals";
import { QueryClient, useMutation, type UseMutationResult } from "@tanstack/preact-query";
import { useRef } from "preact/hooks";
import { Failure, mayHaveGone } from "./api";
import { token } from "./session";
import { dismiss, unread } from "./unread";

export const queries = new QueryClient({
  defaultOptions: {
    queries: { networkMode: "always", retry: (tries, error) => tries < 1 && error instanceof Failure && error.passing },
    // What was sent can hold an ID number, so it is not kept once its screen has gone.
    mutations: { networkMode: "always", gcTime: 0 },
  },
});

// Nothing that one caller loaded is shown to the next.
effect(() => {
  void token.value;
  queries.clear();
});

/** How often what others can change is loaded again, in milliseconds. */
export const live = 5000;

/** Runs something that changes the railway. Whether or not it succeeds, everything on screen is then loaded again. */
export function useAction<Input = void, Output = unknown>(act: (input: Input) => Promise<Output>, done?: (output: Output) => void) {
  // The library takes new options only after the next paint, and a clerk can type and press Enter within one frame.
  const latest = useRef({ act, done });
  latest.current = { act, done };
  const retried = useRef(false);
  const action: UseMutationResult<Output, Error, Input> = useMutation({
    onMutate: dismiss,
    onError(error, input) {
      const retry = () => {
        retried.current = true;
        action.mutate(input);
      };
      unread.value = { error, retry: mayHaveGone(error) ? retry : undefined, retried: retried.current };
    },
    mutationFn: (input: Input) => latest.current.act(input),
    onSuccess: (output) => latest.current.done?.(output),
    onSettled: () => void queries.invalidateQueries(),
  });
  return action;
}
