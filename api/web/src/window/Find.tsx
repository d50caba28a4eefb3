import { useState } from "preact/hooks";
import { api, ask } from "../lib/api";
import { t } from "../lib/language";
import { go, link } from "../lib/route";
import { documentName } from "../lib/words";
import { ChangeButton } from "../trade/ChangeButton";
import { RefundButton } from "../trade/RefundButton";
import { readIdentity, type Identity } from "../trade/RiderFields";
import { TicketCard } from "../trade/TicketCard";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { Field } from "../ui/Field";
import { Form } from "../ui/Form";
import { Paged } from "../ui/Paged";
import { Select } from "../ui/Select";
import { Title } from "../ui/Title";
import { useFocus } from "../ui/useFocus";
import { holders, openOrder } from "./holders";
import { usePrinting } from "./usePrinting";

type Wanted = { holder: Identity } | { code: string };

async function find(wanted: Wanted, after: string) {
  if ("code" in wanted) return { items: [await ask(api.POST("/v1/window/verify", { body: wanted }))] };
  const { tickets, next } = await ask(api.POST("/v1/window/find", { params: { query: { after, limit: 20 } }, body: wanted.holder }));
  for (const { id } of tickets) holders.set(id, wanted.holder);
  return { items: tickets, next };
}

/** Finds tickets by their holder's ID or by a printed QR code, or an order by its number. */
export function Find() {
  const [wanted, setWanted] = useState<Wanted>();
  const printing = usePrinting();
  const search = (next: Wanted) => {
    holders.clear();
    printing.clear();
    setWanted(next);
  };
  return (
    <div class="medium stack">
      <Title>{t("查票", "Find")}</Title>
      <div class="card stack" ref={useFocus()}>
        <Form class="lookup" onSubmit={(field) => search({ holder: readIdentity(field) })}>
          <Field label={t("证件号码", "ID number")} name="id_number" required />
          <Select label={t("证件类型", "Document")} name="id_type" options={documentName.options()} />
          <Button kind="primary">{t("查询", "Find")}</Button>
        </Form>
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
          <Form class="lookup" onSubmit={(field) => go(link(`orders/${encodeURIComponent(field("order").trim())}`))}>
            <Field
              label={t("订单号", "Order number")}
              name="order"
              required
              pattern="\s*(?!\d+[xX]?\s*$).*"
              title={t("订单号，不是证件号码", "An order number, not an ID number")}
            />
            <Button>{t("打开", "Open")}</Button>
          </Form>
        </div>
      </div>
      {printing.view}
      {wanted && (
        <Paged
          name={["find", wanted]}
          load={(after) => find(wanted, after)}
          empty={<Empty title={t("该证件名下没有车票", "No tickets for this ID")} />}
        >
          {(tickets) => (
            <>
              {"code" in wanted &&
                (tickets[0]?.status === "valid" ? (
                  <p class="note good" role="status">
                    {t("车票真实有效。", "This ticket is genuine and valid.")}
                  </p>
                ) : (
                  <p class="note bad" role="status">
                    {t("此票已退票或改签，不能乘车。", "This ticket has been refunded or changed, and is not valid.")}
                  </p>
                ))}
              <ul class="stack">
                {tickets.map((ticket) => (
                  <TicketCard key={ticket.id} ticket={ticket} currency={ticket.currency}>
                    {ticket.status === "valid" && (
                      <>
                        {!ticket.collected_at && holders.has(ticket.id) && (
                          <Button busy={printing.busy} onClick={() => printing.print([ticket.id])}>
                            {t("打印", "Print")}
                          </Button>
                        )}
                        <ChangeButton ticket={ticket} channel="window" onDone={(order) => openOrder(order, [holders.get(ticket.id)])} />
                        <RefundButton ticket={ticket} onDone={() => go(link(`orders/${ticket.order}`))} />
                      </>
                    )}
                    <a class="button quiet" href={link(`orders/${ticket.changing ?? ticket.order}`)}>
                      {t("订单", "Order")}
                    </a>
                  </TicketCard>
                ))}
              </ul>
            </>
          )}
        </Paged>
      )}
    </div>
  );
}
