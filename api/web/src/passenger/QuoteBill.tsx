import type { Schemas } from "../lib/api";
import { money } from "../lib/format";
import { count, t } from "../lib/language";
import { accessName, fareName, levelName } from "../lib/words";
import { Breakdown } from "../trade/Breakdown";
import { Facts, type Fact } from "../ui/Facts";

interface Props {
  quote?: Schemas["Quote"];
  /** The tickets that were asked for, in the quote's order. */
  asked: Schemas["TicketRequest"][];
  withTrains: boolean;
}

/** What the server says that an order would come to, ticket by ticket. */
export function QuoteBill({ quote, asked, withTrains }: Props) {
  if (!quote) return <Facts of={[[t("合计", "Total"), "–"]]} />;
  const { tickets = [], total, currency } = quote;
  const lines = tickets.map(({ fare, level, price, breakdown }, i): Fact => {
    const { train, passenger, place } = asked[i] ?? {};
    const name = [
      withTrains && train,
      passenger?.name,
      fareName(fare),
      level && levelName(level),
      place?.access && accessName(place.access),
    ];
    return [name.filter(Boolean).join(" · "), money(price, currency), breakdown && <Breakdown of={breakdown} currency={currency} />];
  });
  return <Facts of={[...lines, [t("合计", "Total"), `${count(tickets.length, "张", "ticket")} · ${money(total, currency)}`]]} />;
}
