import { useEffect } from "preact/hooks";
import { t } from "../lib/language";
import { settle } from "../lib/once";
import { go, link } from "../lib/route";
import { ChangeButton } from "../trade/ChangeButton";
import { OrderFoot } from "../trade/OrderFoot";
import { ordering, stateOf, useOrder } from "../trade/orders";
import { Outcome } from "../trade/Outcome";
import { RefundButton } from "../trade/RefundButton";
import { can, needsCode, stands, TicketCard } from "../trade/TicketCard";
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
            {order.actions.includes("pay") && <Payment order={order} />}
            <Outcome order={order} />
            {order.tickets.some((ticket) => stands(ticket) && !ticket.boarding) && !order.tickets.some((ticket) => ticket.right) && (
              <p class="note good">
                {t(
                  "购票成功。刷证件或下方二维码即可进站，无需取票；也可在任一车站的自助机取票。",
                  "You are booked. At the gate, scan your ID or the ticket’s code. If you want paper, any station’s kiosk prints it.",
                )}
              </p>
            )}
            {order.waitlist && order.waitlist.status !== "served" && <WaitStatus id={order.id} wait={order.waitlist} />}
            <ul class="stack">
              {order.tickets.map((ticket) => (
                <TicketCard key={ticket.id} ticket={ticket} currency={order.currency} withCode>
                  {needsCode(ticket) && (
                    <a class="button" href={link(`tickets/${ticket.id}`)}>
                      {t("电子客票", "E-ticket")}
                    </a>
                  )}
                  {can(ticket, "change") && <ChangeButton ticket={ticket} channel="web" onDone={({ id }) => go(link(`orders/${id}`))} />}
                  {can(ticket, "refund") && <RefundButton ticket={ticket} channel="web" />}
                  {ticket.collected_at && stands(ticket) && !ticket.right && !ticket.boarding && (
                    <small>
                      {t("已取票，退票或改签请到车站窗口。", "It has been printed, so only a station window can refund or change it.")}
                    </small>
                  )}
                </TicketCard>
              ))}
            </ul>
            <OrderFoot order={order} />
          </>
        )}
      </Loaded>
    </div>
  );
}
