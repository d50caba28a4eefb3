import { useQuery } from "@tanstack/preact-query";
import { api, ask, type Schemas } from "../lib/api";
import { moment, money } from "../lib/format";
import { t } from "../lib/language";
import { once } from "../lib/once";
import { Confirm } from "../ui/Confirm";
import { Facts } from "../ui/Facts";
import { Loaded } from "../ui/Loaded";
import { Title } from "../ui/Title";
import { Shifts } from "./Shifts";

const close = ({ number, cash }: Schemas["Shift"]) =>
  once(`shift.${number}`, (header) => api.POST("/v1/window/shift/close", { params: { header }, body: { expected_cash: cash } }));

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
                {shift.window} #{shift.number}{" "}
                {shift.opened_at && <small>{t(`${moment(shift.opened_at)} 起`, `since ${moment(shift.opened_at)}`)}</small>}
              </h2>
              <Confirm label={t("结束本班", "Close the shift")} onOpen={() => void query.refetch()} act={() => close(shift)}>
                <Facts of={[[t("应有现金", "Cash to hand in"), money(shift.cash, shift.currency)]]} />
                <p>{t("请先清点现金。交班后，下一班从零开始。", "Count the cash first. The next shift starts from zero.")}</p>
              </Confirm>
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
      <Shifts />
    </>
  );
}
