import type { Schemas } from "../lib/api";
import { weekday } from "../lib/format";
import { t } from "../lib/language";
import { className } from "../lib/words";
import { Field } from "../ui/Field";
import type { Fields } from "../ui/Form";

/** The rides to which a price rule or a promotion applies. Whatever is left out sets no limit. */
export type Scope = Omit<Schemas["PriceRule"], "name" | "percent" | "min_load">;

const weekdays = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"] as const;

// The first day of 2024 was a Monday.
const weekdayName = (day: (typeof weekdays)[number]) => weekday(`2024-01-0${weekdays.indexOf(day) + 1}`);

const listed = (names: string[]) => names.join(t("、", ", "));

const split = (typed: string) =>
  typed
    .split(/[,，、;]/)
    .map((name) => name.trim())
    .filter(Boolean);

/** Reads a class by its name on screen. A railway's own classes are typed as its timetable has them. */
const classCode = (typed: string) => className.options().find(([, name]) => name.toLowerCase() === typed.toLowerCase())?.[0] ?? typed;

/** Reads a number that may be left out, which is not the same as zero. */
export const readNumber = (typed: string) => (typed === "" ? undefined : Number(typed));

export const readScope = (field: Fields): Scope => ({
  trains: split(field("trains").replace(/\s+/g, ",").toUpperCase()),
  classes: split(field("classes")).map(classCode),
  first_date: field("first_date") || undefined,
  last_date: field("last_date") || undefined,
  weekdays: weekdays.filter((day) => field(day)),
  min_days: readNumber(field("min_days")),
  max_days: readNumber(field("max_days")),
});

/** Says which days lie between two, of which either can be missing. It is "" if both are. */
export function datesInWords(first?: string, last?: string) {
  if (first && last) return first === last ? first : `${first} – ${last}`;
  if (first) return t(`${first} 起`, `From ${first}`);
  return last ? t(`至 ${last}`, `Until ${last}`) : "";
}

function aheadInWords({ min_days: least, max_days: most }: Scope) {
  if (most === 0) return t("当天购票", "Bought on the day");
  if (most) return t(`提前 ${least ?? 0}–${most} 天购票`, `Bought ${least ?? 0}–${most} days ahead`);
  return least ? t(`提前 ${least} 天及以上购票`, `Bought ${least} or more days ahead`) : "";
}

/** Says a scope in one line, with any further condition. */
export function scopeInWords(scope: Scope, further = "") {
  const limits = [
    listed(scope.trains ?? []),
    listed(scope.classes?.map(className) ?? []),
    datesInWords(scope.first_date, scope.last_date),
    listed(scope.weekdays?.map(weekdayName) ?? []),
    aheadInWords(scope),
    further,
  ];
  return limits.filter(Boolean).join(" · ") || t("所有车票", "Every ride");
}

export function ScopeFields({ initial = {} }: { initial?: Scope }) {
  const days = { type: "number", min: 0, max: 366 } as const;
  return (
    <>
      <h3>{t("适用范围（不填则不限）", "Applies to (an empty field sets no limit)")}</h3>
      <div class="pairs">
        <Field label={t("车次", "Trains")} name="trains" placeholder="G*, D351" defaultValue={initial.trains?.join(", ")} />
        <Field
          label={t("席别", "Classes")}
          name="classes"
          placeholder={listed(["first", "second"].map(className))}
          defaultValue={listed(initial.classes?.map(className) ?? [])}
        />
        <Field label={t("首个乘车日", "First day of travel")} name="first_date" type="date" defaultValue={initial.first_date} />
        <Field label={t("最后乘车日", "Last day of travel")} name="last_date" type="date" defaultValue={initial.last_date} />
        <Field label={t("至少提前天数", "Days ahead, at least")} name="min_days" {...days} defaultValue={initial.min_days?.toString()} />
        <Field label={t("至多提前天数", "Days ahead, at most")} name="max_days" {...days} defaultValue={initial.max_days?.toString()} />
      </div>
      <div class="row weekdays" role="group" aria-label={t("星期", "Days of the week")}>
        {weekdays.map((day) => (
          <label key={day} class="check">
            <input type="checkbox" name={day} defaultChecked={initial.weekdays?.includes(day)} />
            {weekdayName(day)}
          </label>
        ))}
      </div>
    </>
  );
}
