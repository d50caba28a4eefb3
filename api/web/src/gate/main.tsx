import { Conductor, conductorTabs } from "../conductor/Conductor";
import { Unsent } from "../conductor/Connection";
import { t } from "../lib/language";
import { may } from "../lib/session";
import { start } from "../lib/start";
import { StaffShell } from "../ui/StaffShell";
import { Gate } from "./Gate";

start(() => (
  <StaffShell
    needs={["check", "conduct"]}
    post={t("列车终端（选填）", "Conductor’s device (optional)")}
    name={may("conduct") ? t("列车", "On board") : t("检票", "Gate")}
    tabs={may("conduct") ? conductorTabs() : []}
    notice={<Unsent />}
  >
    {may("conduct") ? <Conductor /> : <Gate />}
  </StaffShell>
));
