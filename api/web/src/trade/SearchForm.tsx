import { useState } from "preact/hooks";
import { t } from "../lib/language";
import { useAction } from "../lib/queries";
import { railway } from "../lib/railway";
import { Alert } from "../ui/Alert";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { resolveStation, StationField } from "./StationField";

export type Search = { from: string; to: string; date: string };

/** Asks where from, where to and when. */
export function SearchForm({ initial, onSearch }: { initial: Partial<Search>; onSearch: (search: Search) => void }) {
  const [from, setFrom] = useState(initial.from ?? "");
  const [to, setTo] = useState(initial.to ?? "");
  const [chosenDate, setDate] = useState(initial.date);
  const date = chosenDate ?? railway().first_date; // so an untouched date moves on at midnight
  const search = useAction(
    () => Promise.all([resolveStation(from), resolveStation(to)]),
    ([from, to]) => {
      setFrom(from);
      setTo(to);
      onSearch({ from, to, date });
    },
  );
  return (
    <>
      <Form class="search card" onSubmit={() => search.mutate()}>
        <StationField label={t("出发", "From")} value={from} onChange={setFrom} />
        <button
          type="button"
          class="swap"
          aria-label={t("交换出发和到达", "Swap the stations")}
          onClick={() => {
            setFrom(to);
            setTo(from);
          }}
        >
          <svg viewBox="0 0 20 20" aria-hidden="true">
            <path d="M3 7h13l-3-3M17 13H4l3 3" />
          </svg>
        </button>
        <StationField label={t("到达", "To")} value={to} onChange={setTo} />
        <Field
          label={t("日期", "Date")}
          type="date"
          required
          min={railway().first_date}
          value={date}
          onInput={(event) => setDate(event.currentTarget.value)}
        />
        <button class="primary">{t("查询", "Search")}</button>
      </Form>
      <Alert error={search.error} />
    </>
  );
}
