import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Schemas } from "../lib/api";
import { t } from "../lib/language";
import { railway } from "../lib/railway";
import { caller } from "../lib/session";
import { fareName } from "../lib/words";
import { Field } from "../ui/Field";
import type { Fields } from "../ui/Form";
import { Select } from "../ui/Select";
import { DocumentFields, documentOf } from "./DocumentFields";

export type Rider = Schemas["Rider"];
export type Identity = Schemas["Identity"];

function channel() {
  const role = caller()?.role ?? "passenger";
  return role === "passenger" ? "web" : role === "agency" || role === "phone" ? role : "window";
}

/** The fare types that this page's caller may sell. */
export const faresOnSale = () => railway().fares.filter(({ channels }) => !channels || channels.includes(channel()));

export const dependsOnAge = (fare: Schemas["Fare"]) => !!(fare.from_age || fare.under_age);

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
  const fares = faresOnSale().filter(({ name }) => !withoutLap || name !== "lap");
  const [document, setDocument] = useState(documentOf(initial?.id_type));
  const [asked, setAsked] = useState(initial?.fare);
  const fare = fares.find(({ name }) => name === asked);
  const ageCounts = fare ? dependsOnAge(fare) : fares.some(({ automatic }) => automatic);
  const holdsBirthDate = !document.form;
  return (
    <div class="fields">
      <Field label={t("姓名", "Name")} name={`name${suffix}`} required maxLength={100} defaultValue={initial?.name} />
      <Field label={t("证件号码", "ID number")} name={`id_number${suffix}`} required spellcheck={false} defaultValue={initial?.id_number} />
      <DocumentFields initial={initial} suffix={suffix} onChange={setDocument} />
      <Select
        label={t("票种", "Fare")}
        name={`fare${suffix}`}
        options={[["", t("按年龄", "By age")], ...fares.map(({ name }): [string, string] => [name, fareName(name)])]}
        initial={fare?.name}
        onChange={setAsked}
      />
      {!holdsBirthDate && (ageCounts || initial?.birth_date) && (
        <Field
          label={fare && ageCounts ? t("出生日期", "Date of birth") : t("出生日期（选填）", "Date of birth (optional)")}
          name={`birth_date${suffix}`}
          type="date"
          min="1900-01-01"
          max={railway().first_date}
          required={!!fare && ageCounts}
          defaultValue={initial?.birth_date}
        />
      )}
      {children}
    </div>
  );
}

export const readIdentity = (field: Fields, suffix = ""): Identity => ({
  id_type: field(`id_type${suffix}`),
  id_number: field(`id_number${suffix}`),
  country: field(`country${suffix}`) || undefined,
});

export const readRider = (field: Fields, suffix = ""): Rider => ({
  ...readIdentity(field, suffix),
  name: field(`name${suffix}`),
  birth_date: field(`birth_date${suffix}`) || undefined,
  fare: field(`fare${suffix}`) || undefined,
});
