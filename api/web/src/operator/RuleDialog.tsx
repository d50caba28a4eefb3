import type { Schemas } from "../lib/api";
import { t } from "../lib/language";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { Form, type Fields } from "../ui/Form";
import { readNumber, readScope, ScopeFields } from "./Scope";

export type Rule = Schemas["PriceRule"];

const readRule = (field: Fields): Rule => ({
  name: field("name").trim(),
  percent: Number(field("percent")),
  min_load: readNumber(field("min_load")),
  ...readScope(field),
});

/** Takes a new or changed price rule. It sends nothing: the list is saved as a whole. */
export function RuleDialog({ rule, onDone, onClose }: { rule?: Rule; onDone: (rule: Rule) => void; onClose: () => void }) {
  return (
    <Dialog title={rule ? t("修改规则", "Change the rule") : t("添加规则", "Add a rule")} onClose={onClose}>
      <Form onSubmit={(field) => onDone(readRule(field))}>
        <Field
          label={t("名称", "Name")}
          hint={t("旅客可见。同名规则互为档位，只适用一档。", "Passengers see it. Rules of one name are steps, of which one applies.")}
          name="name"
          required
          pattern=".*\S.*"
          maxLength={64}
          defaultValue={rule?.name}
        />
        <div class="pairs">
          <Field
            label={t("票价百分比", "Percent of the price")}
            hint={t("80 为八折，120 为上浮两成。", "80 takes a fifth off.")}
            name="percent"
            type="number"
            min={1}
            max={1000}
            required
            defaultValue={rule?.percent.toString()}
          />
          <Field
            label={t("起始上座率（%）", "From a load of (%)")}
            hint={t("按行程中最满的区间。", "On the ride’s fullest leg.")}
            name="min_load"
            type="number"
            min={0}
            max={100}
            defaultValue={rule?.min_load?.toString()}
          />
        </div>
        <ScopeFields initial={rule} />
        <div class="actions">
          <Button onClick={onClose}>{t("返回", "Go back")}</Button>
          <Button kind="primary">{t("确定", "Done")}</Button>
        </div>
      </Form>
    </Dialog>
  );
}
