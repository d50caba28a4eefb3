import type { ComponentChildren } from "preact";
import { t } from "../lib/language";
import { Field } from "../ui/Field";
import type { Fields } from "../ui/Form";
import { atOutlet } from "./seller";

/** What a sale can say of its order as a whole. */
export function OrderFields({ children }: { children?: ComponentChildren }) {
  return (
    <div class="fields">
      {children}
      <Field label={t("优惠码（选填）", "Promotion code (optional)")} name="promotion" maxLength={32} spellcheck={false} />
      {atOutlet() && <Field label={t("自有单号（选填）", "Your reference (optional)")} name="reference" maxLength={64} />}
    </div>
  );
}

export const readOrderFields = (field: Fields) => ({
  promotion: field("promotion").trim() || undefined,
  reference: field("reference").trim() || undefined,
});
