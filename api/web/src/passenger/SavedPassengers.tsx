import { api, ask } from "../lib/api";
import { countryName } from "../lib/countries";
import { t } from "../lib/language";
import { documentName } from "../lib/words";
import { readRider, RiderFields } from "../trade/RiderFields";
import { Confirm } from "../ui/Confirm";
import { Empty } from "../ui/Empty";
import { Loaded } from "../ui/Loaded";
import { AddPassenger } from "./AddPassenger";
import { asRider, useSaved } from "./saved";

export function SavedPassengers() {
  return (
    <section class="stack">
      <div class="spread">
        <h2>{t("常用乘车人", "Saved passengers")}</h2>
        <AddPassenger />
      </div>
      <Loaded query={useSaved()}>
        {(saved) =>
          saved.length ? (
            <ul class="list">
              {saved.map((passenger) => {
                const params = { path: { id: passenger.id } };
                return (
                  <li key={passenger.id} class="spread">
                    <div>
                      <b>{passenger.name}</b>
                      <br />
                      <small>
                        {documentName(passenger.id_type)} {passenger.masked_number}
                        {passenger.country && ` · ${countryName(passenger.country)}`}
                      </small>
                    </div>
                    <div class="row">
                      <Confirm
                        label={t("修改", "Edit")}
                        act={(field) =>
                          ask(api.PUT("/v1/account/passengers/{id}", { params, body: { ...asRider(passenger), ...readRider(field) } }))
                        }
                      >
                        <RiderFields initial={passenger} />
                      </Confirm>
                      <Confirm
                        label={t("删除", "Remove")}
                        kind="danger"
                        act={() => ask(api.DELETE("/v1/account/passengers/{id}", { params }))}
                      >
                        <p>
                          {t(`已为 ${passenger.name} 购买的车票不受影响。`, `Tickets already bought for ${passenger.name} stay valid.`)}
                        </p>
                      </Confirm>
                    </div>
                  </li>
                );
              })}
            </ul>
          ) : (
            <Empty title={t("还没有乘车人", "Nobody saved yet")} />
          )
        }
      </Loaded>
    </section>
  );
}
