import { useEffect, useState } from "preact/hooks";
import { api, ask, type Schemas } from "../lib/api";
import { t } from "../lib/language";
import { link } from "../lib/route";
import { summary } from "../trade/OrderList";
import type { Order } from "../trade/orders";
import type { Identity } from "../trade/RiderFields";
import { TicketCard } from "../trade/TicketCard";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { Paged } from "../ui/Paged";
import { Title } from "../ui/Title";
import { useFocus } from "../ui/useFocus";
import { findHolder, nextCustomer } from "./customer";
import { HandOver } from "./HandOver";
import { HolderFields } from "./HolderFields";
import { OpenByNumber } from "./OpenByNumber";
import { TicketActions } from "./TicketActions";
import { usePrinting } from "./usePrinting";
import { Validity } from "./Validity";

/** A search. Its number makes a repeat a new one, which is asked again and shows nothing of the last. */
type Wanted = { number: number } & ({ holder: Identity } | { code: string });

type Found = { ticket: Schemas["Ticket"] } | { order: Order };

async function find(wanted: Wanted, after: string): Promise<{ items: Found[]; next?: string }> {
  if ("code" in wanted) return { items: [{ ticket: await ask(api.POST("/v1/window/verify", { body: { code: wanted.code } })) }] };
  const { tickets, orders = [], next } = await findHolder(wanted.holder, { after, limit: 20 });
  return { items: [...orders.map((order) => ({ order })), ...tickets.map((ticket) => ({ ticket }))], next };
}

/** Finds tickets, holds and money owed by their holder's ID, a ticket by its QR code, or an order by its number. */
export function Find() {
  const [wanted, setWanted] = useState<Wanted>();
  const printing = usePrinting();
  useEffect(nextCustomer, []);
  const search = (next: { holder: Identity } | { code: string }) => {
    nextCustomer();
    printing.clear();
    setWanted({ ...next, number: (wanted?.number ?? 0) + 1 });
  };
  return (
    <div class="medium stack">
      <Title>{t("查票", "Find")}</Title>
      <HandOver />
      <div class="card stack" ref={useFocus()}>
        <HolderFields action={t("查询", "Find")} onSubmit={(holder) => search({ holder })} />
        <div class="fields">
          <Form
            class="lookup"
            onSubmit={(field, form) => {
              search({ code: field("code").trim() });
              form.reset();
            }}
          >
            <Field label={t("车票二维码", "A ticket’s QR code")} name="code" required />
            <Button>{t("验票", "Verify")}</Button>
          </Form>
          <OpenByNumber />
        </div>
      </div>
      {printing.view}
      {wanted && (
        <Paged
          name={["find", wanted]}
          load={(after) => find(wanted, after)}
          changing
          empty={<Empty title={t("该证件名下没有车票", "No tickets for this ID")} />}
        >
          {(found) => {
            const [orders, tickets] = [
              found.flatMap((f) => ("order" in f ? f.order : [])),
              found.flatMap((f) => ("ticket" in f ? f.ticket : [])),
            ];
            return (
              <>
                {"code" in wanted && <Validity ticket={tickets[0]!} />}
                {orders.length > 0 && (
                  <ul class="list" aria-label={t("待支付或待退款的订单", "Orders to pay or to pay out")}>
                    {orders.map((order) => (
                      <li key={order.id}>{summary(order)}</li>
                    ))}
                  </ul>
                )}
                <ul class="stack">
                  {tickets.map((ticket) => (
                    <TicketCard key={ticket.id} ticket={ticket} currency={ticket.currency}>
                      <TicketActions ticket={ticket} currency={ticket.currency} printing={printing} />
                      <a class="button quiet" href={link(`orders/${ticket.order}`)}>
                        {t("订单", "Order")}
                      </a>
                    </TicketCard>
                  ))}
                </ul>
              </>
            );
          }}
        </Paged>
      )}
    </div>
  );
}
