import { t } from "../lib/language";
import { OpenShifts } from "../trade/OpenShifts";
import { Shifts } from "../trade/Shifts";
import { Title } from "../ui/Title";

/** Every till's shifts. */
export const Tills = () => (
  <>
    <Title>{t("班次", "Shifts")}</Title>
    <OpenShifts />
    <Shifts />
  </>
);
