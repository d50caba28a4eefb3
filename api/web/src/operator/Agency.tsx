import { money } from "../lib/format";
import { t } from "../lib/language";
import { may } from "../lib/session";
import { Statement } from "../trade/Statement";
import { Empty } from "../ui/Empty";
import { Facts } from "../ui/Facts";
import { Loaded } from "../ui/Loaded";
import { Title } from "../ui/Title";
import { Terms, Transfers, Webhook } from "./AgencyChanges";
import { useAgencies } from "./directory";

/** One agency's funds, terms and statement. */
export function Agency({ id }: { id: string }) {
  return (
    <Loaded query={useAgencies()}>
      {({ agencies }) => {
        const agency = agencies.find((agency) => agency.id === id);
        if (!agency) return <Empty title={t("没有这个代售点", "There is no such agency")} />;
        if (!agency.currency)
          return <Empty title={t("请先导入时刻表，账户使用其币种", "Import a timetable first, as the account is in its currency")} />;
        const sum = (amount: number) => money(amount, agency.currency);
        return (
          <>
            <div class="row">
              <Title>{agency.name}</Title>
              {agency.revoked && <span class="badge delete">{t("密钥已吊销", "Key revoked")}</span>}
            </div>
            <section class="card stack">
              <Facts
                tiles
                of={[
                  [t("余额", "Balance"), sum(agency.balance)],
                  [t("信用额度", "Credit"), sum(agency.credit)],
                  [t("可用金额", "Can spend"), sum(agency.available)],
                  [t("未结佣金", "Commission due"), sum(agency.commission)],
                  [t("佣金比例", "Rate"), `${agency.commission_percent}%`],
                ]}
              />
              {may("keep_books") && (
                <div class="row">
                  <Transfers agency={agency} />
                  <Terms agency={agency} />
                </div>
              )}
            </section>
            <section class="card spread webhook">
              <div>
                <h2>Webhook</h2>
                <p class="muted">
                  {agency.webhook_host
                    ? t(`订单通知发往 ${agency.webhook_host}。`, `Notices of its orders go to ${agency.webhook_host}.`)
                    : t("未设置。", "It has none.")}
                </p>
              </div>
              {may("keep_books") && <Webhook agency={agency} />}
            </section>
            <Statement agency={id} />
          </>
        );
      }}
    </Loaded>
  );
}
