import { useState } from "preact/hooks";
import { addDays } from "../lib/format";
import { t } from "../lib/language";
import { railway } from "../lib/railway";
import { Button } from "./Button";
import { Field } from "./Field";

/** The first and last day of a report. */
export interface Days {
  date: string;
  to: string;
}

/** Some days that end today. */
const lastDays = (n: number): Days => ({ date: addDays(railway().first_date, 1 - n), to: railway().first_date });

/** A report's days, which follow today until some are chosen. */
export function useDays() {
  const [chosen, setChosen] = useState<Days>();
  return [chosen ?? lastDays(1), setChosen] as const;
}

/** Chooses a report's days. Moving one end past the other takes that along. */
export function DayRange({ days: { date, to }, onChange }: { days: Days; onChange: (days: Days) => void }) {
  return (
    <>
      <span class="row day-range">
        <Field
          label={t("开始日期", "First day")}
          type="date"
          value={date}
          onChange={({ currentTarget: { value } }) => value && onChange({ date: value, to: value > to ? value : to })}
        />
        <Field
          label={t("结束日期", "Last day")}
          type="date"
          value={to}
          onChange={({ currentTarget: { value } }) => value && onChange({ date: value < date ? value : date, to: value })}
        />
      </span>
      <span class="row">
        {[1, 7, 30].map((n) => (
          <Button key={n} kind="quiet" onClick={() => onChange(lastDays(n))}>
            {n === 1 ? t("今天", "Today") : t(`近 ${n} 天`, `Last ${n} days`)}
          </Button>
        ))}
      </span>
    </>
  );
}
