import { useState } from "preact/hooks";
import { api, ask, mayHaveGone, type Schemas } from "../lib/api";
import { day } from "../lib/format";
import { t } from "../lib/language";
import { useAction } from "../lib/queries";
import { railway } from "../lib/railway";
import { between } from "../lib/stations";
import { className } from "../lib/words";
import type { Ride } from "../trade/offers";
import { placeOrder, ticketsFor, useQuote } from "../trade/orders";
import { wishesFor, type Places } from "../trade/PlacePicker";
import { RideDialog } from "../trade/RideDialog";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { Title } from "../ui/Title";
import type { Needs } from "./AccessPicker";
import { AssistancePicker, type Help } from "./AssistancePicker";
import { linkedRides } from "./links";
import { PartyPicker } from "./PartyPicker";
import { PromotionField } from "./PromotionField";
import { QuoteBill } from "./QuoteBill";
import { RideCard } from "./RideCard";
import { asRider, showOrder, useParty } from "./saved";

const loadQuote = (body: Schemas["OrderRequest"]) => ask(api.POST("/v1/orders/quote", { body }));

const nameOf = (ride: Ride) => Object.values(ride).join();

/** Orders the rides in the address, and any way back, with a backup for the first ride. */
export function Checkout() {
  const [outward] = useState(linkedRides);
  const [back, setBack] = useState<Ride>();
  const [backup, setBackup] = useState<Ride>();
  const [adding, setAdding] = useState<"back" | "backup">();
  const [places, setPlaces] = useState<Record<string, Places>>({});
  const [needs, setNeeds] = useState<Record<string, Needs>>({});
  const [help, setHelp] = useState<Help>({});
  const [promotion, setPromotion] = useState<string>();
  const party = useParty();
  const [rides, riders] = [back ? [...outward, back] : outward, party.map(asRider)];

  const needsOn = (ride: Ride) => needs[nameOf(ride)] ?? {};
  const placesOn = (ride: Ride) => places[nameOf(ride)] ?? { seats: [] };
  function request(ride: Ride, needs: Needs, wishes: (Schemas["Wish"] | undefined)[] = []) {
    const asked = party.map(({ id }, i) => (needs[id] ? { access: needs[id] } : wishes[i]));
    return ticketsFor(ride, riders, asked).map((ticket, i) => ({ ...ticket, assistance: help[party[i]!.id] }));
  }

  // Only the server knows who rides on a lap, so it is asked before any places are shared out.
  const plain = { tickets: rides.flatMap((ride) => request(ride, needsOn(ride))) };
  const fares = useQuote(plain.tickets.length > 0, plain, () => loadQuote(plain));
  const seatedOn = (n: number) =>
    party.map((saved, i) => !needsOn(rides[n]!)[saved.id] && (fares.data?.tickets?.[n * party.length + i] ?? saved).fare !== "lap");
  const tickets = rides.map((ride, n) => request(ride, needsOn(ride), wishesFor(placesOn(ride), seatedOn(n))));
  const body = {
    tickets: tickets.flat(),
    // Whoever needs a wheelchair place needs one on the backup train too.
    backup: backup && [...request(backup, needsOn(outward[0]!)), ...tickets.slice(outward.length).flat()],
    promotion,
  };
  const quote = useQuote(fares.isSuccess || (!!backup && fares.isError), body, () => loadQuote(body));
  const refusal = backup ? quote.error : (fares.error ?? quote.error);
  const sum = refusal || fares.isPending ? undefined : quote.data;
  // A backup has a price of its own. The next screen shows whichever applies, before anything is paid.
  const order = useAction(() => placeOrder({ ...body, expected_total: backup ? undefined : sum?.total }), showOrder);

  const [first, last] = [outward[0], outward.at(-1)];
  if (!first || !last) return <Empty title={t("请先选择车次", "Choose a train first")} />;
  const [addBack, addBackup] = [t("添加返程", "Add a return trip"), t("添加备选车次", "Add a backup train")];
  const off = railway().return_percent;
  // The discount is for the reverse of one ride, and a journey with a change has no such ride.
  const returnOffer =
    off > 0 && outward.length === 1 ? t(`往返同购，返程减 ${off}%。`, `The way back is ${off}% off in the same order.`) : undefined;
  return (
    <>
      <Title>{t("填写订单", "Your order")}</Title>
      <div class="columns">
        <div class="stack">
          <PartyPicker most={Math.floor(railway().max_tickets / rides.length)} />
          {rides.map((ride, n) => (
            <RideCard
              key={nameOf(ride)}
              ride={ride}
              party={party}
              needs={needsOn(ride)}
              onNeeds={(asked) => setNeeds({ ...needs, [nameOf(ride)]: asked })}
              seated={seatedOn(n).filter(Boolean).length}
              places={placesOn(ride)}
              onPlaces={(chosen) => setPlaces({ ...places, [nameOf(ride)]: chosen })}
              onRemove={ride === back ? () => setBack(undefined) : undefined}
            />
          ))}
          <AssistancePicker party={party} help={help} onChange={setHelp} />
        </div>
        <section class="card stack summary">
          <div class="row">
            {!back && <Button onClick={() => setAdding("back")}>{addBack}</Button>}
            {!backup && <Button onClick={() => setAdding("backup")}>{addBackup}</Button>}
          </div>
          {!back && returnOffer && <small>{returnOffer}</small>}
          {backup && (
            <div class={sum?.backup ? "note warn" : "spread"}>
              <span>
                {sum?.backup
                  ? t("首选已售完，将购买备选：", "Your first choice is sold out, so you get: ")
                  : t("售完时改买：", "If that is sold out: ")}
                {backup.train} · {day(backup.date)} · {between(backup.from, backup.to)} · {className(backup.class)}
              </span>
              <Button kind="quiet" onClick={() => setBackup(undefined)}>
                {t("删除备选", "Remove the backup")}
              </Button>
            </div>
          )}
          <PromotionField onApply={setPromotion} />
          <QuoteBill quote={sum} asked={(sum?.backup && body.backup) || body.tickets} withTrains={rides.length > 1} />
          <Alert error={order.error ?? refusal} />
          <Button kind="primary" disabled={!sum && !mayHaveGone(order.error)} busy={order.isPending} onClick={() => order.mutate()}>
            {t("提交订单", "Hold these seats")}
          </Button>
        </section>
      </div>
      {adding && (
        <RideDialog
          title={adding === "back" ? addBack : addBackup}
          initial={
            adding === "back" ? { from: last.to, to: first.from, date: last.date } : { from: first.from, to: last.to, date: first.date }
          }
          channel="web"
          note={
            adding === "back" && returnOffer ? returnOffer + t("以下为优惠前的票价。", " These prices are before the discount.") : undefined
          }
          onClose={() => setAdding(undefined)}
          onPick={(ride) => {
            (adding === "back" ? setBack : setBackup)(ride);
            setAdding(undefined);
          }}
        />
      )}
    </>
  );
}
