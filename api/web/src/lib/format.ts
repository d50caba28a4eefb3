import { language, t } from "./language";
import { levelName } from "./words";

// Making a formatter costs far more than using one, and a list of trains has a thousand prices.
const moneyFormats = new Map<string, Intl.NumberFormat>();

function moneyFormat(currency: string) {
  const key = language.value + currency;
  const format =
    moneyFormats.get(key) ??
    new Intl.NumberFormat(language.value, {
      style: "currency",
      currency,
      currencyDisplay: "narrowSymbol",
      trailingZeroDisplay: "stripIfInteger",
    });
  moneyFormats.set(key, format);
  return format;
}

const units = new Map<string, number>();

/** How many minor units make a major one. */
export function minorUnits(currency: string) {
  const n = units.get(currency) ?? 10 ** (moneyFormat(currency).resolvedOptions().maximumFractionDigits ?? 2);
  units.set(currency, n);
  return n;
}

export const money = (amount: number, currency: string) => moneyFormat(currency).format(amount / minorUnits(currency));

// Times are cut from the API's text, so they keep the station's offset whatever the browser's zone.
export const timeOf = (time: string) => time.slice(11, 16);
export const dateOf = (time: string) => time.slice(0, 10);

const dayLength = 86_400_000;

export const addDays = (date: string, days: number) => dateOf(new Date(Date.parse(date) + days * dayLength).toISOString());
export const daysBetween = (from: string, to: string) => (Date.parse(dateOf(to)) - Date.parse(dateOf(from))) / dayLength;

const calendar = (time: string, parts: Intl.DateTimeFormatOptions) =>
  new Date(dateOf(time)).toLocaleDateString(t("zh-CN", "en-GB"), { timeZone: "UTC", ...parts });

export const weekday = (time: string) => calendar(time, { weekday: "short" });
export const monthDay = (time: string) => calendar(time, { month: "short", day: "numeric" });
export const day = (time: string) => t(`${monthDay(time)} ${weekday(time)}`, `${weekday(time)} ${monthDay(time)}`);
export const moment = (time: string) => `${monthDay(time)} ${timeOf(time)}`;

export const minutesBetween = (from: string, to: string) => Math.round((Date.parse(to) - Date.parse(from)) / 60_000);

export function duration(minutes: number) {
  const [h, m] = [Math.floor(minutes / 60), minutes % 60];
  if (h && !m) return t(`${h}小时`, `${h} h`);
  return h ? t(`${h}小时${m}分`, `${h} h ${m} min`) : t(`${m}分`, `${m} min`);
}

/** Spells out a seat ID such as 02-05A. */
export function placeName({ seat, level }: { seat: string; level?: string }) {
  const [car, place] = seat.split("-");
  if (!place) return t("不占座", "No seat");
  if (place.startsWith("S")) return t(`${car}车 无座`, `Car ${car}, standing`);
  if (level)
    return t(`${car}车 ${parseInt(place)}号 ${levelName(level)}`, `Car ${car}, berth ${parseInt(place)} ${levelName(level).toLowerCase()}`);
  return t(`${car}车 ${place}号`, `Car ${car}, seat ${place}`);
}
