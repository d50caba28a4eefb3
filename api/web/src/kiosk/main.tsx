import { t } from "../lib/language";
import { start } from "../lib/start";
import { StaffShell } from "../ui/StaffShell";
import { Kiosk } from "./Kiosk";

start(() => (
  <StaffShell needs={["print"]} unattended name={t("自助取票", "Kiosk")}>
    <Kiosk />
  </StaffShell>
));
