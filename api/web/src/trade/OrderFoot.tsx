import { moment, money } from "../lib/format";
import { t } from "../lib/language";
import { methodName } from "../lib/words";
import { Facts } from "../ui/Facts";
import type { Order } from "./orders";
import { Refunds } from "./Refunds";

/** What was paid for an order, what has gone back, and its number. */
export function OrderFoot({ order }: { order: Order }) {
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
      <Refunds order={order} />
      <small>
        {t("订单号", "Order")} {order.id} · {moment(order.created_at)}
      </small>
    </>
  );
}
