import type { ComponentChildren } from "preact";
import { api, ask } from "../lib/api";
import { day, money, timeOf } from "../lib/format";
import { t } from "../lib/language";
import { link } from "../lib/route";
import { between } from "../lib/stations";
import { holderName } from "../lib/words";
import { Badge } from "../ui/Badge";
import { Paged } from "../ui/Paged";
import { stateOf, type Order } from "./orders";

/** Where an order's rides begin, and where each ends. */
const stops = (tickets: Order["tickets"]) => [tickets[0]!.from, ...new Set(tickets.map((ticket) => ticket.to))];

export function summary(order: Order) {
  const { tickets, waitlist, owed } = order;
  const [first, choice] = [tickets[0], waitlist?.choices[0]];
  const names = new Set(waitlist?.passengers.map(({ name }) => name) ?? tickets.map(holderName));
  // An order whose tickets have all been refunded, or changed, is better known by that.
  const spent = order.status === "paid" && tickets.every((ticket) => ticket.status !== "issued");
  return (
    <a href={link(`orders/${order.id}`)}>
      <span class="spread">
        <b>{between(...(waitlist ? [waitlist.from, waitlist.to] : stops(tickets)))}</b>
        <Badge state={spent && first ? first.status : stateOf(order)} />
      </span>
      <span class="spread">
        <span>
          {first ? `${day(first.date)} ${timeOf(first.departs)} · ${first.train}` : choice && `${day(choice.date)} · ${choice.train}`}
        </span>
        <span>{money(order.total, order.currency)}</span>
      </span>
      <span class="spread">
        <small>{order.group?.name ?? [...names].join(t("、", ", "))}</small>
        {order.reference && <small>{order.reference}</small>}
        {tickets.some((ticket) => ticket.right) && (
          <span class="badge replanned">{t("列车有调整，可免费退改", "Train changed: free refund or change")}</span>
        )}
        {owed && (
          <span class="badge owed">
            {t(
              `待窗口退款 ${money(owed.cash + owed.card, owed.currency)}`,
              `${money(owed.cash + owed.card, owed.currency)} is owed at a window`,
            )}
          </span>
        )}
      </span>
    </a>
  );
}

/** The caller's orders, newest first: all, or those to which it gave a reference. */
export function OrderList({ reference, empty }: { reference?: string; empty: ComponentChildren }) {
  const load = (after: string) =>
    ask(api.GET("/v1/orders", { params: { query: { after, reference } } })).then(({ orders, next }) => ({ items: orders, next }));
  return (
    <Paged name={["orders", reference]} load={load} changing empty={empty}>
      {(orders) => (
        <ul class="list">
          {orders.map((order) => (
            <li key={order.id}>{summary(order)}</li>
          ))}
        </ul>
      )}
    </Paged>
  );
}
