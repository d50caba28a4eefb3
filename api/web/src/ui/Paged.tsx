import { useInfiniteQuery } from "@tanstack/preact-query";
import type { ComponentChildren } from "preact";
import { t } from "../lib/language";
import { live } from "../lib/queries";
import { Button } from "./Button";
import { Loaded } from "./Loaded";

interface Props<T> {
  /** Tells this list from others in the cache. */
  name: unknown[];
  load: (after: string) => Promise<{ items: T[]; next?: string }>;
  /** Whether others change it often enough for it to be loaded again and again. */
  changing?: boolean;
  /** Whether it must not be loaded again merely because its tab has come back into view. */
  still?: boolean;
  empty: ComponentChildren;
  children: (items: T[]) => ComponentChildren;
}

/** A list that the API gives a page at a time. */
export function Paged<T>({ name, load, changing, still, empty, children }: Props<T>) {
  const list = useInfiniteQuery({
    queryKey: name,
    queryFn: ({ pageParam }) => load(pageParam),
    initialPageParam: "",
    getNextPageParam: (page) => page.next,
    refetchInterval: changing && live,
    refetchOnWindowFocus: !still,
    gcTime: 0, // its name can hold an ID number
  });
  return (
    <Loaded query={list}>
      {({ pages }) =>
        list.hasNextPage || pages.some((page) => page.items.length) ? (
          <>
            {children(pages.flatMap((page) => page.items))}
            {list.hasNextPage && (
              <Button busy={list.isFetchingNextPage} onClick={() => void list.fetchNextPage()}>
                {t("显示更多", "Show more")}
              </Button>
            )}
          </>
        ) : (
          empty
        )
      }
    </Loaded>
  );
}
