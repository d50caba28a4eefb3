import { t } from "../lib/language";
import { railway } from "../lib/railway";
import { go, link, parameter, redirect } from "../lib/route";
import { between } from "../lib/stations";
import { SearchForm } from "../trade/SearchForm";
import { Empty } from "../ui/Empty";
import { Title } from "../ui/Title";
import { DateStrip } from "./DateStrip";
import { Results } from "./Results";
import { Suggestions } from "./Suggestions";

export function SearchScreen() {
  const search = { from: parameter("from"), to: parameter("to"), date: parameter("date") || railway().first_date };
  const asked = search.from && search.to;
  return (
    <>
      <div class={asked ? "unseen" : "hero"}>
        <Title>{asked ? between(search.from, search.to) : t("下一站，去哪里？", "Where to next?")}</Title>
      </div>
      <SearchForm key={link("", search)} initial={search} onSearch={(search) => go(link("", search))} />
      {!railway().dictionary ? (
        <Empty title={t("还没有列车时刻表", "There is no timetable yet")}>{t("请稍后再来。", "Please come back later.")}</Empty>
      ) : asked ? (
        <>
          <DateStrip search={search} onPick={(date) => redirect(link("", { ...search, date }))} />
          <Results key={search.from + search.to} search={search} />
        </>
      ) : (
        <Suggestions />
      )}
    </>
  );
}
