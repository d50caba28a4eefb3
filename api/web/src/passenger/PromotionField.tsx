import { t } from "../lib/language";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";

/** Takes a promotion code. Leaving the field applies it too, so that nobody orders at the full price with a code typed. */
export function PromotionField({ onApply }: { onApply: (code: string | undefined) => void }) {
  const apply = (typed: string) => onApply(typed.trim() || undefined);
  return (
    <Form class="promotion" onSubmit={(field) => apply(field("promotion"))}>
      <Field
        label={t("优惠码", "Promotion code")}
        name="promotion"
        maxLength={32}
        spellcheck={false}
        autocapitalize="characters"
        onChange={({ currentTarget }) => apply(currentTarget.value)}
      />
      <button>{t("使用", "Apply")}</button>
    </Form>
  );
}
