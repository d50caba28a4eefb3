import type { Schemas } from "../lib/api";
import { t } from "../lib/language";

/** The head of the seat chart: how full each leg is, above the stations between which the legs lie. */
export function LegLoads({ legs }: { legs: Schemas["LegLoad"][] }) {
  return (
    <div class="legs">
      <div>{t("区间上座率", "Load of each leg")}</div>
      <ul>
        {legs.map(({ from, to, classes }, i) => {
          const [taken, places] = [classes.reduce((sum, c) => sum + c.taken, 0), classes.reduce((sum, c) => sum + c.places, 0)];
          const share = taken / (places || 1);
          return (
            <li key={i} title={`${from} → ${to}: ${taken} / ${places}`}>
              <div class="column">
                <small>{Math.round(share * 100)}%</small>
                <i style={{ "--share": share }} />
              </div>
              <div class="calls">
                <span>{from}</span>
                {i === legs.length - 1 && <span>{to}</span>}
              </div>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
