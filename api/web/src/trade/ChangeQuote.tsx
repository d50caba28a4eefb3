import { useState } from "preact/hooks";
import { api, ask, mayHaveGone, type Schemas } from "../lib/api";
import { day, money } from "../lib/format";
import { t } from "../lib/language";
import { toggled } from "../lib/lists";
import { useAction } from "../lib/queries";
import { between } from "../lib/stations";
import { className, levelName } from "../lib/words";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { Facts } from "../ui/Facts";
import { Loaded } from "../ui/Loaded";
import { useSeats, type Channel, type Ride } from "./offers";
import { makeOrder, useOrder, useQuote, type Order } from "./orders";
import { PlacePicker, wishesFor, type Places } from "./PlacePicker";
import { returnLines } from "./returns";
import { can, type AnyTicket } from "./TicketCard";

type Terms = Schemas["ChangeTerms"];

interface Props {
  ticket: AnyTicket;
  ride: Ride;
  channel: Channel;
  onBack: () => void;
  onDone: (order: Order, terms: Terms) => void;
}

const sameRide = (a: AnyTicket, b: AnyTicket) => a.run === b.run && a.from === b.from && a.to === b.to;

/** Takes who else changes and where they would sit, shows what it comes to, and makes the change. */
export function ChangeQuote({ ticket, ride, channel, onBack, onDone }: Props) {
  const [joining, setJoining] = useState<string[]>([]);
  const [places, setPlaces] = useState<Places>({ seats: [] });
  const others = (useOrder(ticket.id).data?.tickets ?? []).filter(
    (other) => other.id !== ticket.id && sameRide(other, ticket) && can(other, "change"),
  );
  const party = [ticket, ...others.filter(({ id }) => joining.includes(id))];
  const [place, ...wishes] = wishesFor(
    places,
    party.map(() => true),
  );
  const [path, body] = [{ id: ticket.id }, { ...ride, place, with: party.slice(1).map(({ id }, i) => ({ ticket: id, place: wishes[i] })) }];
  const map = useSeats(ride, { channel });
  const change = useAction(async (terms: Terms) => {
    const sent = { ...body, expected_total: terms.due, expected_refund: terms.refunded };
    onDone(
      await makeOrder(`change.${ticket.id}`, (header) => api.POST("/v1/tickets/{id}/change", { params: { path, header }, body: sent })),
      terms,
    );
  });
  // While the change may have gone through, a new quote would only be refused, and take the button to try again with it.
  const undecided = change.isPending || change.isSuccess || mayHaveGone(change.error);
  const quote = useQuote(!undecided, [path, body], () => ask(api.POST("/v1/tickets/{id}/change/quote", { params: { path }, body })));
  const terms = quote.error ? undefined : quote.data;
  return (
    <>
      <p>
        <b>{ride.train}</b> · {day(ride.date)} · {between(ride.from, ride.to)} · {className(ride.class)}
      </p>
      {others.length > 0 && (
        <fieldset>
          <legend>{t("一起改签，座位尽量相邻", "Change together, and sit together")}</legend>
          <div class="choices">
            {others.map(({ id, passenger }) => (
              <label key={id} class="check">
                <input type="checkbox" checked={joining.includes(id)} onChange={() => setJoining(toggled(joining, id))} />
                <bdi>{passenger?.name}</bdi>
              </label>
            ))}
          </div>
        </fieldset>
      )}
      {map.data && map.data.cars.length > 0 && (
        <details>
          <summary>{t("选择席位", "Choose places")}</summary>
          <PlacePicker map={map.data} most={party.length} places={places} onChange={setPlaces} />
        </details>
      )}
      <Loaded query={{ ...quote, data: terms }}>{(terms) => <Bill terms={terms} party={party} channel={channel} />}</Loaded>
      <small>
        {ticket.right
          ? t(
              "同一行程、同一席别免费改签，不占用改签次数。更高席别须补差价。",
              "The same journey in the same class costs nothing, and does not use up your one change. A better class costs the difference.",
            )
          : t(
              "每张车票只能改签一次。新票支付前，原票继续保留。",
              "A ticket can be changed once. The old seat is kept until the new one is paid for.",
            )}
      </small>
      <Alert error={change.error} />
      <div class="actions">
        <Button onClick={onBack}>{t("重选车次", "Another train")}</Button>
        <Button kind="primary" disabled={!terms} busy={change.isPending} onClick={() => terms && change.mutate(terms)}>
          {t("确认改签", "Confirm the change")}
        </Button>
      </div>
    </>
  );
}

function Bill({ terms, party, channel }: { terms: Terms; party: AnyTicket[]; channel: Channel }) {
  const { fee, due, refunded, returns, currency } = terms;
  const fare = ({ level, price }: { level?: string; price: number }) => `${level ? levelName(level) : ""} ${money(price, currency)}`.trim();
  const pairs = party.flatMap((old) => terms.tickets.filter(({ replaces }) => replaces === old.id).map((next) => ({ old, next })));
  return (
    <>
      {pairs.some(({ old, next }) => old.level && next.level && old.level !== next.level) && (
        <p class="note warn">
          {t("新票的铺位与原票不同，票价可能随之变化。", "A new berth is not at the old one’s level, which can change its fare.")}
        </p>
      )}
      <Facts
        of={[
          ...pairs.map(({ old, next }): [string, string] => [old.passenger?.name ?? "", `${fare(old)} → ${fare(next)}`]),
          [t("手续费", "Fee"), money(fee, currency)],
          refunded ? [t("应退金额", "Comes back"), money(refunded, currency)] : [t("应补金额", "To pay"), money(due, currency)],
          ...returnLines(returns, currency, channel),
        ]}
      />
    </>
  );
}
