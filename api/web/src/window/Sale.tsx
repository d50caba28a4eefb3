import { useState } from "preact/hooks";
import { t } from "../lib/language";
import { may } from "../lib/session";
import { OrderFoot } from "../trade/OrderFoot";
import { stateOf, useOrder } from "../trade/orders";
import { Outcome } from "../trade/Outcome";
import { can, stands, TicketCard, type AnyTicket } from "../trade/TicketCard";
import { Badge } from "../ui/Badge";
import { Loaded } from "../ui/Loaded";
import { Title } from "../ui/Title";
import { AskHolders } from "./AskHolders";
import { holders } from "./customer";
import { Group } from "./Group";
import { HandOver } from "./HandOver";
import { History } from "./History";
import { PayOut, Resend, VoidSale } from "./OrderActions";
import { atOutlet } from "./seller";
import { TicketActions } from "./TicketActions";
import { Till } from "./Till";
import { usePrinting } from "./usePrinting";

/** An order at the window: take its money, print it, change, refund or void it, and pay out what it is owed. */
export function Sale({ id }: { id: string }) {
  const query = useOrder(id);
  const printing = usePrinting();
  const [resent, setResent] = useState(false);
  const known = (ticket: AnyTicket) => !!holders.value[ticket.id];
  return (
    <div class="medium stack">
      <div class="spread">
        <Title>{t("订单", "Order")}</Title>
        <span role="status">{query.data && <Badge state={stateOf(query.data)} />}</span>
      </div>
      <HandOver />
      <Loaded query={query}>
        {(order) => (
          <>
            {order.actions.includes("pay") && (
              <Till
                order={order}
                onPaid={(paid) =>
                  atOutlet()
                    ? printing.printETickets(paid.tickets, paid.currency)
                    : printing.print(paid.tickets.filter((ticket) => known(ticket) && can(ticket, "print")).map(({ id }) => id))
                }
              />
            )}
            <Outcome order={order} />
            {order.tickets.some((ticket) => !known(ticket) && stands(ticket) && (can(ticket, "print") || can(ticket, "reprint"))) && (
              <AskHolders order={order} printing={printing} />
            )}
            {printing.view}
            {order.owed && order.actions.includes("payout") && <PayOut id={order.id} owed={order.owed} />}
            {order.group ? (
              <Group order={order} printing={printing} />
            ) : (
              <ul class="stack">
                {order.tickets.map((ticket) => (
                  <TicketCard key={ticket.id} ticket={ticket} currency={order.currency}>
                    <TicketActions ticket={ticket} currency={order.currency} printing={printing} />
                  </TicketCard>
                ))}
              </ul>
            )}
            <OrderFoot order={order}>
              {may("serve") && <History id={order.id} />}
              {order.actions.includes("resend") && <Resend id={order.id} onSent={() => setResent(true)} />}
              {order.actions.includes("void") && <VoidSale order={order} printing={printing} />}
            </OrderFoot>
            {resent && (
              <p class="note good" role="status">
                {t("通知已重新发出。", "The notice is on its way.")}
              </p>
            )}
          </>
        )}
      </Loaded>
    </div>
  );
}
