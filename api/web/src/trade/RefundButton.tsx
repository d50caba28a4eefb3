import { useQuery } from "@tanstack/preact-query";
import { useState } from "preact/hooks";
import { api, ask, refusedAs, type Schemas } from "../lib/api";
import { money } from "../lib/format";
import { t } from "../lib/language";
import { once } from "../lib/once";
import { useAction } from "../lib/queries";
import { between } from "../lib/stations";
import { holderName } from "../lib/words";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Facts, type Fact } from "../ui/Facts";
import { Loaded } from "../ui/Loaded";
import type { Channel } from "./offers";
import { returnLines } from "./returns";
import type { AnyTicket } from "./TicketCard";

/** Refunds a ticket, after showing the fee. */
export function RefundButton({
  ticket,
  channel,
  onDone,
}: {
  ticket: AnyTicket;
  channel: Channel;
  onDone?: (terms: Schemas["RefundTerms"]) => void;
}) {
  const [open, setOpen] = useState(false);
  const path = { id: ticket.id };
  const refund = useAction(
    (expected_refund: number) =>
      once(`refund.${ticket.id}`, (header) => api.POST("/v1/tickets/{id}/refund", { params: { path, header }, body: { expected_refund } })),
    (terms) => {
      setOpen(false);
      onDone?.(terms);
    },
  );
  // The fee rises with time, so a quote is never shown from the cache.
  const quote = useQuery({
    queryKey: ["refund", ticket.id, open],
    queryFn: () => ask(api.GET("/v1/tickets/{id}/refund", { params: { path } })),
    enabled: open && (refund.isIdle || refusedAs(refund.error, "price_changed")),
    gcTime: 0,
    refetchInterval: 30_000,
  });
  return (
    <>
      <Button
        onClick={() => {
          refund.reset();
          setOpen(true);
        }}
      >
        {ticket.right ? t("全额退票", "Refund in full") : t("退票", "Refund")}
      </Button>
      {open && (
        <Dialog title={t("退票", "Refund this ticket")} onClose={() => setOpen(false)}>
          <p>
            <bdi>{holderName(ticket)}</bdi> · {ticket.train} {between(ticket.from, ticket.to)}
          </p>
          <Loaded query={quote}>
            {({ fee, return_discount = 0, refunded, returns, currency }) => (
              <>
                <Facts
                  of={[
                    [t("票价", "Fare"), money(ticket.price, currency)],
                    [t("退票费", "Refund fee"), money(fee - return_discount, currency)],
                    ...(return_discount
                      ? [[t("扣回返程优惠", "Return discount taken back"), money(return_discount, currency)] satisfies Fact]
                      : []),
                    [t("应退金额", "Comes back"), money(refunded, currency)],
                    ...returnLines(returns, currency, channel),
                  ]}
                />
                {return_discount > 0 && (
                  <p class="note warn">
                    {t(
                      "返程票因往返同购而享受了优惠。退去程票须扣回该优惠，返程票仍然有效。",
                      "The way back was cheaper because it came with this ticket, so that discount is kept from this refund. The way back stays valid.",
                    )}
                  </p>
                )}
                <Alert error={refund.error} />
                <div class="actions">
                  <Button onClick={() => setOpen(false)}>{t("保留车票", "Keep the ticket")}</Button>
                  <Button kind="danger" busy={refund.isPending} onClick={() => refund.mutate(refunded)}>
                    {t("确认退票", "Confirm the refund")}
                  </Button>
                </div>
              </>
            )}
          </Loaded>
        </Dialog>
      )}
    </>
  );
}
