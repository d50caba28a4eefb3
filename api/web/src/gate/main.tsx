import { useQuery } from "@tanstack/preact-query";
import { Conductor, conductorTabs } from "../conductor/Conductor";
import { Unsent } from "../conductor/Connection";
import { t } from "../lib/language";
import { start } from "../lib/start";
import { Loaded } from "../ui/Loaded";
import { StaffShell } from "../ui/StaffShell";
import { caller, loadCaller } from "./caller";
import { Gate } from "./Gate";

start(() => (
  <StaffShell
    roles={["gate", "conductor"]}
    name={caller.value?.role === "conductor" ? t("列车", "On board") : t("检票", "Gate")}
    tabs={caller.value?.role === "conductor" ? conductorTabs() : []}
    notice={<Unsent />}
  >
    <Screen />
  </StaffShell>
));

function Screen() {
  const query = useQuery({ queryKey: ["caller"], queryFn: loadCaller, enabled: !caller.value, gcTime: 0 });
  if (!caller.value) return <Loaded query={query}>{() => null}</Loaded>;
  return caller.value.role === "conductor" ? <Conductor /> : <Gate />;
}
