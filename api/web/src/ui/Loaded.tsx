import type { UseQueryResult } from "@tanstack/preact-query";
import type { ComponentChildren } from "preact";
import { t } from "../lib/language";
import { Alert } from "./Alert";

interface Props<T> {
  query: Pick<UseQueryResult<T>, "data" | "error"> & { refetch: () => unknown };
  children: (data: T) => ComponentChildren;
}

/** Shows a query's answer, or that it is loading, or why it failed. A failed refresh leaves the last answer in view. */
export function Loaded<T>({ query, children }: Props<T>) {
  return (
    <>
      <Alert error={query.error} retry={() => void query.refetch()} />
      {query.data !== undefined
        ? children(query.data)
        : !query.error && (
            <div class="skeleton" role="status">
              <span class="unseen">{t("正在加载", "Loading")}</span>
              <i />
              <i />
              <i />
            </div>
          )}
    </>
  );
}
