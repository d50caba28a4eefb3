import { daysBetween, timeOf } from "../lib/format";
import { t } from "../lib/language";

/** A time of day, and how many days after or before some date it falls. */
export function TimeFrom({ date, time }: { date: string; time: string }) {
  const days = daysBetween(date, time);
  const signed = days > 0 ? `+${days}` : `−${-days}`;
  return (
    <time>
      {timeOf(time)}
      {days !== 0 && <sup>{t(`${signed}天`, `${signed}d`)}</sup>}
    </time>
  );
}
