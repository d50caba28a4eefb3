import { useState } from "preact/hooks";
import { api, ask, type Schemas } from "../lib/api";
import { day, money, timeOf } from "../lib/format";
import { t } from "../lib/language";
import { useAction } from "../lib/queries";
import { railway } from "../lib/railway";
import { parameter } from "../lib/route";
import { between } from "../lib/stations";
import { className } from "../lib/words";
import { useTrains } from "../trade/offers";
import { makeOrder, ordering, useQuote } from "../trade/orders";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { Facts } from "../ui/Facts";
import { Loaded } from "../ui/Loaded";
import { Title } from "../ui/Title";
import { AssistancePicker, type Help } from "./AssistancePicker";
import { DateStrip } from "./DateStrip";
import { PartyPicker } from "./PartyPicker";
import { asRider, showOrder, useParty } from "./saved";

type Choice = Required<Schemas["WaitChoice"]>;

const same = (a: Choice, b: Choice) => a.run === b.run && a.train === b.train && a.date === b.date && a.class === b.class;

/** Joins the waitlist for the ride in the address, and for any other trains and dates that would do. */
export function Waitlist() {
  const [from, to] = [parameter("from"), parameter("to")];
  const [date, setDate] = useState(parameter("date"));
  const [choices, setChoices] = useState<Choice[]>([{ run: parameter("run"), train: parameter("train"), date, class: parameter("class") }]);
  const [help, setHelp] = useState<Help>({});
  const party = useParty();
  const trains = useTrains({ from, to, date });
  const body = { from, to, choices, passengers: party.map((saved) => ({ ...asRider(saved), assistance: help[saved.id] })) };
  const quote = useQuote(party.length > 0 && choices.length > 0, body, () => ask(api.POST("/v1/waitlist/quote", { body })));
  const join = useAction(
    () =>
      makeOrder(ordering, (header) =>
        api.POST("/v1/waitlist", { params: { header }, body: { ...body, expected_total: quote.data?.total } }),
      ),
    showOrder,
  );
  const toggle = (choice: Choice) =>
    setChoices(choices.some((c) => same(c, choice)) ? choices.filter((c) => !same(c, choice)) : [...choices, choice]);
  return (
    <>
      <Title>{t(`候补 ${from} → ${to}`, `Waitlist for ${between(from, to)}`)}</Title>
      <div class="columns">
        <div class="stack">
          <section class="card stack">
            <h2>{t("哪些车次都可以？", "Which trains would do?")}</h2>
            <DateStrip search={{ from, to, date }} onPick={setDate} />
            <Loaded query={trains}>
              {({ trains, currency }) => (
                <div class="choices">
                  {trains
                    .filter((offer) => offer.status === "on_sale")
                    .flatMap((offer) =>
                      offer.classes.map((c) => {
                        const choice = { run: offer.run, train: offer.train, date, class: c.class };
                        return (
                          <label key={offer.run + c.class} class="check">
                            <input type="checkbox" checked={choices.some((c) => same(c, choice))} onChange={() => toggle(choice)} />
                            <span>
                              {offer.train} {timeOf(offer.departs)}
                              <small>
                                {className(c.class)} {money(c.price, offer.currency ?? currency)}
                              </small>
                            </span>
                          </label>
                        );
                      }),
                    )}
                </div>
              )}
            </Loaded>
          </section>
          <PartyPicker most={railway().max_tickets} />
          <AssistancePicker party={party} help={help} onChange={setHelp} />
        </div>
        <section class="card stack summary">
          <ul>
            {choices.map((c) => (
              <li>
                {day(c.date)} · {c.train} · {className(c.class)}
              </li>
            ))}
          </ul>
          <Facts of={[[t("预付金额", "To prepay"), quote.data ? money(quote.data.total, quote.data.currency) : "–"]]} />
          <small>
            {t(
              "按最高票价预付。成功后退还差额，未成功全额退款。",
              "You prepay the dearest choice. The difference comes back if you get a place, and all of it if you do not.",
            )}
          </small>
          <Alert error={join.error ?? quote.error} />
          <Button kind="primary" disabled={!quote.data || !!quote.error} busy={join.isPending} onClick={() => join.mutate()}>
            {t("提交候补", "Join the waitlist")}
          </Button>
        </section>
      </div>
    </>
  );
}
