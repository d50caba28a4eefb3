import { day, money } from "../lib/format";
import { t } from "../lib/language";
import { go, link } from "../lib/route";
import { className } from "../lib/words";
import { placesLeft, useSeats, whyClosed, type Ride } from "../trade/offers";
import { PlacePicker, type Places } from "../trade/PlacePicker";
import { Times } from "../trade/Times";
import { Button } from "../ui/Button";
import { Loaded } from "../ui/Loaded";
import { AccessPicker, type Needs } from "./AccessPicker";
import { Alternatives } from "./Alternatives";
import { Calls } from "./Calls";
import type { Saved } from "./saved";

interface Props {
  ride: Ride;
  party: Saved[];
  needs: Needs;
  onNeeds: (needs: Needs) => void;
  /** How many of the party need an ordinary place. */
  seated: number;
  places: Places;
  onPlaces: (places: Places) => void;
  onRemove?: () => void;
}

/** One ride of an order, with its places to choose from or, if it has too few, the other ways to go. */
export function RideCard({ ride, party, needs, onNeeds, seated, places, onPlaces, onRemove }: Props) {
  const ordinary = party.some(({ id }) => needs[id]) ? seated : Math.max(1, seated);
  return (
    <section class="card stack">
      <Loaded query={useSeats(ride, { party: seated })}>
        {(map) => {
          const [offer, currency] = [map.classes[0]!, map.currency ?? "XXX"];
          const tooFew = map.status === "on_sale" && offer.remaining < ordinary;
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
              <AccessPicker offer={offer} party={party} needs={needs} onChange={onNeeds} />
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
              {!tooFew && ordinary > 0 && map.cars.length > 0 && (
                <PlacePicker map={map} most={ordinary} places={places} onChange={onPlaces} />
              )}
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
