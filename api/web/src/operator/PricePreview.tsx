import { keepPreviousData, useQuery } from "@tanstack/preact-query";
import { useState } from "preact/hooks";
import { api, ask, type Schemas } from "../lib/api";
import { money, timeOf } from "../lib/format";
import { t } from "../lib/language";
import { className } from "../lib/words";
import { SearchForm, type Search } from "../trade/SearchForm";
import { Empty } from "../ui/Empty";
import { Field } from "../ui/Field";
import { Loaded } from "../ui/Loaded";
import { Table } from "../ui/Table";
import { readNumber } from "./Scope";

function Lines({ body }: { body: Schemas["PreviewQuery"] }) {
  const query = useQuery({
    queryKey: ["price preview", body],
    queryFn: () => ask(api.POST("/v1/prices/preview", { body })),
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded query={query}>
      {({ lines, currency }) =>
        lines.length ? (
          <Table
            label={t("试算", "Preview")}
            head={[t("车次", "Train"), t("席别", "Class"), t("试算价", "Would be"), t("现价", "Now"), t("时刻表票价", "Timetable’s fare")]}
            rows={lines.map(({ train, departs, class: name, fare, now, price }) => [
              <>
                {train} <small>{timeOf(departs)}</small>
              </>,
              className(name),
              price === now ? money(price, currency) : <mark>{money(price, currency)}</mark>,
              money(now, currency),
              money(fare, currency),
            ])}
          />
        ) : (
          <Empty title={t("这一天没有直达列车", "No direct trains on this day")} />
        )
      }
    </Loaded>
  );
}

/** What an adult would pay for a ride under an unsaved edit, or else under the saved rules. It follows each change of the edit. */
export function PricePreview({ draft }: { draft?: Schemas["Prices"] }) {
  const [search, setSearch] = useState<Search>();
  const [asIf, setAsIf] = useState<{ days_ahead?: number; load?: number }>({});
  const suppose = (name: keyof typeof asIf) => ({
    type: "number" as const,
    min: 0,
    placeholder: t("按实际", "As it is"),
    onInput: ({ currentTarget: input }: { currentTarget: HTMLInputElement }) =>
      input.reportValidity() && setAsIf({ ...asIf, [name]: readNumber(input.value) }),
  });
  return (
    <section class="stack">
      <h2>{draft ? t("试算未保存的修改", "Preview of your edit") : t("试算", "Preview")}</h2>
      <SearchForm initial={{}} onSearch={setSearch} />
      {search && (
        <>
          <div class="pairs as-if">
            <Field label={t("假设提前天数", "As if bought days ahead")} max={366} {...suppose("days_ahead")} />
            <Field label={t("假设上座率（%）", "As if the load were (%)")} max={100} {...suppose("load")} />
          </div>
          <Lines body={{ ...search, ...asIf, prices: draft }} />
        </>
      )}
    </section>
  );
}
