import { useEffect, useMemo, useState } from "preact/hooks";
import { t } from "../lib/language";
import { railway } from "../lib/railway";
import type { Ride } from "../trade/offers";
import { SearchForm, type Search } from "../trade/SearchForm";
import { TrainPicker } from "../trade/TrainPicker";
import { Empty } from "../ui/Empty";
import { Title } from "../ui/Title";
import { useFocus } from "../ui/useFocus";
import { nextCustomer } from "./customer";
import { Available } from "./OutletAccount";
import { Party } from "./Party";
import { atOutlet, channel } from "./seller";

/** The next customer most likely leaves from the same station. */
let home = "";

export function Sell() {
  const today = railway().first_date;
  const [searched, setSearch] = useState<Search>();
  // A search that is left on screen past midnight moves on to the new day.
  const search = useMemo(() => searched && { ...searched, date: searched.date < today ? today : searched.date }, [searched, today]);
  const [ride, setRide] = useState<Ride>();
  useEffect(nextCustomer, []);
  return (
    <>
      <div class="spread">
        <Title>{t("售票", "Sell")}</Title>
        {atOutlet() && <Available />}
      </div>
      <div class="stack" ref={useFocus("input:placeholder-shown")}>
        <SearchForm
          initial={{ from: home }}
          onSearch={(search) => {
            home = search.from;
            setSearch(search);
          }}
        />
      </div>
      {search ? (
        <TrainPicker search={search} channel={channel()} focus onPick={setRide} />
      ) : (
        <Empty title={t("输入站名或拼音首字母，按回车", "Type each station’s initials, then Enter")}>
          {t("用方向键选车次和席别，回车确认。", "Arrow keys pick the train and class, and Enter takes each step.")}
        </Empty>
      )}
      {ride && <Party ride={ride} onClose={() => setRide(undefined)} />}
    </>
  );
}
