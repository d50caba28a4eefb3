import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Schemas } from "../lib/api";
import { t } from "../lib/language";
import { railway } from "../lib/railway";
import { DocumentFields } from "../trade/DocumentFields";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { Select } from "../ui/Select";

type Query = Schemas["DeskQuery"];

const ways = () => ({
  id_number: t("证件号码", "ID number"),
  number: t("订单号或票号", "Order or ticket number"),
  phone: t("手机号码", "Phone"),
  email: t("电子邮箱", "Email"),
  username: t("用户名", "Username"),
  group: t("团体名称", "Group’s name"),
  name: t("姓名", "Name"),
});

type Way = keyof ReturnType<typeof ways>;

/** Takes one thing to search by. */
export function DeskForm({ initial = {}, onSearch }: { initial?: Query; onSearch: (query: Query) => void }) {
  const [way, setWay] = useState((Object.keys(ways()) as Way[]).find((way) => initial[way]) ?? "id_number");
  const card = useRef<HTMLDivElement>(null);
  const selectText = () => card.current?.querySelector("input")?.select(); // whatever is typed or scanned next replaces it
  useLayoutEffect(() => {
    card.current?.querySelector("input")?.focus();
    selectText();
  }, []);
  return (
    <div class="card" ref={card}>
      <Form
        class="lookup"
        onSubmit={(field) => {
          selectText();
          onSearch({
            [way]: field(way).trim(),
            id_type: field("id_type") || undefined,
            country: field("country") || undefined,
            date: field("date"),
          });
        }}
      >
        <Select
          label={t("查询方式", "Search by")}
          options={Object.entries({ ...ways(), name: t("姓名和日期", "Name and date") })}
          initial={way}
          onChange={(chosen) => setWay(chosen as Way)}
        />
        <Field
          key={way}
          label={ways()[way]}
          name={way}
          required
          pattern=".*\S.*"
          maxLength={100}
          spellcheck={false}
          defaultValue={initial[way]}
        />
        {way === "id_number" && <DocumentFields initial={initial} />}
        {way === "name" && (
          <Field
            label={t("乘车日期", "Day of travel")}
            name="date"
            type="date"
            required
            defaultValue={initial.date || railway().first_date}
          />
        )}
        <Button kind="primary">{t("查询", "Search")}</Button>
      </Form>
    </div>
  );
}
