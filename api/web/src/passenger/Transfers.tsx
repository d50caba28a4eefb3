import { useQuery } from "@tanstack/preact-query";
import { api, ask } from "../lib/api";
import { t } from "../lib/language";
import type { Search } from "../trade/SearchForm";
import { Empty } from "../ui/Empty";
import { Loaded } from "../ui/Loaded";
import { JourneyCard } from "./JourneyCard";

/** Journeys with one change of train that can be bought now. */
export function Transfers({ search }: { search: Search }) {
  const query = { ...search, city: true, available: true, limit: 10 };
  const transfers = useQuery({ queryKey: ["transfers", query], queryFn: () => ask(api.GET("/v1/transfers", { params: { query } })) });
  return (
    <section class="stack">
      <h2>{t("中转方案", "Journeys with a change")}</h2>
      <Loaded query={transfers}>
        {({ journeys, currency }) =>
          journeys.length ? (
            journeys.map((journey) => (
              <JourneyCard
                key={journey.rides.map((ride) => ride.train + ride.departs + ride.to).join()}
                journey={journey}
                currency={currency}
              />
            ))
          ) : (
            <Empty title={t("没有可购买的中转方案", "No journey with a change can be bought")} />
          )
        }
      </Loaded>
    </section>
  );
}
