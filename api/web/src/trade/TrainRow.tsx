import { day, money } from "../lib/format";
import { t } from "../lib/language";
import { className } from "../lib/words";
import { placesLeft, whyClosed, type ClassOffer, type Offer } from "./offers";
import { Times } from "./Times";

interface Props {
  offer: Offer;
  currency: string;
  onChoose: (offer: Offer, chosen: ClassOffer) => void;
  /** Whether a class with no places can be chosen, for its alternatives. */
  alternatives?: boolean;
  /** The class to show as pressed. */
  chosen?: string;
  /** Whether to give the day, which may not be the one that was searched for. */
  dated?: boolean;
}

/** One train, with a button for each class. */
export function TrainRow({ offer, currency, onChoose, alternatives, chosen, dated }: Props) {
  const closed = whyClosed(offer);
  return (
    <li class="train">
      <div>
        {dated && <small class="day">{day(offer.departs)}</small>}
        <Times ride={offer} />
      </div>
      <div class="classes" role="group" aria-label={offer.train}>
        {offer.classes.map((c) => (
          <button
            key={c.class}
            type="button"
            class={c.remaining ? (c.remaining < 10 ? "few" : "") : "none"}
            disabled={!!closed || !(c.remaining || alternatives)}
            aria-pressed={chosen === undefined ? undefined : chosen === c.class}
            onClick={() => onChoose(offer, c)}
          >
            <span>{className(c.class)}</span>
            <b>{money(c.price, offer.currency ?? currency)}</b>
            {!closed && (
              <small>
                {placesLeft(c)}
                {alternatives && !c.remaining && t(" · 候补", " · options")}
              </small>
            )}
          </button>
        ))}
        {closed && <p class="closed">{closed}</p>}
      </div>
    </li>
  );
}
