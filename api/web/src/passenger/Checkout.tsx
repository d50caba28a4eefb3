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
import { placeOrder, ticketsFor, useQuote } from "../trade/orders";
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
  const body = { tickets: ticketsFor(rides, party.map(asRider), wishes) };
  const quote = useQuote(body.tickets.length > 0, body, () => ask(api.POST("/v1/orders/quote", { body })));
  const order = useAction(
    () => placeOrder({ ...body, expected_total: quote.data?.total }),
    ({ id }) => redirect(link(`orders/${id}`)),
  );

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
                  [t("合计", "Total"), quote.data ? money(quote.data.total, quote.data.currency) : "–"],
                ]}
              />
              <Alert error={order.error ?? quote.error} />
              <Button kind="primary" disabled={!quote.data} busy={order.isPending} onClick={() => order.mutate()}>
                {t("提交订单", "Hold these seats")}
              </Button>
            </section>
          </div>
        )}
      </Loaded>
    </>
  );
}
