import { useQuery } from "@tanstack/preact-query";
import { useState } from "preact/hooks";
import { api, ask, type Schemas } from "../lib/api";
import { day, money } from "../lib/format";
import { count, t } from "../lib/language";
import { live, useAction } from "../lib/queries";
import { railway } from "../lib/railway";
import { link, redirect } from "../lib/route";
import { className } from "../lib/words";
import { placesLeft, whyClosed, type Ride } from "../trade/offers";
import { placeOrder, ticketsFor } from "../trade/orders";
import { Times } from "../trade/Times";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { Facts } from "../ui/Facts";
import { Loaded } from "../ui/Loaded";
import { Title } from "../ui/Title";
import { Calls } from "./Calls";
import { linkedRides } from "./links";
import { PartyPicker } from "./PartyPicker";
import { PlacePicker, type Places } from "./PlacePicker";
import { asRider, type Saved } from "./saved";

const loadSeats = ({ train, ...query }: Ride) => ask(api.GET("/v1/trains/{train}/seats", { params: { path: { train }, query } }));

const fullFare = ({ classes: [c] }: Schemas["Seats"], level?: string) =>
  c?.levels?.find((each) => each.level === level)?.price ?? c?.price ?? 0;

/** Orders the rides in the address. */
export function Checkout() {
  const rides = linkedRides();
  const maps = useQuery({ queryKey: ["seats", rides], queryFn: () => Promise.all(rides.map(loadSeats)), refetchInterval: live });
  const [party, setParty] = useState<Saved[]>([]);
  const [places, setPlaces] = useState<Places>({ seats: [] });
  const seated = party.filter((passenger) => passenger.fare !== "lap").length;
  const wishes = Array.from({ length: seated }, (_, i): Schemas["Wish"] =>
    places.seats[i] ? { seat: places.seats[i] } : { ...places.wish },
  );
  const order = useAction(
    () => placeOrder({ tickets: ticketsFor(rides, party.map(asRider), wishes) }),
    ({ id }) => redirect(link(`orders/${id}`)),
  );

  function total(maps: Schemas["Seats"][]) {
    const levels = new Map(
      maps
        .flatMap((map) => map.cars)
        .flatMap((car) => car.rows)
        .flatMap((row) => row.places)
        .map((place) => [place.seat, place.level]),
    );
    const fares = maps.flatMap((map) => wishes.map((wish) => fullFare(map, wish.level ?? levels.get(wish.seat ?? ""))));
    return money(
      fares.reduce((sum, fare) => sum + fare, 0),
      maps[0]?.currency ?? "XXX",
    );
  }

  return (
    <>
      <Title>{t("填写订单", "Your order")}</Title>
      <Loaded query={maps}>
        {(maps) => (
          <div class="columns">
            <div class="stack">
              {maps.map((map, i) => (
                <section key={i} class="card stack">
                  <div class="spread">
                    <b>{day(map.departs)}</b>
                    {map.classes.map((c) => (
                      <span>
                        {className(c.class)} {money(c.price, map.currency ?? "XXX")} · {whyClosed(map) || placesLeft(c)}
                      </span>
                    ))}
                  </div>
                  <Times ride={map} />
                  <Calls ride={rides[i]!} />
                </section>
              ))}
              <PartyPicker party={party} most={Math.floor(railway().max_tickets / rides.length)} onChange={setParty} />
              {maps.length === 1 && maps[0]!.cars.length > 0 && (
                <PlacePicker
                  map={maps[0]!}
                  most={Math.max(1, seated)}
                  places={{ ...places, seats: places.seats.slice(0, Math.max(1, seated)) }}
                  onChange={setPlaces}
                />
              )}
            </div>
            <section class="card stack summary">
              <Facts
                of={[
                  [t("车票", "Tickets"), count(party.length * rides.length, "张", "ticket")],
                  [t("全价合计", "At full fare"), total(maps)],
                ]}
              />
              <small>
                {t("优惠票和铺位的实际票价在支付前显示。", "You see the exact price, with any reduced fares and berths, before you pay.")}
              </small>
              <Alert error={order.error} />
              <Button kind="primary" disabled={!party.length || !rides.length} busy={order.isPending} onClick={() => order.mutate()}>
                {t("提交订单", "Hold these seats")}
              </Button>
            </section>
          </div>
        )}
      </Loaded>
    </>
  );
}
