import type { Schemas } from "../lib/api";
import { Badge } from "../ui/Badge";
import type { RunDetail } from "./detail";

/** A run's state, and how it differs from the newest timetable. */
export function RunBadges({ run: { state, kept, dropped, retimed } }: { run: Schemas["RunSummary"] | RunDetail }) {
  return (
    <span class="row">
      <Badge state={state} />
      {kept && <Badge state={dropped ? "dropped" : "kept"} />}
      {retimed && <Badge state="retimed" />}
    </span>
  );
}
