import { useEffect } from "preact/hooks";
import { moment } from "../lib/format";
import { t } from "../lib/language";
import { settle } from "../lib/once";
import { go, link } from "../lib/route";
import { ChangeButton } from "../trade/ChangeButton";
import { ordering, outbid, stateOf, useOrder } from "../trade/orders";
import { RefundButton } from "../trade/RefundButton";
import { Refunds } from "../trade/Refunds";
import { TicketCard } from "../trade/TicketCard";
import { Badge } from "../ui/Badge";
import { Loaded } from "../ui/Loaded";
import { Title } from "../ui/Title";
import { Payment } from "./Payment";
import { WaitStatus } from "./WaitStatus";

/** One order: its payment, tickets and refunds. Gateways send the passenger back here. */
export function OrderScreen({ id }: { id: string }) {
  const query = useOrder(id);
  const unpaid = query.data && stateOf(query.data) === "unpaid";
  // An account has one unpaid order, so if a reply was lost, this is the order that it told of.
  useEffect(() => {
    if (unpaid) settle(ordering);
  }, [unpaid]);
  return (
    <div class="medium stack">
      <div class="spread">
        <Title>{t("订单详情", "Order")}</Title>
        <span role="status">{query.data && <Badge state={stateOf(query.data)} />}</span>
      </div>
      <Loaded query={query}>
        {(order) => (
          <>
            {unpaid && <Payment order={order} />}
            {order.status === "expired" && !order.waitlist && (
              <p class="note warn">{t("支付超时，座位已释放。", "The time to pay ran out, and the seats were released.")}</p>
            )}
            {order.outbid && <p class="note warn">{outbid()}</p>}
            {order.tickets.some((ticket) => ticket.status === "issued") && (
              <p class="note good">
                {t(
                  "购票成功。凭证件乘车，也可在任一车站的自助机取票。",
                  "You are booked. Travel with your ID, or collect a paper ticket at any station’s kiosk.",
                )}
              </p>
            )}
            {order.waitlist && order.waitlist.status !== "served" && <WaitStatus id={id} wait={order.waitlist} />}
            <ul class="stack">
              {order.tickets.map((ticket) => (
                <TicketCard key={ticket.id} ticket={ticket} currency={order.currency}>
                  {ticket.status === "issued" && (
                    <>
                      {!ticket.replaces && <ChangeButton ticket={ticket} channel="web" onDone={({ id }) => go(link(`orders/${id}`))} />}
                      <RefundButton ticket={ticket} />
                    </>
                  )}
                </TicketCard>
              ))}
            </ul>
            <Refunds order={order} />
            <small>
              {t("订单号", "Order")} {order.id} · {moment(order.created_at)}
            </small>
          </>
        )}
      </Loaded>
    </div>
  );
}
