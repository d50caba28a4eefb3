import { useQuery } from "@tanstack/preact-query";
import { useEffect, useRef } from "preact/hooks";
import { api, ask, type Schemas } from "../lib/api";
import { addDays, daysBetween, money, monthDay, weekday } from "../lib/format";
import { t } from "../lib/language";
import { railway } from "../lib/railway";
import type { Search } from "../trade/SearchForm";

const mostDays = 31;

function summary(day?: Schemas["Day"]) {
  if (!day) return "\u00a0";
  if (day.price !== undefined) return money(day.price, railway().currency ?? "XXX");
  return day.trains ? t("无票", "None left") : "–";
}

/** The dates on sale, each with its lowest fare. */
export function DateStrip({ search: { from, to, date }, onPick }: { search: Search; onPick: (date: string) => void }) {
  const { first_date, last_date } = railway();
  const days = Math.min(mostDays, daysBetween(first_date, last_date) + 1);
  const skipped = Math.min(daysBetween(first_date, date) - (days >> 1), daysBetween(first_date, last_date) + 1 - days);
  const first = addDays(first_date, skipped > 0 ? skipped : 0);
  const query = { from, to, date: first, days, city: true };
  const { data } = useQuery({ queryKey: ["dates", query], queryFn: () => ask(api.GET("/v1/availability/dates", { params: { query } })) });
  const strip = useRef<HTMLDivElement>(null);
  useEffect(() => strip.current?.querySelector("[aria-pressed=true]")?.scrollIntoView({ inline: "center", block: "nearest" }), [date]);
  return (
    <div class="dates" role="group" aria-label={t("乘车日期", "Day of travel")} ref={strip}>
      {Array.from({ length: days }, (_, i) => addDays(first, i)).map((each, i) => (
        <button key={each} type="button" aria-pressed={each === date} onClick={() => onPick(each)}>
          <small>{each === first_date ? t("今天", "Today") : weekday(each)}</small>
          <b>{monthDay(each)}</b>
          <small>{summary(data?.dates[i])}</small>
        </button>
      ))}
    </div>
  );
}
