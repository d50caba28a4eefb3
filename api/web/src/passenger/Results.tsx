import { useState } from "preact/hooks";
import { count, t } from "../lib/language";
import { railway } from "../lib/railway";
import { go, parameter } from "../lib/route";
import { keyOf, rideOf, useTrains, type ClassOffer, type Offer } from "../trade/offers";
import type { Search } from "../trade/SearchForm";
import { TrainRow } from "../trade/TrainRow";
import { Dialog } from "../ui/Dialog";
import { Empty } from "../ui/Empty";
import { Loaded } from "../ui/Loaded";
import { Select } from "../ui/Select";
import { Alternatives } from "./Alternatives";
import { ridesLink } from "./links";
import { Transfers } from "./Transfers";

type Sort = "departure" | "arrival" | "duration" | "price";

const canBuy = (offer: Offer) => offer.status === "on_sale" && offer.classes.some((c) => c.remaining > 0);

/** The direct trains of a search, and journeys with a change where those will not do. */
export function Results({ search }: { search: Search }) {
  const [sort, setSort] = useState<Sort>("departure");
  const [available, setAvailable] = useState(false);
  const [exact, setExact] = useState(false);
  const [wantTransfers, setWantTransfers] = useState(!!parameter("transfers"));
  const [soldOut, setSoldOut] = useState<[Offer, ClassOffer]>();
  const trains = useTrains({ ...search, sort, available, city: !exact });
  // A search covers both cities. It can be narrowed if it names two stations that have trains, and has found others too.
  const isExact = (offer: Offer) => offer.from === search.from && offer.to === search.to;
  const canNarrow = exact || (trains.data?.trains.some(isExact) && !trains.data.trains.every(isExact));
  const choose = (offer: Offer, c: ClassOffer) => (c.remaining ? go(ridesLink("buy", [rideOf(offer, c.class)])) : setSoldOut([offer, c]));
  return (
    <>
      <div class="spread filters">
        <h2 aria-live="polite">
          {trains.data ? count(trains.data.trains.length, "趟直达列车", "direct train") : t("直达列车", "Direct trains")}
        </h2>
        <label class="check">
          <input type="checkbox" checked={available} onChange={() => setAvailable(!available)} />
          {t("只看有票", "With seats")}
        </label>
        {canNarrow && (
          <label class="check">
            <input type="checkbox" checked={exact} onChange={() => setExact(!exact)} />
            {t("仅限这两站", "Only these stations")}
          </label>
        )}
        <Select
          label={t("排序", "Sort")}
          onChange={(value) => setSort(value as Sort)}
          options={[
            ["departure", t("出发最早", "Leaves first")],
            ["arrival", t("到达最早", "Arrives first")],
            ["duration", t("耗时最短", "Fastest")],
            ["price", t("价格最低", "Cheapest")],
          ]}
        />
      </div>
      <Loaded query={trains}>
        {({ trains, currency, stale_seconds }) => (
          <>
            {stale_seconds && (
              <p class="note warn">{t(`余票数量可能是 ${stale_seconds} 秒前的。`, `These counts may be ${stale_seconds} seconds old.`)}</p>
            )}
            {trains.length ? (
              <fieldset disabled={railway().search_only}>
                <ul class="trains">
                  {trains.map((offer) => (
                    <TrainRow key={keyOf(offer)} offer={offer} currency={currency} alternatives onChoose={choose} />
                  ))}
                </ul>
              </fieldset>
            ) : (
              <Empty title={t("没有符合条件的直达列车", "No direct trains")}>
                {t("换一天试试，或看看下面的中转方案。", "Try another day, or a journey with a change.")}
              </Empty>
            )}
            {wantTransfers || !trains.some(canBuy) ? (
              <Transfers search={search} />
            ) : (
              <button type="button" class="centred" onClick={() => setWantTransfers(true)}>
                {t("查看中转方案", "Show journeys with a change")}
              </button>
            )}
            {soldOut && (
              <Dialog title={t("其他办法", "Other ways to travel")} onClose={() => setSoldOut(undefined)}>
                {!!soldOut[1].wheelchair && (
                  <a class="button" href={ridesLink("buy", [rideOf(soldOut[0], soldOut[1].class)])}>
                    {t("仍有轮椅席位，前往申请", "Ask for a wheelchair place")}
                  </a>
                )}
                <Alternatives
                  offer={soldOut[0]}
                  wanted={soldOut[1]}
                  currency={soldOut[0].currency ?? currency}
                  onTransfers={() => {
                    setSoldOut(undefined);
                    setWantTransfers(true);
                  }}
                />
              </Dialog>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}
