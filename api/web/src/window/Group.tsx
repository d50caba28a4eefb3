import { useState } from "preact/hooks";
import type { Schemas } from "../lib/api";
import { day, moment, placeName, timeOf } from "../lib/format";
import { count, t } from "../lib/language";
import { between } from "../lib/stations";
import { className, holderName } from "../lib/words";
import type { Order } from "../trade/orders";
import { can, needsCode, TicketCard } from "../trade/TicketCard";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { Facts } from "../ui/Facts";
import { Field } from "../ui/Field";
import { holders } from "./customer";
import { NameMember, NameMembers } from "./Naming";
import { atOutlet } from "./seller";
import { TicketActions } from "./TicketActions";
import type { Printing } from "./usePrinting";

type Line = Schemas["OrderLine"];

interface Props {
  order: Order;
  printing: Printing;
}

const inForce = ({ status }: Line) => status === "held" || status === "issued";
const toName = (ticket: Line) => inForce(ticket) && !!ticket.name_by;
const carOf = ({ seat }: Line) => (seat.includes("-") ? seat.split("-")[0]! : "");

const rideInWords = (ticket: Line) =>
  `${ticket.train} · ${day(ticket.date)} ${timeOf(ticket.departs)} · ${between(ticket.from, ticket.to)} · ${className(ticket.class)}`;

function PrintAll({ order: { tickets, currency }, printing }: Props) {
  const ready = tickets.filter((ticket) => (atOutlet() ? needsCode(ticket) : holders.value[ticket.id] && can(ticket, "print")));
  const print = () => (atOutlet() ? printing.printETickets(ready, currency) : printing.print(ready.map(({ id }) => id)));
  if (!ready.length) return null;
  return (
    <div class="row">
      <Button busy={printing.busy} onClick={print}>
        {t(`打印 ${ready.length} 张车票`, `Print ${count(ready.length, "", "ticket")}`)}
      </Button>
    </div>
  );
}

function Summary({ order, printing }: Props) {
  const [tickets, unnamed] = [order.tickets.filter(inForce), order.tickets.filter(toName)];
  const deadline = unnamed.map(({ name_by }) => name_by!).sort((a, b) => Date.parse(a) - Date.parse(b))[0];
  const cars = [...new Set(tickets.map(carOf))].filter(Boolean).sort();
  return (
    <section class="card stack">
      <h2>
        <bdi>{order.group?.name}</bdi>
      </h2>
      <Facts
        tiles
        of={[
          [t("车票", "Tickets"), tickets.length],
          [t("待填写乘车人", "Still to name"), unnamed.length],
          [t("车厢", "Cars"), cars.join(", ") || "–"],
        ]}
      />
      {deadline && (
        <div class="note warn">
          {t(
            `请在 ${moment(deadline)} 前补齐名单，未填写的车票届时自动退票。`,
            `Names are due by ${moment(deadline)}. Tickets that name nobody by then are refunded.`,
          )}
          {order.actions.includes("name") && <NameMembers order={order} unnamed={unnamed.length} />}
        </div>
      )}
      <PrintAll order={order} printing={printing} />
    </section>
  );
}

/** A group's order. Its tickets are one line each, ride by ride, and one at a time opens to show what can be done with it. */
export function Group({ order, printing }: Props) {
  const [wanted, setWanted] = useState("");
  const [open, setOpen] = useState("");
  const opened = order.tickets.find(({ id }) => id === open);
  const rides = new Map<string, Line[]>();
  for (const ticket of order.tickets) {
    const matches = `${holderName(ticket)} ${ticket.seat}`.toLowerCase().includes(wanted.trim().toLowerCase());
    if (matches) rides.set(rideInWords(ticket), [...(rides.get(rideInWords(ticket)) ?? []), ticket]);
  }
  return (
    <>
      <Summary order={order} printing={printing} />
      <Field
        label={t("按姓名或席位查找成员", "Find a member by name or place")}
        type="search"
        value={wanted}
        onInput={(event) => setWanted(event.currentTarget.value)}
      />
      {[...rides].map(([ride, tickets]) => (
        <section key={ride} class="stack">
          <h3>{ride}</h3>
          <ul class="group-members">
            {tickets
              .sort((a, b) => a.seat.localeCompare(b.seat, "en", { numeric: true }))
              .flatMap((ticket) => [
                <li key={ticket.id}>
                  <button type="button" aria-expanded={ticket === opened} onClick={() => setOpen(ticket === opened ? "" : ticket.id)}>
                    <b>{ticket.seat || placeName(ticket)}</b> <bdi class={ticket.name_by && "muted"}>{holderName(ticket)}</bdi>{" "}
                    {!inForce(ticket) && <Badge state={ticket.status} />}
                    {inForce(ticket) && ticket.displaced && <Badge state="displaced" />}
                  </button>
                </li>,
                ticket === opened && (
                  <TicketCard key="opened" ticket={ticket} currency={order.currency}>
                    {toName(ticket) && order.actions.includes("name") && <NameMember order={order} ticket={ticket} />}
                    <TicketActions ticket={ticket} currency={order.currency} printing={printing} />
                  </TicketCard>
                ),
              ])}
          </ul>
        </section>
      ))}
      {!rides.size && <Empty title={t("没有符合的成员", "No member matches")} />}
    </>
  );
}
