import { useQuery } from "@tanstack/preact-query";
import { api, ask } from "../lib/api";
import { moment, money } from "../lib/format";
import { t } from "../lib/language";
import { may } from "../lib/session";
import { Facts } from "../ui/Facts";
import { Loaded } from "../ui/Loaded";
import { Title } from "../ui/Title";
import { CloseShift, shiftName } from "./CloseShift";
import { OpenShifts } from "./OpenShifts";
import { Shifts } from "./Shifts";

export function Shift() {
  // It is not loaded again while the clerk counts: if the cash changes meanwhile, closing is refused, and says so.
  const query = useQuery({ queryKey: ["shift"], queryFn: () => ask(api.GET("/v1/window/shift")), gcTime: 0, refetchOnWindowFocus: false });
  return (
    <>
      <Title>{t("交班", "Shift")}</Title>
      <Loaded query={query}>
        {(shift) => (
          <section class="card stack">
            <div class="spread">
              <h2>
                {shiftName(shift)}{" "}
                {shift.opened_at && <small>{t(`${moment(shift.opened_at)} 起`, `since ${moment(shift.opened_at)}`)}</small>}
              </h2>
              <CloseShift shift={shift} send={(header, body) => api.POST("/v1/window/shift/close", { params: { header }, body })} />
            </div>
            {[shift, ...(shift.other_currencies ?? [])].map(({ currency, cash, card, sales, refunds, voids, fees }) => (
              <Facts
                key={currency}
                tiles
                of={[
                  [t("现金", "Cash"), money(cash, currency)],
                  [t("银行卡", "Card"), money(card, currency)],
                  [t("售票", "Sales"), money(sales, currency)],
                  [t("退款", "Refunds"), money(refunds, currency)],
                  [t("作废", "Voids"), money(voids, currency)],
                  [t("手续费", "Fees"), money(fees, currency)],
                ]}
              />
            ))}
          </section>
        )}
      </Loaded>
      {may("read_books") && <OpenShifts />}
      <Shifts />
    </>
  );
}
