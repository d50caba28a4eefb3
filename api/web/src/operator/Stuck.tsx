import { api, ask, type Schemas } from "../lib/api";
import { moment, money } from "../lib/format";
import { t } from "../lib/language";
import { useAction } from "../lib/queries";
import { may } from "../lib/session";
import { methodName } from "../lib/words";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Confirm";
import { Empty } from "../ui/Empty";
import { Paged } from "../ui/Paged";
import { Table } from "../ui/Table";
import { Title } from "../ui/Title";

const page = (after: string) => ({ params: { query: { after } } });
const one = (id: string) => ({ params: { path: { id } } });

const refunds = (after: string) => ask(api.GET("/v1/refunds/stuck", page(after))).then(({ refunds, next }) => ({ items: refunds, next }));
const owed = (after: string) => ask(api.GET("/v1/refunds/owed", page(after))).then(({ owed, next }) => ({ items: owed, next }));
const notices = (after: string) => ask(api.GET("/v1/notices/stuck", page(after))).then(({ notices, next }) => ({ items: notices, next }));

const channels: Record<Schemas["StuckNotice"]["channel"], [zh: string, en: string]> = {
  mail: ["电子邮件", "Email"],
  webhook: ["铁路的 Webhook", "The railway’s webhook"],
  board: ["演示通知栏", "The demo’s board"],
  agency: ["代售点的 Webhook", "An agency’s webhook"],
};

/** A table's last column, for a caller who may act on its rows. */
const ifKeeper = <T,>(cell: T) => (may("keep_books") ? [cell] : []);

const failure = ({ last_error, attempts }: { last_error: string; attempts: number }) => (
  <p lang="en">
    {last_error} (×{attempts})
  </p>
);

/** Money and notices that have not reached their passengers. */
export function Stuck() {
  const retry = useAction(({ kind, id }: { kind: "refunds" | "notices"; id: string }) => ask(api.POST(`/v1/${kind}/{id}/retry`, one(id))));
  const retryButton = (kind: "refunds" | "notices", id: string) => (
    <Button busy={retry.isPending && retry.variables.id === id} onClick={() => retry.mutate({ kind, id })}>
      {t("立即重试", "Retry now")}
    </Button>
  );
  const [order, since, cause, action] = [t("订单", "Order"), t("开始于", "Since"), t("原因", "Cause"), t("操作", "Action")];
  const titles = {
    refunds: t("失败的退款", "Stuck refunds"),
    owed: t("待窗口领取的退款", "Owed at a window"),
    notices: t("未送达的通知", "Stuck notices"),
  };
  return (
    <>
      <Title>{t("待处理", "Needs attention")}</Title>
      <Alert error={retry.error} />
      {retry.isSuccess && (
        <p class="note good" role="status">
          {t("已重新发送，成功后将从列表中消失。", "It is being sent again, and leaves the list once it has gone through.")}
        </p>
      )}
      <h2>{titles.refunds}</h2>
      <Paged name={["stuck refunds"]} load={refunds} changing empty={<Empty title={t("没有失败的退款", "No refund is stuck")} />}>
        {(refunds) => (
          <Table
            label={titles.refunds}
            head={[order, t("金额", "Amount"), since, cause, ...ifKeeper(action)]}
            rows={refunds.map((refund) => [
              <code>{refund.order}</code>,
              `${money(refund.amount, refund.currency)} · ${methodName(refund.method)}`,
              moment(refund.since),
              failure(refund),
              ...ifKeeper(
                <div class="row">
                  {retryButton("refunds", refund.id)}
                  {!refund.next_attempt && (
                    <Confirm label={t("改退现金", "Pay in cash")} act={() => ask(api.POST("/v1/refunds/{id}/cash", one(refund.id)))}>
                      <p>
                        {t(
                          "不再通过支付渠道退款，由旅客到窗口领取现金。",
                          "The gateway is not asked again. The passenger collects the cash at a window.",
                        )}
                      </p>
                    </Confirm>
                  )}
                </div>,
              ),
            ])}
          />
        )}
      </Paged>
      <h2>{titles.owed}</h2>
      <Paged name={["owed"]} load={owed} changing empty={<Empty title={t("没有待领取的退款", "Nothing is owed")} />}>
        {(owed) => (
          <Table
            label={titles.owed}
            head={[order, t("现金", "Cash"), t("银行卡", "Card")]}
            rows={owed.map((o) => [<code>{o.order}</code>, money(o.cash, o.currency), money(o.card, o.currency)])}
          />
        )}
      </Paged>
      <h2>{titles.notices}</h2>
      <Paged name={["stuck notices"]} load={notices} changing empty={<Empty title={t("没有未送达的通知", "No notice is stuck")} />}>
        {(notices) => (
          <Table
            label={titles.notices}
            head={[order, t("通知", "Notice"), since, cause, ...ifKeeper(action)]}
            rows={notices.map((notice) => [
              <code>{notice.order}</code>,
              `${notice.event} · ${t(...channels[notice.channel])}`,
              moment(notice.since),
              failure(notice),
              ...ifKeeper(
                <div class="row">
                  {retryButton("notices", notice.id)}
                  <Confirm label={t("放弃", "Give up")} kind="danger" act={() => ask(api.DELETE("/v1/notices/{id}", one(notice.id)))}>
                    <p>{t("这条通知将不再发送。", "This notice will never be sent.")}</p>
                  </Confirm>
                </div>,
              ),
            ])}
          />
        )}
      </Paged>
    </>
  );
}
