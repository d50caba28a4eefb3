import type { Schemas } from "../lib/api";
import { addDays, daysBetween, money, monthDay } from "../lib/format";
import { t } from "../lib/language";

/** Money received in each hour or day, including those with none. */
export function SalesChart({ sales, currency }: { sales: Schemas["Sales"]; currency: string }) {
  const hourly = sales.by === "hour";
  const periods = Array.from({ length: hourly ? 24 : daysBetween(sales.date, sales.to) + 1 }, (_, i) => {
    const hour = String(i).padStart(2, "0");
    const start = hourly ? `${sales.date}T${hour}` : addDays(sales.date, i);
    const lines = sales.periods.filter((line) => line.currency === currency && line.start?.startsWith(start));
    return { label: hourly ? `${hour}:00` : monthDay(start), received: lines.reduce((sum, line) => sum + line.received, 0) };
  });
  const most = Math.max(1, ...periods.map(({ received }) => received));
  const labelEvery = Math.ceil(periods.length / 4);
  return (
    <figure class="bars">
      <figcaption class="spread">
        <small>{hourly ? t("每小时收款", "Received each hour") : t("每日收款", "Received each day")}</small>
        <small>
          {t("最高", "Peak")} {money(most, currency)}
        </small>
      </figcaption>
      <div>
        {periods.map(({ label, received }, i) => (
          <div key={label} role="img" title={`${label} ${money(received, currency)}`}>
            <div class="column">
              <i style={{ "--share": received / most }} />
            </div>
            {i % labelEvery === 0 && <small>{label}</small>}
          </div>
        ))}
      </div>
    </figure>
  );
}
