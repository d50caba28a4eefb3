import { useState } from "preact/hooks";
import { api, ask } from "../lib/api";
import { t } from "../lib/language";
import { queries } from "../lib/queries";
import { parameter } from "../lib/route";
import { actionOptions, Deeds } from "../trade/Deeds";
import { Button } from "../ui/Button";
import { DownloadButton } from "../ui/DownloadButton";
import { Empty } from "../ui/Empty";
import { Field } from "../ui/Field";
import { Form, type Fields } from "../ui/Form";
import { Paged } from "../ui/Paged";
import { Select } from "../ui/Select";
import { Title } from "../ui/Title";
import { useNames } from "./directory";

const parts = ["date", "to", "order", "by", "action"];

const longAgo = "2000-01-01";

/** The parts of a search that are given. */
const given = (read: Fields) => Object.fromEntries(parts.map((part) => [part, read(part).trim()] as const).filter(([, value]) => value));

/** Who did what. A link can give the search to start with; what is typed stays out of the address, in case it is an ID number. */
export function Journal() {
  const [query, setQuery] = useState(() => given(parameter));
  const names = useNames();
  const load = (after: string) =>
    ask(api.GET("/v1/journal", { params: { query: { ...query, after, limit: 50 } } })).then(({ entries, next }) => ({
      items: entries,
      next,
    }));
  function search(field: Fields) {
    // The server takes a last day alone to start from today.
    setQuery({ ...(field("to") && { date: longAgo }), ...given(field) });
    void queries.invalidateQueries({ queryKey: ["journal"] });
  }
  return (
    <>
      <div class="spread">
        <Title>{t("操作日志", "Journal")}</Title>
        <DownloadButton
          label="CSV"
          name="journal.csv"
          load={() => ask(api.GET("/v1/journal.csv", { params: { query }, parseAs: "blob" }))}
        />
      </div>
      <Form class="card lookup" onSubmit={search}>
        <Field label={t("开始日期", "First day")} name="date" type="date" defaultValue={parameter("date")} />
        <Field label={t("结束日期", "Last day")} name="to" type="date" defaultValue={parameter("to")} />
        <Field label={t("订单号或票号", "Order or ticket")} name="order" defaultValue={parameter("order")} />
        <Field label={t("员工或密钥名称", "Staff or key")} name="by" defaultValue={parameter("by")} />
        <Select
          label={t("操作", "What")}
          name="action"
          initial={parameter("action")}
          options={[["", t("全部", "Anything")], ...actionOptions()]}
        />
        <Button kind="primary">{t("查询", "Search")}</Button>
      </Form>
      <Paged name={["journal", query]} load={load} empty={<Empty title={t("没有符合条件的记录", "No entry matches")} />}>
        {(entries) => <Deeds entries={entries} names={names} />}
      </Paged>
    </>
  );
}
