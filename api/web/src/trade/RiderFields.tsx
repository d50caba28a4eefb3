import type { ComponentChildren } from "preact";
import type { Schemas } from "../lib/api";
import { t } from "../lib/language";
import { documentName, fareName } from "../lib/words";
import { Field } from "../ui/Field";
import type { Fields } from "../ui/Form";
import { Select } from "../ui/Select";

export type Rider = Schemas["Rider"];
export type Identity = Schemas["Identity"];

/** The fields that name a passenger. A suffix tells several sets in one form apart. */
export function RiderFields({
  initial,
  suffix = "",
  withoutLap,
  children,
}: {
  initial?: Schemas["SavedPassenger"];
  suffix?: string;
  /** Whether the passenger buys alone, and so has no lap to sit on. */
  withoutLap?: boolean;
  children?: ComponentChildren;
}) {
  return (
    <div class="fields">
      <Field label={t("姓名", "Name")} name={`name${suffix}`} required maxLength={100} defaultValue={initial?.name} />
      <Field label={t("证件号码", "ID number")} name={`id_number${suffix}`} required spellcheck={false} defaultValue={initial?.id_number} />
      <Select label={t("证件类型", "Document")} name={`id_type${suffix}`} options={documentName.options()} initial={initial?.id_type} />
      <Select
        label={t("票种", "Fare")}
        name={`fare${suffix}`}
        options={[["", t("按年龄", "By age")], ...fareName.options().filter(([fare]) => !withoutLap || fare !== "lap")]}
        initial={initial?.fare}
      />
      {children}
    </div>
  );
}

export const readIdentity = (field: Fields, suffix = "") =>
  ({ id_type: field(`id_type${suffix}`), id_number: field(`id_number${suffix}`) }) as Identity;

export const readRider = (field: Fields, suffix = ""): Rider => ({
  ...readIdentity(field, suffix),
  name: field(`name${suffix}`),
  fare: (field(`fare${suffix}`) || undefined) as Rider["fare"],
});
