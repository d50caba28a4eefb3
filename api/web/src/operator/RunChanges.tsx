import type { Schemas } from "../lib/api";
import { t } from "../lib/language";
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
          [t("保持不变", "Kept as they were"), runs.kept],
        ]}
      />
      {runs.kept > 0 && (
        <details>
          <summary>
            {t("已售票、有候补或被调整过的车次保持原样", "Runs with tickets, a waitlist or your changes keep their timetable")}
          </summary>
          <small>{runs.kept_runs.join(", ")}</small>
        </details>
      )}
    </>
  );
}
