import { ask, mayHaveGone, type Schemas } from "../lib/api";
import { money, placeName } from "../lib/format";
import { t } from "../lib/language";
import { once } from "../lib/once";
import { useAction } from "../lib/queries";
import { between } from "../lib/stations";
import { className, fareName, methodName } from "../lib/words";
import { useQuote } from "../trade/orders";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { Facts } from "../ui/Facts";
import { Loaded } from "../ui/Loaded";
import { sync } from "./sync";

type Charged = Schemas["Sold"];

/** Sends a sale or an extension: as a quote, or for the sum that was shown. */
export type Send = (
  terms: { method: "cash" | "card"; expected_total?: number },
  params: { query?: { dry_run: boolean }; header?: { "Idempotency-Key": string } },
) => Parameters<typeof ask<Charged>>[0];

interface Props {
  /** What is asked for. A new request is quoted anew. */
  request: unknown;
  /** See once. */
  purpose: string;
  send: Send;
  onDone: (receipt: Receipt) => void;
}

export type Receipt = Charged & { method: string };

/** Shows what a ride comes to, and then takes that sum and no other. */
export function Charge({ request, purpose, send, onDone }: Props) {
  const quote = useQuote(true, [purpose, request], () => ask(send({ method: "cash" }, { query: { dry_run: true } })));
  const take = useAction(
    async (terms: Parameters<Send>[0]) => ({ ...(await once(purpose, (header) => send(terms, { header }))), method: terms.method }),
    (receipt) => {
      onDone(receipt);
      void sync();
    },
  );
  // If the first try went through, a new quote is refused for it. Only the same request again can tell what became of it.
  if (mayHaveGone(take.error)) return <Alert error={take.error} retry={() => take.mutate(take.variables!)} />;
  return (
    <>
      <Alert error={take.error} />
      <Loaded query={quote}>
        {({ due, currency, ticket }) => (
          <>
            <Facts
              of={[
                [t("区间", "Ride"), between(ticket.from, ticket.to)],
                [t("席别", "Class"), `${className(ticket.class)} · ${fareName(ticket.fare)}`],
                [t("应收", "To pay"), money(due, currency)],
              ]}
            />
            <div class="actions">
              <Button busy={take.isPending} onClick={() => take.mutate({ method: "card", expected_total: due })}>
                {t("刷卡", "Take a card")}
              </Button>
              <Button kind="primary" busy={take.isPending} onClick={() => take.mutate({ method: "cash", expected_total: due })}>
                {t("收现金", "Take cash")}
              </Button>
            </div>
          </>
        )}
      </Loaded>
    </>
  );
}

/** What was taken, and where the passenger now sits. */
export function Paid({ receipt: { due, currency, method, ticket }, onClose }: { receipt: Receipt; onClose: () => void }) {
  return (
    <>
      <p class="note good" role="status">
        {t(`已收 ${money(due, currency)}（${methodName(method)}）。`, `${money(due, currency)} taken by ${methodName(method)}.`)}
      </p>
      <p>
        <b>{placeName(ticket)}</b> · {className(ticket.class)}
        <br />
        <bdi>{ticket.passenger?.name}</bdi> · {between(ticket.from, ticket.to)}
      </p>
      <small>{t("旅客凭购票证件出站。", "The passenger’s ID opens the exit.")}</small>
      <Button kind="primary" onClick={onClose}>
        {t("完成", "Done")}
      </Button>
    </>
  );
}
