import { useState } from "preact/hooks";
import { api, ask, mayHaveGone, type Schemas } from "../lib/api";
import { day, money } from "../lib/format";
import { count, t } from "../lib/language";
import { useAction } from "../lib/queries";
import { railway } from "../lib/railway";
import { between } from "../lib/stations";
import { className, fareName, levelName } from "../lib/words";
import type { Ride } from "../trade/offers";
import { placeOrder, ticketsFor, useQuote } from "../trade/orders";
import { wishesFor, type Places } from "../trade/PlacePicker";
import { RideDialog } from "../trade/RideDialog";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { Empty } from "../ui/Empty";
import { Facts } from "../ui/Facts";
import { Title } from "../ui/Title";
import { linkedRides } from "./links";
import { PartyPicker } from "./PartyPicker";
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
  const party = useParty();
  const [rides, riders] = [back ? [...outward, back] : outward, party.map(asRider)];

  // Only the server knows who rides on a lap, so it is asked before any places are shared out.
  const plain = { tickets: rides.flatMap((ride) => ticketsFor(ride, riders)) };
  const fares = useQuote(plain.tickets.length > 0, plain, () => loadQuote(plain));
  const seatedOn = (n: number) => riders.map((rider, i) => (fares.data?.tickets?.[n * riders.length + i] ?? rider).fare !== "lap");
  const placesOn = (ride: Ride) => places[nameOf(ride)] ?? { seats: [] };
  const tickets = rides.map((ride, n) => ticketsFor(ride, riders, wishesFor(placesOn(ride), seatedOn(n))));
  const body = { tickets: tickets.flat(), backup: backup && [...ticketsFor(backup, riders), ...tickets.slice(outward.length).flat()] };
  const quote = useQuote(body.tickets.length > 0 && !fares.isPending, body, () => loadQuote(body));
  const sum = quote.error || fares.isPending ? undefined : quote.data;
  // A backup has a price of its own. The next screen shows whichever applies, before anything is paid.
  const order = useAction(() => placeOrder({ ...body, expected_total: backup ? undefined : sum?.total }), showOrder);

  const [first, last] = [outward[0], outward.at(-1)];
  if (!first || !last) return <Empty title={t("请先选择车次", "Choose a train first")} />;
  const [addBack, addBackup] = [t("添加返程", "Add a return trip"), t("添加备选车次", "Add a backup train")];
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
              seated={seatedOn(n).filter(Boolean).length}
              places={placesOn(ride)}
              onPlaces={(chosen) => setPlaces({ ...places, [nameOf(ride)]: chosen })}
              onRemove={ride === back ? () => setBack(undefined) : undefined}
            />
          ))}
        </div>
        <section class="card stack summary">
          <div class="row">
            {!back && <Button onClick={() => setAdding("back")}>{addBack}</Button>}
            {!backup && <Button onClick={() => setAdding("backup")}>{addBackup}</Button>}
          </div>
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
          <Facts
            of={[
              ...(sum?.tickets ?? []).map(({ fare, level, price }, i): [string, string] => [
                [
                  rides.length > 1 && (sum?.backup ? body.backup : body.tickets)?.[i]?.train,
                  party[i % party.length]?.name,
                  fareName(fare),
                  level && levelName(level),
                ]
                  .filter(Boolean)
                  .join(" · "),
                money(price, sum!.currency),
              ]),
              [t("合计", "Total"), sum ? `${count(sum.tickets?.length ?? 0, "张", "ticket")} · ${money(sum.total, sum.currency)}` : "–"],
            ]}
          />
          <Alert error={order.error ?? quote.error} />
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
