import { useQuery } from "@tanstack/preact-query";
import { api, ask } from "../lib/api";
import { addDays, day } from "../lib/format";
import { t } from "../lib/language";
import { railway } from "../lib/railway";
import { link } from "../lib/route";
import { between } from "../lib/stations";

/** Offers a start: journeys from the busiest station to the next busiest in other cities. */
export function Suggestions() {
  const { data } = useQuery({ queryKey: ["busiest"], queryFn: () => ask(api.GET("/v1/stations", { params: { query: { limit: 12 } } })) });
  const [from, ...others] = data?.stations ?? [];
  const { first_date, last_date } = railway();
  const date = first_date < last_date ? addDays(first_date, 1) : first_date;
  if (!from) return null;
  return (
    <section class="stack">
      <h2>{t("从大站出发", "Between the main stations")}</h2>
      <ul class="suggestions">
        {others
          .filter((to) => !to.city || to.city !== from.city)
          .slice(0, 6)
          .map((to) => (
            <li key={to.name}>
              <a href={link("", { from: from.name, to: to.name, date })}>
                <b>{between(from.name, to.name)}</b>
                <small>{day(date)}</small>
              </a>
            </li>
          ))}
      </ul>
      <small>{t(`现售至 ${day(last_date)} 的车票。`, `Tickets are on sale up to ${day(last_date)}.`)}</small>
    </section>
  );
}
