import { money } from "../lib/format";
import { t } from "../lib/language";
import { link } from "../lib/route";
import { Empty } from "../ui/Empty";
import { Loaded } from "../ui/Loaded";
import { Table } from "../ui/Table";
import { Title } from "../ui/Title";
import { useAgencies } from "./directory";

/** Every agency, with what it has and may spend. */
export function Agencies() {
  const title = t("代售点", "Agencies");
  return (
    <>
      <Title>{title}</Title>
      <Loaded query={useAgencies()}>
        {({ agencies }) =>
          agencies.length ? (
            <Table
              label={title}
              head={[
                t("名称", "Name"),
                t("余额", "Balance"),
                t("信用额度", "Credit"),
                t("可用金额", "Can spend"),
                t("未结佣金", "Commission due"),
                t("佣金比例", "Rate"),
              ]}
              rows={agencies.map((agency) => [
                <span class="row">
                  <a href={link(`agencies/${agency.id}`)}>
                    <b>{agency.name}</b>
                  </a>
                  {agency.revoked && <span class="badge delete">{t("密钥已吊销", "Key revoked")}</span>}
                </span>,
                // An account has no currency until there is a timetable.
                ...[agency.balance, agency.credit, agency.available, agency.commission].map((sum) =>
                  agency.currency ? money(sum, agency.currency) : "–",
                ),
                `${agency.commission_percent}%`,
              ])}
            />
          ) : (
            <Empty title={t("还没有代售点", "There are no agencies yet")}>
              {t("管理员添加代售点密钥后即可开户。", "An administrator opens one by adding a key with the role Agency.")}
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}
