import type { Schemas } from "../lib/api";
import { count, t } from "../lib/language";
import { link } from "../lib/route";
import { Facts } from "../ui/Facts";

/** What a rollover or an import does to the open runs. */
export function RunChanges({ runs }: { runs: Schemas["Changes"] }) {
  return (
    <>
      <Facts
        tiles
        of={[
          [t("新开车次", "Runs opened"), runs.opened],
          [t("更新", "Updated"), runs.updated],
          [t("撤销", "Withdrawn"), runs.withdrawn],
        ]}
      />
      {runs.kept > 0 && (
        <details>
          <summary>
            {t(
              `${runs.kept} 趟已售票、有候补或被调整过的车次沿用旧时刻表`,
              `${count(runs.kept, "", "run")} with tickets, a waitlist or your changes: kept on the old timetable`,
            )}
          </summary>
          <p class="row">
            {runs.kept_runs.map((run) => (
              <a key={run} href={link("runs", { date: run.replace(/^(\d{4})(\d\d)(\d\d).*/, "$1-$2-$3"), train: run.slice(9) })}>
                {run}
              </a>
            ))}
          </p>
        </details>
      )}
    </>
  );
}
