import type { Schemas } from "../lib/api";
import { t } from "../lib/language";
import { Badge } from "../ui/Badge";
import type { RunDetail } from "./detail";

/** A run's state, and how it differs from the newest timetable. */
export function RunBadges({ run: { state, kept, dropped, retimed, replanned, displaced } }: { run: Schemas["RunSummary"] | RunDetail }) {
  return (
    <span class="row">
      <Badge state={state} />
      {kept && <Badge state={dropped ? "dropped" : "kept"} />}
      {retimed && <Badge state="retimed" />}
      {replanned && <Badge state="replanned" />}
      {displaced > 0 && <span class="badge displaced">{t(`${displaced} 人无席位`, `${displaced} displaced`)}</span>}
    </span>
  );
}
