import type { ComponentChildren } from "preact";
import { moment, money } from "../lib/format";
import { t } from "../lib/language";
import { link } from "../lib/route";
import { methodName } from "../lib/words";
import { Facts } from "../ui/Facts";
import type { Order } from "./orders";
import { Refunds } from "./Refunds";

/** What was paid for an order, what has gone back, its number, and what can be done with it as a whole. */
export function OrderFoot({ order, children }: { order: Order; children?: ComponentChildren }) {
  const paid = (order.payments ?? []).filter(({ status }) => status === "received");
  return (
    <>
      {paid.length > 0 && (
        <Facts
          of={[
            ...paid.map(({ method, amount, from }): [string, string] => [
              from
                ? t(`原票款转入（${methodName(method)}）`, `From the old tickets (${methodName(method)})`)
                : t(`${methodName(method)}支付`, `Paid by ${methodName(method)}`),
              money(amount, order.currency),
            ]),
            [
              t("合计", "Total"),
              money(
                paid.reduce((sum, { amount }) => sum + amount, 0),
                order.currency,
              ),
            ],
          ]}
        />
      )}
      {order.disputes?.map(({ id, status, amount }) => {
        const sum = money(amount, order.currency);
        const texts = {
          open: t(`付款人对 ${sum} 提出争议，银行正在处理。`, `The payer disputes ${sum}, and their bank is looking into it.`),
          lost: t(`银行已将 ${sum} 退回付款人。`, `The bank has returned ${sum} to the payer.`),
          won: t(`对 ${sum} 的争议已结束，银行未退回该款项。`, `The dispute over ${sum} has ended, and the bank has not returned it.`),
        };
        return (
          <p key={id} class="note warn">
            {texts[status]}
          </p>
        );
      })}
      <Refunds order={order} />
      <div class="spread">
        <small>
          {t("订单号", "Order")} {order.id} · {moment(order.created_at)}
          {order.reference && t(` · 代售点单号 ${order.reference}`, ` · reference ${order.reference}`)}
        </small>
        <div class="row">
          {paid.length > 0 && (
            <a class="button" href={link(`receipts/${order.id}`)}>
              {t("收据", "Receipts")}
            </a>
          )}
          {children}
        </div>
      </div>
    </>
  );
}
