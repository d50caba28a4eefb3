import { day, money } from "../lib/format";
import { t } from "../lib/language";
import { go, link } from "../lib/route";
import { className } from "../lib/words";
import { placesLeft, useSeats, whyClosed, type Ride } from "../trade/offers";
import { PlacePicker, type Places } from "../trade/PlacePicker";
import { Times } from "../trade/Times";
import { Button } from "../ui/Button";
import { Loaded } from "../ui/Loaded";
import { Alternatives } from "./Alternatives";
import { Calls } from "./Calls";

interface Props {
  ride: Ride;
  /** How many of the party need a place. */
  seated: number;
  places: Places;
  onPlaces: (places: Places) => void;
  onRemove?: () => void;
}

/** One ride of an order, with its places to choose from or, if it has too few, the other ways to go. */
export function RideCard({ ride, seated, places, onPlaces, onRemove }: Props) {
  return (
    <section class="card stack">
      <Loaded query={useSeats(ride, { party: seated })}>
        {(map) => {
          const [offer, currency] = [map.classes[0]!, map.currency ?? "XXX"];
          const tooFew = map.status === "on_sale" && offer.remaining < Math.max(1, seated);
          return (
            <>
              <div class="spread">
                <b>{day(map.departs)}</b>
                <span>
                  {className(offer.class)} {money(offer.price, currency)} · {whyClosed(map) || placesLeft(offer)}
                </span>
              </div>
              <Times ride={map} />
              <Calls ride={ride} />
              {tooFew && (
                <>
                  <h2>{t("余票不足，还有这些办法", "Too few places are left. Other ways to travel")}</h2>
                  <Alternatives
                    offer={map}
                    wanted={offer}
                    currency={currency}
                    onTransfers={() => go(link("", { from: ride.from, to: ride.to, date: ride.date, transfers: "yes" }))}
                  />
                </>
              )}
              {!tooFew && map.cars.length > 0 && <PlacePicker map={map} most={Math.max(1, seated)} places={places} onChange={onPlaces} />}
            </>
          );
        }}
      </Loaded>
      {onRemove && (
        <Button kind="quiet" onClick={onRemove}>
          {t("删除此行程", "Remove this ride")}
        </Button>
      )}
    </section>
  );
}
