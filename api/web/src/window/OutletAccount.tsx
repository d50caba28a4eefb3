import { useQuery } from "@tanstack/preact-query";
import { api, ask } from "../lib/api";
import { money } from "../lib/format";
import { t } from "../lib/language";
import { live } from "../lib/queries";
import { Statement } from "../trade/Statement";
import { Facts } from "../ui/Facts";
import { Loaded } from "../ui/Loaded";
import { Title } from "../ui/Title";

const useAgency = () => useQuery({ queryKey: ["own agency"], queryFn: () => ask(api.GET("/v1/agency")), refetchInterval: live });

/** Says how much more an outlet can sell. */
export function Available() {
  const agency = useAgency().data;
  const sum = agency && money(agency.available, agency.currency);
  return sum ? <span class="muted">{t(`可用额度 ${sum}`, `${sum} left to sell on account`)}</span> : null;
}

/** An outlet's balance and statement, which it has in place of a shift. */
export function OutletAccount() {
  return (
    <>
      <Title>{t("账户", "Account")}</Title>
      <Loaded query={useAgency()}>
        {({ available, balance, credit, commission, commission_percent, currency }) => (
          <section class="card">
            <Facts
              tiles
              of={[
                [t("可用额度", "Available"), money(available, currency)],
                [t("余额", "Balance"), money(balance, currency)],
                [t("授信额度", "Credit"), money(credit, currency)],
                [t("未结佣金", "Commission due"), money(commission, currency)],
                [t("佣金比例", "Commission rate"), `${commission_percent}%`],
              ]}
            />
          </section>
        )}
      </Loaded>
      <Statement />
    </>
  );
}
