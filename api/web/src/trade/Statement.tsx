import { useInfiniteQuery } from "@tanstack/preact-query";
import { api, ask, type Schemas } from "../lib/api";
import { moment, money } from "../lib/format";
import { t } from "../lib/language";
import { live } from "../lib/queries";
import { Button } from "../ui/Button";
import { DayRange, useDays, type Days } from "../ui/DayRange";
import { DownloadButton } from "../ui/DownloadButton";
import { Empty } from "../ui/Empty";
import { Facts } from "../ui/Facts";
import { Loaded } from "../ui/Loaded";
import { Table } from "../ui/Table";

const load = (id: string | undefined, query: Days & { after: string }) =>
  ask(
    id
      ? api.GET("/v1/agencies/{id}/statement", { params: { path: { id }, query } })
      : api.GET("/v1/agency/statement", { params: { query } }),
  );

const loadCSV = (id: string | undefined, query: Days) =>
  ask(
    id
      ? api.GET("/v1/agencies/{id}/statement.csv", { params: { path: { id }, query }, parseAs: "blob" })
      : api.GET("/v1/agency/statement.csv", { params: { query }, parseAs: "blob" }),
  );

const kinds: Record<Schemas["Movement"]["kind"], [zh: string, en: string]> = {
  payment: ["票款", "Payment"],
  refund: ["退款", "Refund"],
  deposit: ["存入", "Deposit"],
  withdrawal: ["提取", "Withdrawal"],
  commission: ["佣金", "Commission"],
  commission_back: ["退票扣回佣金", "Commission taken back"],
  commission_paid: ["结算佣金", "Commission paid"],
};

const signed = (amount: number, currency: string) => (amount > 0 ? "+" : "") + money(amount || 0, currency);

/** How the balance and the commission went from their opening sums to their closing ones. */
function Sums({ of: s }: { of: Schemas["Statement"] }) {
  const change = (amount: number) => signed(amount, s.currency);
  return (
    <div class="sums">
      <div class="card">
        <Facts
          of={[
            [t("期初余额", "Opening balance"), money(s.opening.balance, s.currency)],
            [t("存入", "Deposits"), change(s.deposits)],
            [t("提取", "Withdrawals"), change(-s.withdrawals)],
            [t("票款", "Payments"), change(-s.payments)],
            [t("退款", "Refunds"), change(s.refunds)],
            [t("佣金转入", "Commission paid in"), change(s.commission_paid)],
            [t("期末余额", "Closing balance"), money(s.closing.balance, s.currency)],
          ]}
        />
      </div>
      <div class="card">
        <Facts
          of={[
            [t("期初未结佣金", "Opening commission"), money(s.opening.commission, s.currency)],
            [t("本期佣金", "Earned"), change(s.commission_earned)],
            [t("已转入余额", "Paid into the balance"), change(-s.commission_paid)],
            [t("期末未结佣金", "Closing commission"), money(s.closing.commission, s.currency)],
          ]}
        />
      </div>
    </div>
  );
}

/** An agency's account over some days. Without an agency's ID, it is the caller's own. */
export function Statement({ agency }: { agency?: string }) {
  const [days, setDays] = useDays();
  const statement = useInfiniteQuery({
    queryKey: ["statement", agency, days],
    queryFn: ({ pageParam }) => load(agency, { ...days, after: pageParam }),
    initialPageParam: "",
    getNextPageParam: (page) => page.next,
    refetchInterval: 6 * live,
  });
  const title = t("对账单", "Statement");
  return (
    <section class="stack">
      <div class="spread filters">
        <h2>{title}</h2>
        <DayRange days={days} onChange={setDays} />
        <DownloadButton label="CSV" name={`statement-${days.date}-${days.to}.csv`} load={() => loadCSV(agency, days)} />
      </div>
      <Loaded query={statement}>
        {({ pages }) => {
          const [sums, lines] = [pages.at(-1)!, pages.flatMap((page) => page.lines)];
          return (
            <>
              <Sums of={sums} />
              {lines.length ? (
                <Table
                  label={title}
                  head={[
                    t("时间", "When"),
                    t("项目", "What"),
                    t("余额变动", "Balance"),
                    t("佣金变动", "Commission"),
                    t("订单", "Order"),
                    t("参考号", "Reference"),
                  ]}
                  rows={lines.map((line) => [
                    moment(line.at),
                    t(...kinds[line.kind]),
                    ...[line.balance, line.commission].map((amount) => (amount ? signed(amount, sums.currency) : "")),
                    <code>{line.order}</code>,
                    line.reference,
                  ])}
                />
              ) : (
                <Empty title={t("这段时间没有往来", "No money moved in this period")} />
              )}
              {statement.hasNextPage && (
                <Button busy={statement.isFetchingNextPage} onClick={() => void statement.fetchNextPage()}>
                  {t("显示更多", "Show more")}
                </Button>
              )}
            </>
          );
        }}
      </Loaded>
    </section>
  );
}
