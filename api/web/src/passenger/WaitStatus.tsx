import { useQuery } from "@tanstack/preact-query";
import { api, ask, type Schemas } from "../lib/api";
import { day, moment } from "../lib/format";
import { t } from "../lib/language";
import { live } from "../lib/queries";
import { between } from "../lib/stations";
import { className } from "../lib/words";
import { cancelOrder } from "../trade/orders";
import { Confirm } from "../ui/Confirm";
import { Facts } from "../ui/Facts";

/** A waitlist request, and its place in the queue. */
export function WaitStatus({ id, wait }: { id: string; wait: Schemas["Wait"] }) {
  const waiting = wait.status === "waiting";
  const { data } = useQuery({
    queryKey: ["position", id],
    queryFn: () => ask(api.GET("/v1/waitlist/{id}", { params: { path: { id } } })),
    enabled: waiting,
    refetchInterval: live,
  });
  return (
    <section class="card stack">
      <h2>
        {t("候补", "Waitlist for")} {between(wait.from, wait.to)}
      </h2>
      {waiting && (
        <Facts
          tiles
          of={[
            [t("排队位次", "Place in the queue"), data?.position || "…"],
            [t("截止时间", "Gives up at"), moment(wait.deadline)],
          ]}
        />
      )}
      <ul>
        {wait.choices.map((c) => (
          <li>
            {day(c.date)} · {c.train} · {className(c.class)}
          </li>
        ))}
      </ul>
      <p>{wait.passengers.map((passenger) => passenger.name).join(t("、", ", "))}</p>
      {waiting && (
        <div class="actions">
          <Confirm label={t("撤销候补", "Leave the waitlist")} kind="danger" act={() => cancelOrder(id)}>
            <p>{t("预付款将全额退回。", "You get the whole prepayment back.")}</p>
          </Confirm>
        </div>
      )}
    </section>
  );
}
