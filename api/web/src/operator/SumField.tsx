import type { ComponentProps } from "preact";
import { minorUnits } from "../lib/format";
import { t } from "../lib/language";
import { Field } from "../ui/Field";

/** A sum that is typed in major units. */
export function SumField({ label, currency, ...input }: { currency: string } & ComponentProps<typeof Field>) {
  const least = 1 / minorUnits(currency);
  return (
    <Field label={t(`${label}（${currency}）`, `${label}, in ${currency}`)} type="number" min={least} step={least} required {...input} />
  );
}

export const readSum = (typed: string, currency: string) => Math.round(Number(typed) * minorUnits(currency));
