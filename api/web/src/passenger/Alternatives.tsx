import { money } from "../lib/format";
import { t } from "../lib/language";
import { between } from "../lib/stations";
import { className } from "../lib/words";
import { placesLeft, rideOf, type ClassOffer, type Offer } from "../trade/offers";
import { Button } from "../ui/Button";
import { ridesLink } from "./links";

/** What can be done about a class with too few places: change seats on the way, buy a longer ride, wait, or change trains. */
export function Alternatives({
  offer,
  wanted,
  currency,
  onTransfers,
}: {
  offer: Offer;
  wanted: ClassOffer;
  currency: string;
  onTransfers: () => void;
}) {
  const { split, longer } = wanted;
  const way = (href: string, title: string, price: number, detail: string) => (
    <li>
      <a href={href}>
        <span class="spread">
          <b>{title}</b>
          <b>{money(price, currency)}</b>
        </span>
        <small>{detail}</small>
      </a>
    </li>
  );
  return (
    <>
      <p>
        {offer.train} · {className(wanted.class)} · {placesLeft(wanted)}
      </p>
      <ul class="list">
        {split &&
          way(
            ridesLink(
              "buy",
              split.sections.map((section) => ({ ...section, class: wanted.class })),
            ),
            t("同车换座", "Same train, changing seats"),
            split.price,
            between(offer.from, ...split.sections.map((section) => section.to)),
          )}
        {longer &&
          way(
            ridesLink("buy", [{ ...longer, class: wanted.class }]),
            t("多买几站", "Buy a longer ride"),
            longer.price,
            `${between(longer.from, longer.to)} · +${money(longer.extra, currency)}`,
          )}
        {way(
          ridesLink("wait", [rideOf(offer, wanted.class)]),
          t("候补购票", "Join the waitlist"),
          wanted.price,
          t("先付款排队，有退票自动出票；未成功全额退款。", "Pay now and get the next freed place, or all your money back."),
        )}
      </ul>
      <Button onClick={onTransfers}>{t("查看中转方案", "Show journeys with a change")}</Button>
    </>
  );
}
