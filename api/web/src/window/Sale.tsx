import { useState } from "preact/hooks";
import { api } from "../lib/api";
import { moment, money } from "../lib/format";
import { t } from "../lib/language";
import { once } from "../lib/once";
import { ChangeButton } from "../trade/ChangeButton";
import { outbid, stateOf, useOrder } from "../trade/orders";
import { RefundButton } from "../trade/RefundButton";
import { Refunds } from "../trade/Refunds";
import { TicketCard } from "../trade/TicketCard";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Confirm";
import { Loaded } from "../ui/Loaded";
import { Title } from "../ui/Title";
import { holders, openOrder } from "./holders";
import { Till } from "./Till";
import { usePrinting } from "./usePrinting";

/** An order at the window: take its money, print it, change, refund or void it, and pay out what it is owed. */
export function Sale({ id }: { id: string }) {
  const query = useOrder(id);
  const printing = usePrinting();
  const [change, setChange] = useState(0);
  const path = { id };
  // Once money has gone back, the sale's print and change would only mislead.
  const clear = () => {
    printing.clear();
    setChange(0);
  };
  return (
    <div class="medium stack">
      <div class="spread">
        <Title>{t("订单", "Order")}</Title>
        <span role="status">{query.data && <Badge state={stateOf(query.data)} />}</span>
      </div>
      <Loaded query={query}>
        {(order) => {
          const owed = (order.refunds ?? []).filter((refund) => refund.status === "owed").reduce((sum, refund) => sum + refund.amount, 0);
          const [owedText, changeText] = [money(owed, order.currency), money(change, order.currency)];
          return (
            <>
              {stateOf(order) === "unpaid" && (
                <Till
                  order={order}
                  onPaid={(change) => {
                    setChange(change);
                    printing.print(order.tickets.map(({ id }) => id).filter((id) => holders.has(id)));
                  }}
                />
              )}
              {order.outbid && <p class="note warn">{outbid()}</p>}
              {change > 0 && (
                <p class="note good amount" role="status">
                  {t(`找零 ${changeText}`, `Give ${changeText} change`)}
                </p>
              )}
              {printing.view}
              {owed > 0 && (
                <div class="note warn">
                  {t(`应退给旅客 ${owedText}`, `The passenger is owed ${owedText}`)}
                  <Confirm
                    label={t("付款给旅客", "Pay it out")}
                    act={() => once(`payout.${id}`, (header) => api.POST("/v1/orders/{id}/payout", { params: { path, header } }))}
                  >
                    <p>{t(`核对证件后，按原方式退还 ${owedText}。`, `Check their ID, then hand back ${owedText} the way it was paid.`)}</p>
                  </Confirm>
                </div>
              )}
              <ul class="stack">
                {order.tickets.map((ticket) => (
                  <TicketCard key={ticket.id} ticket={ticket} currency={order.currency}>
                    {ticket.status === "issued" && (
                      <>
                        {holders.has(ticket.id) && (
                          <Button busy={printing.busy} onClick={() => printing.print([ticket.id])}>
                            {t("打印", "Print")}
                          </Button>
                        )}
                        {!ticket.replaces && (
                          <ChangeButton ticket={ticket} channel="window" onDone={(next) => openOrder(next, [holders.get(ticket.id)])} />
                        )}
                        <RefundButton ticket={ticket} onDone={clear} />
                      </>
                    )}
                  </TicketCard>
                ))}
              </ul>
              <Refunds order={order} />
              <div class="spread">
                <small>
                  {t("订单号", "Order")} {order.id} · {moment(order.created_at)}
                </small>
                {order.channel === "window" && order.kind === "sale" && order.tickets.some((ticket) => ticket.status === "issued") && (
                  <Confirm
                    label={t("作废", "Void the sale")}
                    kind="danger"
                    act={() => once(`void.${id}`, (header) => api.POST("/v1/orders/{id}/void", { params: { path, header } })).then(clear)}
                  >
                    <p>
                      {t(
                        "收回车票并全额退款，不收手续费。仅限本窗口刚售出的车票。",
                        "Take the tickets back and return all the money. Only this window’s recent sales can be voided.",
                      )}
                    </p>
                  </Confirm>
                )}
              </div>
            </>
          );
        }}
      </Loaded>
    </div>
  );
}
