import { api, ask } from "../lib/api";
import { t } from "../lib/language";
import { readRider, RiderFields } from "../trade/RiderFields";
import { Confirm } from "../ui/Confirm";
import type { Saved } from "./saved";

export function AddPassenger({ onAdded }: { onAdded?: (passenger: Saved) => void }) {
  return (
    <Confirm
      label={t("添加乘车人", "Add a passenger")}
      act={(field) => ask(api.POST("/v1/account/passengers", { body: readRider(field) })).then(onAdded)}
    >
      <RiderFields />
    </Confirm>
  );
}
