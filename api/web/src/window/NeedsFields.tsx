import type { Schemas } from "../lib/api";
import { t } from "../lib/language";
import { accessName, assistanceName } from "../lib/words";
import { Field } from "../ui/Field";
import type { Fields } from "../ui/Form";
import { Select } from "../ui/Select";

/** What few passengers give: the kind of place and the help that they need, and how to reach them. It stays folded until it is wanted. */
export function NeedsFields({ suffix }: { suffix: string }) {
  const none: [string, string] = ["", t("不需要", "Not needed")];
  return (
    <details class="needs" onInvalidCapture={(event) => (event.currentTarget.open = true)}>
      <summary>{t("无障碍席位、协助和联系方式", "Accessible place, assistance and contact")}</summary>
      <div class="fields">
        <Select label={t("无障碍席位", "Accessible place")} name={`access${suffix}`} options={[none, ...accessName.options()]} />
        <Select label={t("协助", "Assistance")} name={`assistance${suffix}`} options={[none, ...assistanceName.options()]} />
        <Field label={t("电话（选填）", "Phone (optional)")} name={`phone${suffix}`} type="tel" maxLength={26} />
        <Field label={t("邮箱（选填）", "Email (optional)")} name={`email${suffix}`} type="email" />
      </div>
    </details>
  );
}

export const readNeeds = (field: Fields, suffix: string) => ({
  access: (field(`access${suffix}`) || undefined) as Schemas["Wish"]["access"],
  assistance: (field(`assistance${suffix}`) || undefined) as Schemas["TicketRequest"]["assistance"],
  contact: { phone: field(`phone${suffix}`).trim() || undefined, email: field(`email${suffix}`).trim() || undefined },
});
