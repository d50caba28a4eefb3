import type { ComponentChildren } from "preact";
import { api, ask } from "../lib/api";
import { day, money, timeOf } from "../lib/format";
import { t } from "../lib/language";
import { link } from "../lib/route";
import { Badge } from "../ui/Badge";
import { Paged } from "../ui/Paged";
import { stateOf, type Order } from "./orders";

function summary(order: Order) {
  const { tickets, waitlist } = order;
  const [first, choice] = [tickets[0], waitlist?.choices[0]];
  const names = new Set((waitlist?.passengers ?? tickets.map((ticket) => ticket.passenger)).map((passenger) => passenger?.name));
  // An order whose tickets have all been refunded, or changed, is better known by that.
  const spent = order.status === "paid" && tickets.every((ticket) => ticket.status !== "issued");
  return (
    <a href={link(`orders/${order.id}`)}>
      <span class="spread">
        <b>
          {first?.from ?? waitlist?.from} → {tickets.at(-1)?.to ?? waitlist?.to}
        </b>
        <Badge state={spent && first ? first.status : stateOf(order)} />
      </span>
      <span class="spread">
        <span>
          {first ? `${day(first.date)} ${timeOf(first.departs)} · ${first.train}` : choice && `${day(choice.date)} · ${choice.train}`}
        </span>
        <span>{money(order.total, order.currency)}</span>
      </span>
      <small>{[...names].join(t("、", ", "))}</small>
    </a>
  );
}

/** The caller's orders, newest first. */
export function OrderList({ empty }: { empty: ComponentChildren }) {
  const load = (after: string) =>
    ask(api.GET("/v1/orders", { params: { query: { after } } })).then(({ orders, next }) => ({ items: orders, next }));
  return (
    <Paged name={["orders"]} load={load} empty={empty}>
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
