import { useQuery } from "@tanstack/preact-query";
import { api, ask, refusedAs, type Schemas } from "../lib/api";
import { day, money } from "../lib/format";
import { t } from "../lib/language";
import { once } from "../lib/once";
import { useAction } from "../lib/queries";
import { className } from "../lib/words";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { Facts } from "../ui/Facts";
import { Loaded } from "../ui/Loaded";
import type { Ride } from "./offers";
import type { AnyTicket } from "./TicketCard";

/** Shows what a change comes to, and makes it. */
export function ChangeQuote({
  ticket,
  ride,
  onBack,
  onDone,
}: {
  ticket: AnyTicket;
  ride: Ride;
  onBack: () => void;
  onDone: (order: Schemas["Order"]) => void;
}) {
  const path = { id: ticket.id };
  const change = useAction(
    ({ due, refunded }: Schemas["ChangeTerms"]) =>
      once(`change.${ticket.id}`, (header) =>
        api.POST("/v1/tickets/{id}/change", {
          params: { path, header },
          body: { ...ride, expected_total: due, expected_refund: refunded },
        }),
      ),
    onDone,
  );
  const quote = useQuery({
    queryKey: ["change", ticket.id, ride],
    queryFn: () => ask(api.POST("/v1/tickets/{id}/change/quote", { params: { path }, body: ride })),
    enabled: change.isIdle || refusedAs(change.error, "price_changed"),
    gcTime: 0,
  });
  return (
    <>
      <p>
        <b>{ride.train}</b> · {day(ride.date)} · {ride.from} → {ride.to} · {className(ride.class)}
      </p>
      <Loaded query={quote}>
        {({ price, fee, due, refunded, currency }) => (
          <Facts
            of={[
              [t("原票价", "Old fare"), money(ticket.price, currency)],
              [t("新票价", "New fare"), money(price, currency)],
              [t("手续费", "Fee"), money(fee, currency)],
              refunded ? [t("应退金额", "Paid back"), money(refunded, currency)] : [t("应补金额", "To pay"), money(due, currency)],
            ]}
          />
        )}
      </Loaded>
      <small>
        {t(
          "每张车票只能改签一次。新票支付前，原票继续保留。",
          "A ticket can be changed once. The old seat is kept until the new one is paid for.",
        )}
      </small>
      <Alert error={change.error} />
      <div class="actions">
        <Button onClick={onBack}>{t("重选车次", "Another train")}</Button>
        <Button kind="primary" disabled={!quote.data} busy={change.isPending} onClick={() => quote.data && change.mutate(quote.data)}>
          {t("确认改签", "Confirm the change")}
        </Button>
      </div>
    </>
  );
}
